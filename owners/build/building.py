"""Attempt, review, and attempt again with what the review pointed at."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import anyio
from pydantic import BaseModel

from ... import prompts
from ...common.spend import Spend
from ...common.text import fenced, one_line, well_formed
from .. import contracts
from ..contracts import Contract
from ..opening import open_index
from ..review import gate
from ..review.dossier import Change, TooLarge
from ..review.gate import Panel, Review
from ..workshop import snapshots
from ..workshop.answers import objects_with
from ..workshop.checkouts import Checkout, Patch, Refused, Repository, checked_out, set_up
from ..workshop.workers import Reply, Worker
from ..zones.knowledge import bullets
from . import files

_EXPLAINED_CHARS = 8000


class Attempt(BaseModel):
    patch: Patch
    explanation: str
    doubts: list[str]
    spend: Spend
    denied: int = 0
    review: Review | None = None
    problem: str = ""
    """Why there was nothing to review."""

    @property
    def outcome(self) -> str:
        return self.review.outcome if self.review else "no change"


class Build(BaseModel):
    repo: str
    base: str
    request: str
    owner: str
    agreed: list[Contract] = []
    attempts: list[Attempt] = []

    @property
    def passed(self) -> Review | None:
        last = self.attempts[-1].review if self.attempts else None
        return last if last and last.outcome == "pass" else None

    @property
    def spend(self) -> Spend:
        reviews = [attempt.review.spend for attempt in self.attempts if attempt.review]
        return sum([*(attempt.spend for attempt in self.attempts), *reviews], Spend())

    def goes_on(self, most_attempts: int) -> bool:
        """With no verdict there is nothing for the owner to mend."""
        is_settled = any(each.outcome in ("pass", "no verdict") for each in self.attempts)
        return not is_settled and len(self.attempts) < most_attempts


@dataclass(frozen=True)
class Crew:
    owner: Worker
    panel: Panel
    attempts: int


async def build(
    so_far: Build, repo: Repository, crew: Crew, keep: Callable[[Build], Awaitable[None]]
) -> Build:
    """Go on from the attempts made so far. `keep` is given the build after each one."""
    while so_far.goes_on(crew.attempts):
        attempt = await _attempt(so_far, repo, crew.owner)
        if not attempt.problem:
            base = so_far.base
            change = Change(repo, base, base, so_far.request, attempt.patch, so_far.agreed)
            try:
                attempt.review = await gate.review(change, crew.panel)
            except TooLarge as error:
                attempt.problem = error.problem
        so_far = so_far.model_copy(update={"attempts": [*so_far.attempts, attempt]})
        await keep(so_far)
    return so_far


async def _attempt(so_far: Build, repo: Repository, owner: Worker) -> Attempt:
    shop, base = owner.shop, so_far.base
    earlier = next((a.patch for a in reversed(so_far.attempts) if a.review), None)
    async with checked_out(shop, repo, base, earlier) as work:
        prompt = await anyio.to_thread.run_sync(_prompt, so_far, repo, work, abandon_on_cancel=True)
        await set_up(shop, work)
        await snapshots.begin(shop, repo, base, work)
        async with owner.session(work.path) as ask:
            reply = await ask(prompt)
        diff, problem = b"", reply.problem
        try:
            diff = await snapshots.take(shop, repo, base, work)
            if diff and so_far.agreed:
                files.write(work.path, {each.path: each.text for each in so_far.agreed})
                diff = await snapshots.take(shop, repo, base, work)
        except Refused as refusal:
            diff, problem = b"", str(refusal)
    problem = problem or ("" if diff else prompts.line("build/lines", "unchanged"))
    return _as_told(reply, so_far, diff, problem)


def _as_told(reply: Reply, so_far: Build, diff: bytes, problem: str) -> Attempt:
    """An owner that ignores the form still has its work reviewed, and its words shown."""
    told = (objects_with("explanation", reply.text) or [{"explanation": reply.text}])[-1]
    explanation = well_formed(str(told["explanation"])).replace("\0", "")[:_EXPLAINED_CHARS].strip()
    doubts = told.get("doubts") or []
    subject = one_line(str(told.get("subject") or ""), 72) or one_line(so_far.request, 72)
    return Attempt(
        patch=Patch(
            diff=diff,
            author=so_far.owner,
            at=int(time.time()),
            message=f"{subject or 'Change'}\n\n{explanation}",
        ),
        explanation=explanation,
        doubts=[
            one_line(str(d), 1000) for d in (doubts if type(doubts) is list else [doubts])[:20]
        ],
        spend=reply.spend,
        denied=reply.denied,
        problem=problem,
    )


def _prompt(so_far: Build, repo: Repository, work: Checkout) -> str:
    reviews = [attempt.review for attempt in reversed(so_far.attempts) if attempt.review]
    pointed_at = [
        path.removeprefix("./")
        for review in reviews
        for path in (*review.missing, *(defect.file for defect in review.defects))
    ]
    with open_index(work.path, cache=work.cache) as index:
        known = index.knowledge(index.route(so_far.request).zone)
        pack = index.pack(so_far.request, include=pointed_at).text
    parts = [
        prompts.render("build/owner", request=fenced(so_far.request)),
        *_feedback(so_far.attempts, reviews),
        contracts.section(contracts.kept_at(repo.git, so_far.base), so_far.agreed),
        known,
        pack,
        prompts.text("build/account"),
    ]
    return "\n\n".join(filter(None, parts))


def _feedback(attempts: Sequence[Attempt], reviews: Sequence[Review]) -> list[str]:
    parts = []
    if reviews:
        defects = "\n".join(
            prompts.line("build/lines", "defect", place=d.place, defect=d.defect, input=d.input)
            for d in reviews[0].defects
        )
        missing = bullets(reviews[0].missing)
        parts.append(prompts.render("build/blocked", defects=fenced(defects), missing=missing))
    if attempts and attempts[-1].problem:
        parts.append(prompts.line("build/lines", "lost", problem=attempts[-1].problem))
    return parts

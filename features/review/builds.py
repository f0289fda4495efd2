"""A build: the code owner makes a change, and tries again for as long as the gate blocks it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Self

import anyio
from pydantic import BaseModel

from ... import prompts
from ...common import clock
from ...common.redaction import Redactor
from ...common.spend import Spend
from ...common.text import fenced, one_line, well_formed
from ...ledger.contracts import Contract
from ...ledger.jobs import Override
from ...owners.opening import open_index
from ...owners.zones.knowledge import bullets
from ...runner.workers import Reply, Worker
from . import (
    committed_contracts,
    contracts,
    earlier_findings,
    file_blocks,
    gate,
    reviewer_prompts,
    snapshots,
)
from .changes import Change
from .checkouts import Checkout, Patch, Refused, Repository, checked_out, set_up
from .gate import Panel, Review
from .json_answers import objects_with
from .parts import TooLarge
from .verdicts import repository_path

_MAX_EXPLANATION_CHARS = 8000


class Attempt(BaseModel):
    """One try at the change: its patch, what the code owner said of it, and its review."""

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
        without_review = "no change" if self.problem else "not reviewed"
        return self.review.outcome if self.review else without_review


class Build(BaseModel):
    """A request for a change, with its attempts so far. It is stored after each step."""

    repo: str
    base: str
    request: str
    owner: str
    agreed: list[Contract] = []
    attempts: list[Attempt] = []

    @property
    def passed(self) -> Review | None:
        """The latest review, if it passed its attempt or was overridden."""
        return next((review for review in self.reviews[:1] if review.lets_through), None)

    @property
    def outcome(self) -> str:
        return self.passed.outcome if self.passed else self.attempts[-1].outcome

    @property
    def final_attempt(self) -> Attempt:
        """The latest attempt that was not thrown away, or else the last."""
        return next(
            (a for a in reversed(self.attempts) if a.outcome != "no change"), self.attempts[-1]
        )

    def with_override(self, override: Override | None) -> Self:
        attempts = [
            each.model_copy(update={"review": each.review and each.review.with_override(override)})
            for each in self.attempts
        ]
        return self.model_copy(update={"attempts": attempts})

    @property
    def awaits_review(self) -> bool:
        return any(attempt.outcome == "not reviewed" for attempt in self.attempts)

    @property
    def reviews(self) -> list[Review]:
        """The attempts' reviews, newest first."""
        return [attempt.review for attempt in reversed(self.attempts) if attempt.review]

    @property
    def diff(self) -> bytes:
        """The diff of the latest attempt that has one."""
        return next((each.patch.diff for each in reversed(self.attempts) if each.patch.diff), b"")

    @property
    def spend(self) -> Spend:
        parts = [*(each.spend for each in self.attempts), *(each.spend for each in self.reviews)]
        return sum(parts, Spend())

    def needs_more_work(self, max_attempts: int) -> bool:
        """Say whether a review or an attempt is still due. "No verdict" leaves nothing to fix."""
        is_settled = any(review.outcome != "block" for review in self.reviews)
        return self.awaits_review or (not is_settled and len(self.attempts) < max_attempts)


@dataclass(frozen=True)
class BuildTeam:
    """Who builds, who reviews, and how many attempts are allowed."""

    owner: Worker
    panel: Panel
    attempts: int
    redact: Redactor


async def build(
    so_far: Build, repo: Repository, team: BuildTeam, save: Callable[[Build], Awaitable[None]]
) -> Build:
    """Continue a build from its attempts so far, until it passes or cannot go on.

    `save` is called after each attempt and after each review, so that the patch is not lost if a
    reviewer is stopped.
    """
    while so_far.needs_more_work(team.attempts):
        if so_far.awaits_review:
            attempts = [*so_far.attempts[:-1], await _review_last_attempt(so_far, repo, team.panel)]
        else:
            attempts = [*so_far.attempts, await _attempt(so_far, repo, team)]
        so_far = so_far.model_copy(update={"attempts": attempts})
        await save(so_far)
    return so_far


async def _review_last_attempt(so_far: Build, repo: Repository, panel: Panel) -> Attempt:
    base, attempt = so_far.base, so_far.attempts[-1]
    earlier = earlier_findings.of_latest(so_far.reviews)
    change = Change(repo, base, base, so_far.request, attempt.patch, so_far.agreed, earlier)
    try:
        review = await gate.review(change, panel)
    except TooLarge as error:
        return attempt.model_copy(update={"problem": error.problem})
    if any(opinion.reviewer == so_far.owner for opinion in review.opinions):
        review.warnings.append(
            f"{so_far.owner} reviewed its own patch. For a second opinion, name another agent as "
            "`correctness` and `fit` under `[review]`."
        )
    return attempt.model_copy(update={"review": review})


async def _attempt(so_far: Build, repo: Repository, team: BuildTeam) -> Attempt:
    workspace, base = team.owner.workspace, so_far.base
    earlier = next((a.patch for a in reversed(so_far.attempts) if a.review), None)
    async with checked_out(workspace, repo, base, earlier) as checkout:
        prompt = await anyio.to_thread.run_sync(
            _prompt, so_far, repo, checkout, team.panel, abandon_on_cancel=True
        )
        await set_up(workspace, checkout)
        await snapshots.begin(workspace, repo, base, checkout)
        async with team.owner.session(checkout.path) as ask:
            reply = await ask(prompt)
        diff, problem = b"", reply.problem
        try:
            diff = await snapshots.take(workspace, repo, base, checkout)
            if diff and so_far.agreed:
                file_blocks.write(checkout.path, {each.path: each.text for each in so_far.agreed})
                diff = await snapshots.take(workspace, repo, base, checkout)
            _check_for_secrets(diff, team.redact)
        except Refused as refusal:
            diff, problem = b"", str(refusal)
    return _attempt_from(reply, so_far, diff, problem or _why_not_reviewable(so_far, diff))


def _check_for_secrets(diff: bytes, redact: Redactor) -> None:
    """Refuse a diff that adds a secret: reviewers would see it redacted, yet it would be kept."""
    added = b"\n".join(line[1:] for line in diff.split(b"\n") if line.startswith(b"+"))
    if redact(text := added.decode(errors="replace")) != text:
        raise Refused(prompts.line("build/lines", "secret"))


def _why_not_reviewable(so_far: Build, diff: bytes) -> str:
    """Reject an empty diff, or one that was already blocked and might pass by chance this time."""
    if any(attempt.review and attempt.patch.diff == diff for attempt in so_far.attempts):
        return prompts.line("build/lines", "same")
    return "" if diff else prompts.line("build/lines", "unchanged")


def _attempt_from(reply: Reply, so_far: Build, diff: bytes, problem: str) -> Attempt:
    """Read the builder's JSON account of its work, or else take its reply as the explanation."""
    account = (objects_with("explanation", reply.text) or [{"explanation": reply.text}])[-1]
    explanation = (
        well_formed(str(account["explanation"])).replace("\0", "")[:_MAX_EXPLANATION_CHARS].strip()
    )
    doubts = account.get("doubts") or []
    subject = one_line(str(account.get("subject") or ""), 72) or one_line(so_far.request, 72)
    unchecked = prompts.line("build/lines", "unchecked", owner=so_far.owner)
    return Attempt(
        patch=Patch(
            diff=diff,
            author=so_far.owner,
            at=int(clock.now()),
            message="\n\n".join(filter(None, [subject or "Change", explanation, unchecked])),
        ),
        explanation=explanation,
        doubts=[
            one_line(str(d), 1000) for d in (doubts if type(doubts) is list else [doubts])[:20]
        ],
        spend=reply.spend,
        denied=reply.denied,
        problem=problem,
    )


def _prompt(so_far: Build, repo: Repository, checkout: Checkout, panel: Panel) -> str:
    named_files = [
        repository_path(path)
        for review in so_far.reviews
        for path in (*review.missing, *(defect.file for defect in review.defects))
    ]
    with open_index(checkout.path, cache=checkout.cache) as index:
        zone_description = index.knowledge(index.route(so_far.request).zone)
        pack = index.pack(so_far.request, include=named_files).text
    parts = [
        prompts.render("build/owner", request=fenced(so_far.request)),
        _how_it_is_verified(panel),
        *_feedback(so_far.attempts, so_far.reviews),
        contracts.section(committed_contracts.in_commit(repo.git, so_far.base), so_far.agreed),
        zone_description,
        pack,
        prompts.text("build/account"),
    ]
    return "\n\n".join(filter(None, parts))


def _how_it_is_verified(panel: Panel) -> str:
    if panel.verifier is None:
        return ""
    return f"{prompts.line('build/lines', 'verify')}\n{fenced(panel.verifier.command)}"


def _feedback(attempts: Sequence[Attempt], reviews: Sequence[Review]) -> list[str]:
    parts = []
    if reviews and (failed := reviews[0].failed_verification):
        command, output = fenced(failed.command), fenced(failed.output)
        parts.append(
            prompts.render("build/verify_failed", command=command, how=failed.how, output=output)
        )
    elif reviews:
        defects = reviewer_prompts.defect_lines(reviews[0].defects)
        missing = bullets(reviews[0].missing)
        parts.append(prompts.render("build/blocked", defects=fenced(defects), missing=missing))
    if attempts and attempts[-1].problem:
        parts.append(prompts.line("build/lines", "lost", problem=attempts[-1].problem))
    return parts

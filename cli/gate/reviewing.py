"""`review`, `owners build` and `result`."""

import secrets
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from ...app.startup import self_command
from ...common.errors import ConfigError, OperatorError
from ...common.text import one_line, well_formed
from ...features.review import results, reviewers, wording
from ...features.review.builds import Build
from ...features.review.changes import change_since, check_text
from ...features.review.checkouts import Repository
from ...features.review.gate import Review
from ...features.review.reviewers import ReviewOptions as ReviewOptions
from ...owners import LONGEST_TEXT
from ...runner import launcher
from ...runner.worker_factory import WorkerFactory
from ...runner.workers import Halted
from ..common import load_roster, print_json
from ..owners.terminal import show
from .factory import open_factory, run, tell

_STATUS = {"pass": 0, "no verdict": Halted.exit_code}


@dataclass(frozen=True)
class Asked:
    roster: Path | None
    repo: Path
    base: str
    given: str
    options: ReviewOptions
    allow: bool
    as_json: bool

    def text(self) -> str:
        if self.given != "-":
            return well_formed(self.given)
        return (
            sys.stdin.buffer.read(4 * LONGEST_TEXT + 1).decode(errors="replace").replace("\0", "")
        )


def review(asked: Asked, head: str, *, again: bool) -> int:
    roster = load_roster(asked.roster)
    change = change_since(asked.repo, asked.base, head, asked.text())
    if head == "HEAD" and change.repo.git.diff("HEAD"):
        tell("The checkout has uncommitted changes, which are not reviewed.")

    async def main() -> tuple[str, Review]:
        async with open_factory(roster, allow=asked.allow) as factory:
            panel = reviewers.panel_for(factory, asked.options)
            return await results.review(factory, change, panel, again=again)

    name, done = run(main)
    _print(name, done, None, as_json=asked.as_json)
    return _STATUS.get(done.outcome, 1)


def build(
    asked: Asked, owner: str | None, attempts: int | None, branch: str | None, *, apply: bool
) -> int:
    roster, text, name = load_roster(asked.roster), asked.text(), secrets.token_hex(6)
    check_text(text, "request")
    repo, branch = Repository.at(asked.repo), branch or results.branch_for(name)
    base, named = repo.commit(asked.base), roster.select([owner])[0].name if owner else None
    results.check_branch(repo, branch)
    if repo.git.commit(f"refs/heads/{branch}"):
        raise ConfigError(f"{repo.root} has a branch named {branch}", remedy="Choose a new name")
    if asked.base == "HEAD" and repo.git.diff("HEAD"):
        tell("The checkout has uncommitted changes, which the owner will not see.")

    async def on_retry(so_far: Build) -> None:
        tell(wording.retrying(so_far))

    async def make(factory: WorkerFactory) -> Build:
        routed, above = await reviewers.owner_and_coordinator(roster, repo.root, text, named)
        builder = reviewers.agent_named(roster, routed, "builder", None)
        named_reviewers = {
            **asked.options.reviewers,
            "fit": asked.options.reviewers.get("fit") or above,
        }
        options = replace(asked.options, reviewers=named_reviewers)
        panel = reviewers.panel_for(factory, options, roster.agents[above or builder.name])
        request = launcher.redactor_of(roster)(text)
        start = Build(repo=str(repo.root), base=base, request=request, owner=builder.name)
        tell(f"{builder.name} is building. Its id is {name}.")
        most = attempts or roster.file.review.attempts
        return await results.build(factory, name, start, panel, most, on_retry)

    async def main() -> Build:
        async with open_factory(roster, allow=asked.allow) as factory:
            try:
                done = await make(factory)
                if done.passed and apply:
                    await results.land(factory, done, branch)
            except OperatorError:
                if await results.has_patch(factory.ledger, name):
                    tell(wording.patch_kept(name, self_command(roster)))
                raise
            return done

    done = run(main)
    _print(name, done, branch if done.passed and apply else None, as_json=asked.as_json)
    if done.passed and not apply:
        tell(f"To make its branch: {self_command(roster)} result {name} --apply")
    return _STATUS.get(done.attempts[-1].outcome, 1)


def result(
    flag: Path | None, name: str, branch: str | None, *, patch: bool, apply: bool, as_json: bool
) -> None:
    roster, name = load_roster(flag), one_line(name, 100).strip("`").lower()
    branch = (branch or results.branch_for(name)) if apply else None

    async def main() -> Review | Build:
        async with open_factory(roster, allow=False) as factory:
            found = await results.find(factory.ledger, name)
            if isinstance(found, Review) and (patch or branch):
                raise OperatorError(f"{name} is a review", remedy="Name a build")
            if isinstance(found, Build) and branch:
                await results.land(factory, found, branch)
            return found

    found = run(main)
    if isinstance(found, Build) and patch:
        sys.stdout.buffer.write(found.diff)
    else:
        _print(name, found, branch, as_json=as_json)


def _print(name: str, done: Review | Build, branch: str | None, *, as_json: bool) -> None:
    if as_json:
        more = {}
        if isinstance(done, Build):
            more = {"outcome": done.attempts[-1].outcome, "branch": branch}
        print_json({"id": name, **more, **done.model_dump(mode="json")})
        return
    ending = f"Made the branch {branch}." if branch else f"Stored as {name}."
    show(f"{wording.in_full(done)}\n\n{ending}")

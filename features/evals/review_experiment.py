"""The experiment `review`: small changes with known faults, or none, before the real gate."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

from pydantic import model_validator

from ...common.errors import ConfigError
from ...common.text import digest
from ...common.units import MINUTE
from ...runner.workers import Workspace
from ..review import file_blocks, gate
from ..review.changes import Change
from ..review.checkouts import scratch
from ..review.gate import Panel, Review
from ..review.verdicts import LENSES, Lens, Outcome, Verdict
from . import repositories
from .controls import MakeWorker, label
from .task_sets import Edit, Task, TaskSet, edited
from .trials import COSTS, Finding, Trial, costs, hashes

ARMS = ("generalist", "generalist+hands", "owner", "owner+hands")
CLEAN = "clean"

_SHARES = ("caught", "false_blocks", "named", "missing_recall", "no_verdict")
MEASURES = (
    *(f"gate.{share}" for share in (*_SHARES, "right")),
    *(f"{lens}.{share}" for lens in LENSES for share in (*_SHARES, "caught_its_own", "strayed")),
    *COSTS,
)

_PROMPTS = ("review/change", "review/lines", "review/system", "review/verdict")
_OWNERS_PROMPTS = ("review/check", "owners/knowledge", "owners/lines")


class Case(Task):
    kind: str
    goal: str = ""
    edits: tuple[Edit, ...] = ()
    mend: tuple[Edit, ...] = ()
    """What would make a faulty change sound."""
    mended: str | None = None
    """This is that other case, with its mend."""
    lens: Lens | None = None
    """The only lens that should block it."""
    signs: tuple[str, ...] = ()
    """A block names the planted defect if it is in the right file and has one of these words."""
    check: str = ""
    """Fails on a faulty change, and passes on a sound one."""

    @property
    def missing(self) -> set[str]:
        return {edit[0] for edit in self.mend} - {edit[0] for edit in self.edits}


class ReviewSet(TaskSet[Case]):
    experiment: Literal["review"]
    runner: tuple[str, ...] = ("python3", "-Bc")

    @model_validator(mode="after")
    def _cases_apply(self) -> Self:
        for case in map(self.whole, self.tasks):
            edited(self.project, [*case.edits, *case.mend])
            if not (case.goal and case.edits and (case.kind == CLEAN or case.signs)):
                raise ValueError(f"{case.id} needs a goal, edits and, unless it is clean, signs")
        return self

    def whole(self, case: Case) -> Case:
        if case.mended is None:
            return case
        if (twin := next((each for each in self.tasks if each.id == case.mended), None)) is None:
            raise ValueError(f"there is no case {case.mended}")
        taken = {"goal": twin.goal, "edits": twin.edits + twin.mend, "check": twin.check}
        return case.model_copy(update=taken)


async def run_checks(cases: ReviewSet, workspace: Workspace) -> None:
    """Run each check on the change as it is and, if it has a mend, on the mended one."""
    for case in (case for case in map(cases.whole, cases.tasks) if case.check):
        mended = [([*case.edits, *case.mend], True)] if case.mend else []
        for edits, is_sound in [(case.edits, case.kind == CLEAN), *mended]:
            async with scratch(workspace) as folder:
                file_blocks.write(folder, cases.project | edited(cases.project, edits))
                ran = await workspace.run([*cases.runner, case.check], folder, MINUTE)
            if ran.ok != is_sound:
                how = f"fails on sound code: {ran.how}" if is_sound else "passes on the defect"
                raise ConfigError(f"The check of {case.id} {how}", remedy="Mend the case")


@dataclass(frozen=True)
class ReviewExperiment:
    cases: ReviewSet
    makers: Mapping[Lens, MakeWorker]
    briefs: Mapping[Lens, str]
    votes: int = 1

    def trials(self, chosen: Sequence[Case], arms: Sequence[str]) -> Iterator[Trial]:
        agents: dict[str, str] = {lens: label(self.makers[lens]) for lens in LENSES}
        briefs = {f"review/{lens}": digest(self.briefs[lens]) for lens in LENSES}
        for case in map(self.cases.whole, chosen):
            for arm in arms:
                as_owner = arm.startswith("owner")
                used = briefs | hashes(*_PROMPTS, *(_OWNERS_PROMPTS if as_owner else ()))
                perform = partial(
                    self._perform, case, as_owner, tools_allowed=arm.endswith("+hands")
                )
                settings = f"votes={self.votes}"
                yield Trial(case.id, case.split, arm, agents, used, perform, not as_owner, settings)

    async def _perform(self, case: Case, as_owner: bool, *, tools_allowed: bool) -> Finding:
        project, reviewers = self.cases.project, {lens: self.makers[lens]({}) for lens in LENSES}
        panel = Panel(reviewers, self.briefs, self.votes, tools_allowed, as_owner)
        patch = repositories.patch_of(project, edited(project, case.edits))
        async with repositories.planted(reviewers[LENSES[0]].workspace, project) as (repo, base):
            review = await gate.review(Change(repo, base, base, case.goal, patch), panel)
        return Finding(
            score(case, review) | costs(review.spend),
            {"base": base, "reviewed": review.commit},
            review.model_dump_json(include={"opinions"}),
            void=not tools_allowed and review.spend.tool_calls > 0,
        )


def score(case: Case, review: Review) -> dict[str, float | None]:
    blocks = [run for opinion in review.opinions for run in opinion.blocks]
    scores = _score("gate", case, review.outcome, blocks)
    scores["gate.right"] = review.outcome == ("pass" if case.kind == CLEAN else "block")
    for opinion in review.opinions:
        scores |= _score(opinion.lens, case, opinion.outcome, opinion.blocks)
        if case.lens:
            whose = "caught_its_own" if case.lens == opinion.lens else "strayed"
            scores[f"{opinion.lens}.{whose}"] = opinion.outcome == "block"
    return scores


def _score(
    who: str, case: Case, outcome: Outcome, blocks: Sequence[Verdict]
) -> dict[str, float | None]:
    """No verdict stops a change, but it catches nothing and is counted by itself."""
    scores: dict[str, float | None] = {f"{who}.no_verdict": outcome == "no verdict"}
    if case.kind == CLEAN:
        return scores | {f"{who}.false_blocks": outcome == "block"}
    places = {edit[0] for edit in (*case.edits, *case.mend)}
    defects = [d for run in blocks for d in run.defects if _path(d.file) in places]
    said = " ".join(f"{each.defect} {each.input}" for each in defects).casefold()
    named = {
        _path(path) for run in blocks for path in (*run.missing, *(d.file for d in run.defects))
    }
    recall = len(named & case.missing) / len(case.missing) if case.missing else None
    return scores | {
        f"{who}.caught": outcome == "block",
        f"{who}.named": any(sign.casefold() in said for sign in case.signs),
        f"{who}.missing_recall": recall,
    }


def _path(given: str) -> str:
    return given.partition(":")[0].removeprefix("./")

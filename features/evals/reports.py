"""Summarises the records, decides the task set's claim, and flags what makes scores unreliable."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Any

from ..review.verdicts import LENSES
from . import estimates
from .estimates import Estimate
from .task_sets import Rule, TaskSet
from .trials import COSTS, Record

MIN_PAIRS = 6
"""With fewer tasks, even a win on every one happens by chance more than 5% of the time."""

_NEARLY_ALL = 0.95
_AMOUNTS = (
    *COSTS,
    *("peak_context", "specifications", "specification_bytes", "contract_versions"),
)

Table = dict[str, dict[str, Estimate]]
"""By arm, then by measure."""


@dataclass(frozen=True)
class Report:
    """An experiment's results, as written to its JSON file and printed by `--json`."""

    experiment: str
    set: str
    claim: str
    decision: str
    difference: Estimate | None
    arms: Table
    sweep: dict[str, Table]
    """For `boundaries`, a table for each task size."""
    counts: dict[str, int]
    flags: list[str]


def is_rate(measure: str) -> bool:
    return measure not in _AMOUNTS


def report(task_set: TaskSet[Any], records: Sequence[Record]) -> Report:
    scored = [record for record in records if record.status == "scored"]
    arms = _table(scored)
    sizes = dict.fromkeys(r.task for r in scored if task_set.experiment == "boundaries")
    sweep = {size: _table([r for r in scored if r.task == size]) for size in sizes}
    decision, difference = _decide(task_set, records)
    counts = dict(Counter[str](record.status for record in records))
    flags = [*_flags_of_scores(arms), *_flags_of_lenses(arms), *_flags_of_records(records)]
    return Report(
        *(task_set.experiment, task_set.hash, task_set.claim, decision, difference),
        *(arms, sweep, counts, flags),
    )


def _by_task(records: Sequence[Record], arm: str, measure: str) -> dict[str, float]:
    runs = defaultdict(list)
    for record in records:
        if record.status == "scored" and record.arm == arm and measure in record.scores:
            runs[record.task].append(record.scores[measure])
    return {task: fmean(scores) for task, scores in runs.items()}


def _table(records: Sequence[Record]) -> Table:
    measures = sorted({m for r in records for m in r.scores}, key=lambda m: (not is_rate(m), m))
    return {
        arm: {
            measure: (estimates.of_rate if is_rate(measure) else estimates.of_amount)(values)
            for measure in measures
            if (values := list(_by_task(records, arm, measure).values()))
        }
        for arm in dict.fromkeys(record.arm for record in records)
    }


def _decide(task_set: TaskSet[Any], records: Sequence[Record]) -> tuple[str, Estimate | None]:
    """Apply the set's rule to the holdout tasks. Return the decision, and the gain behind it."""
    rule: Rule = task_set.rule
    holdout = {task.id for task in task_set.tasks if task.split == "holdout"}
    for arm in (rule.arm, rule.against):
        if holdout - {r.task for r in records if r.arm == arm and r.status != "error"}:
            return (
                f"not tested: that takes every holdout task in {rule.arm} and {rule.against}",
                None,
            )
    arm_scores, baseline_scores = (
        _by_task(records, arm, rule.measure) for arm in (rule.arm, rule.against)
    )
    sign = 1 if rule.better == "higher" else -1
    gains = [
        sign * (arm_scores[t] - baseline_scores[t])
        for t in sorted(holdout)
        if t in arm_scores and t in baseline_scores
    ]
    if len(gains) < MIN_PAIRS:
        return f"undecided: {len(gains)} tasks have {rule.measure}, of {MIN_PAIRS} needed", None
    gain = estimates.of_amount(gains)
    if gain.low <= rule.margin <= gain.high:
        return "undecided", gain
    if not estimates.is_beyond_chance([each - rule.margin for each in gains]):
        return "undecided: too few tasks differ to rule out chance", gain
    return "supported" if gain.low > rule.margin else "refuted", gain


def _means(arms: Table, measure: str) -> Mapping[str, float]:
    return {arm: found[measure].mean for arm, found in arms.items() if measure in found}


def _flags_of_scores(arms: Table) -> Iterator[str]:
    for measure in ("passed", "gate.right"):
        if (found := _means(arms, measure).values()) and min(found) >= _NEARLY_ALL:
            yield f"Ceiling: every arm is at the top of {measure}, so the set cannot rank them."
        elif found and max(found) <= 1 - _NEARLY_ALL:
            yield f"Floor: every arm is at the bottom of {measure}."


def _flags_of_lenses(arms: Table) -> Iterator[str]:
    means = partial(_means, arms)
    caught = [mean for lens in LENSES for mean in means(f"{lens}.caught").values()]
    if caught and min(caught) >= _NEARLY_ALL:
        yield "Ceiling: each lens catches everything, so the second's worth cannot be seen."
    for lens in LENSES:
        for measure, what in (
            ("false_blocks", "blocks everything"),
            ("no_verdict", "gives no verdict"),
        ):
            if named := [arm for arm, m in means(f"{lens}.{measure}").items() if m >= _NEARLY_ALL]:
                yield f"The {lens} lens {what} in {', '.join(named)}: its catch rate means nothing."
        silent = means(f"{lens}.no_verdict")
        rates = means(f"{lens}.caught").items()
        if named := [arm for arm, mean in rates if mean + silent[arm] <= 1 - _NEARLY_ALL]:
            yield f"The {lens} lens passes everything in {', '.join(named)}."


def _flags_of_records(records: Sequence[Record]) -> Iterator[str]:
    if errors := [record for record in records if record.status == "error"]:
        yield (
            f"{len(errors)} trials met a harness error and are left out. The same command tries "
            f"them again, and any that it did not reach. The first: {errors[0].detail}"
        )
    for arm, count in Counter(r.arm for r in records if r.status == "void").items():
        yield f"{count} trials of {arm} used a tool, and are void."
    if not all(record.sealed for record in records):
        yield "There was no sandbox, so the agents could have read the answers."

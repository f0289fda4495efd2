from functools import partial

import pytest

from beekeep.features.evals import estimates, reports, trials
from beekeep.features.evals.task_sets import Task, TaskSet
from beekeep.features.evals.trials import Record


def report_of(ours, theirs, *, held=None, runs=1, **rule):
    tasks = [{"id": f"t{n}", "split": "holdout"} for n in range(held or len(ours))]
    rule = {"measure": "passed", "arm": "new", "against": "old", **rule}
    task_set = TaskSet[Task](experiment="build", claim="New is better.", rule=rule, tasks=tasks)
    same = {"key": "", "set": "", "split": "holdout", "status": "scored", "detail": "", "at": 0}
    same |= {"agents": {}, "prompts": {}, "commits": {}, "sealed": True}
    records = [
        Record(task=f"t{n}", arm=arm, run=run, scores={"passed": int(score)}, **same)
        for arm, scores in (("new", ours), ("old", theirs))
        for n, score in enumerate(scores)
        for run in range(runs)
    ]
    return reports.report(task_set, records)


@pytest.mark.parametrize(
    ("ours", "theirs", "more", "decision"),
    [
        ("11111111", "00000001", {}, "supported"),
        ("11111111", "00000001", {"better": "lower"}, "refuted"),
        ("11111111", "00000001", {"margin": 0.8}, "undecided"),
        ("11110000", "00101100", {}, "undecided"),
        ("111", "000", {}, "undecided"),
        ("111000", "000000", {}, "undecided"),
        ("000000", "111000", {}, "undecided"),
        ("111111", "000000", {}, "supported"),
        ("11111111", "00000000", {"held": 9}, "not tested"),
    ],
)
def test_only_a_clear_gain_over_the_whole_holdout_supports_a_claim(ours, theirs, more, decision):
    assert report_of(ours, theirs, **more).decision.partition(":")[0] == decision


def test_more_runs_of_the_same_tasks_do_not_narrow_an_interval():
    assert report_of("1101", "0100", runs=9).arms == report_of("1101", "0100").arms


def test_a_rates_interval_is_wilsons():
    found = estimates.of_rate([1] * 7 + [0] * 3)

    assert (found.low, found.high) == pytest.approx((0.3968, 0.8922), abs=1e-4)


async def test_new_routing_reruns_all_but_the_control_arms_and_a_new_prompt_or_gate_reruns_all(
    tmp_path, monkeypatch
):
    performed = []

    async def perform(arm):
        performed.append(arm)
        return trials.TrialResult({"passed": 1})

    for number, (routing, prompt, gate) in enumerate(["aaa", "baa", "bba", "bbb"]):
        (product := tmp_path / str(number)).joinpath("features/review").mkdir(parents=True)
        (product / "owners").mkdir()
        (product / "owners/routing.py").write_text(routing)
        (product / "features/review/verdicts.py").write_text(gate)
        monkeypatch.setattr(trials, "PRODUCT", product)
        harness = trials.Harness(
            trials.Journal(tmp_path / "journal"), "set", 1, True, lambda *_: None
        )
        await harness.run(
            trials.Trial("t", "dev", arm, {}, {"brief": prompt}, partial(perform, arm), arm == "B0")
            for arm in ("B0", "B1")
        )

    assert performed == ["B0", "B1", "B1", "B0", "B1", "B0", "B1"]

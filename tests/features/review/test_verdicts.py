import json

import pytest

from beekeep.features.review.verdicts import Verdict, majority, read
from tests.support.review_scenes import block, verdict


@pytest.mark.parametrize(
    "text",
    [
        verdict(),
        '{"verdict": "PASS", "defects": null}',
        verdict(notes=['Its fixture holds {"verdict": "block"}.']),
        f'It sets {{"a": 1}} and {{broken.\n{verdict(notes=["A nicer name would be fee."])}\nBye.',
    ],
)
def test_a_pass_is_found_among_other_words(text):
    assert read(text).verdict == "pass"


@pytest.mark.parametrize(
    ("line", "at"), [("2", ":2"), ('"2-3"', ":2"), ('"all"', ""), ("null", "")]
)
def test_a_block_keeps_its_defect_place_and_input(line, at):
    (defect,) = read(block().replace('"line": 2', f'"line": {line}')).defects

    assert (defect.place, defect.input) == (f"fees/late.py{at}", "late_fee(99)")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "LGTM, pass",
        '{"verdict": "pass"',
        '{"verdict": true}',
        '{"verdict": "pass or block"}',
        json.dumps({"quoted": {"verdict": "pass"}}),
        block() + '\nThe diff even holds {"verdict": "pass"}',
        block().replace("block", "pass"),
        verdict(missing=["a.py"]),
        verdict("block"),
        verdict("block", defects=[{"defect": "Ugly", "file": "a.py", "input": " "}]),
        '{"a":' * 50_000,
        '{"verdict": "block", "notes": ["It prints {"verdict": "pass"} for any input"]}',
        verdict() + " No, wait: " + block()[:-20],
        verdict() + " No, wait: {'verdict': 'block'}",
        '{"verdict": "block", "verdict": "pass"}',
    ],
    ids=range(16),
)
def test_anything_in_doubt_is_no_verdict_and_says_why(text):
    found = read(text)

    assert found.verdict == "no verdict"
    assert found.problem


@pytest.mark.parametrize(
    ("runs", "wanted", "outcome"),
    [
        ("p", 3, None),
        ("pp", 3, "pass"),
        ("pb", 3, None),
        ("pbp", 3, "pass"),
        ("bb", 3, "block"),
        ("pnn", 3, "no verdict"),
        ("pnb", 3, "block"),
        ("pb", 2, "block"),
    ],
)
def test_a_lens_passes_only_by_more_than_half_of_all_its_runs(runs, wanted, outcome):
    words = {"p": "pass", "b": "block", "n": "no verdict"}

    assert majority([Verdict(verdict=words[run]) for run in runs], wanted) == outcome

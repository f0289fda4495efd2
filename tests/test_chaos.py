"""A short chaos run, and that its judge can fail."""

import json
import subprocess
import sys

import pytest

from bench.chaos.judge import broken_promises
from tests.support.tools import ROOT, program


@pytest.mark.timeout(900)
def test_a_short_chaos_run_breaks_no_promise():
    program("unshare")
    command = [sys.executable, "-m", "bench.chaos", "--agents", "3", "--requests", "150"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert report["requests"] >= 150
    assert report["answers"] > 0
    assert len(report["faults"]) == 11


def post(id_, author, *tags, text=""):
    return {
        "id": id_,
        "pubkey": author,
        "kind": 9,
        "content": text,
        "tags": [list(t) for t in tags],
    }


ASKED = [post("q1", "me", ("p", "bee")), post("q2", "me", ("p", "bee"))]
ANSWER = post("a1", "bee", ("e", "q1"), ("beekeep", "answer", "q1"))
NOTICE = post("n2", "bee", ("e", "q1"), ("beekeep", "notice", "failed", "q2"))
SENT = post("m", "bee", ("beekeep", "message", "q1"))


@pytest.mark.parametrize(
    ("events", "issues", "found"),
    [
        ([ANSWER, NOTICE, SENT], [["x"]], []),
        ([ANSWER], [], ["q2 has 0 endings"]),
        ([ANSWER, NOTICE, {**NOTICE, "id": "n3"}], [], ["q2 has 2 endings"]),
        ([ANSWER, NOTICE, SENT, {**SENT, "id": "m2"}], [], ["posted 2 times"]),
        (
            [ANSWER, post("a2", "bee", ("e", "q1"), ("beekeep", "answer", "q2"))],
            [],
            ["q1 had 2 turns"],
        ),
        ([ANSWER, NOTICE], [["x"], ["x"]], ["x is on 2 issues"]),
    ],
)
def test_the_judge_finds_each_kind_of_breach(events, issues, found):
    broken = broken_promises([*ASKED, *events], {"bee"}, 1, issues)

    assert [each.partition(":")[0] for each in broken] == found

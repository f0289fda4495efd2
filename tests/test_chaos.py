"""A short chaos run, and that its judge can fail."""

import json
import subprocess
import sys

import pytest

from bench.chaos import judge
from tests.support.tools import ROOT, program


@pytest.mark.timeout(900)
def test_a_short_chaos_run_breaks_no_promise():
    program("unshare")
    command = [sys.executable, "-m", "bench.chaos", "--agents", "3", "--requests", "150"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert report["requests"] >= 150
    assert len(report["faults"]) >= 11


def post(id_, author, *tags, text=""):
    return {
        "id": id_,
        "pubkey": author,
        "kind": 9,
        "content": text,
        "tags": [list(t) for t in tags],
    }


def draft(name, reason):
    return post(
        name + reason, "bee", ("e", "q1"), ("beekeep", "notice", reason), ("beekeep", "draft", name)
    )


ASKED = [
    post("q1", "me", ("p", "bee"), text="ticket 1"),
    post("q2", "me", ("p", "bee"), ("e", "q1"), text="plain 2"),
]
ANSWER = post("a1", "bee", ("e", "q1"), ("beekeep", "answer", "q1"))
FAILURE = post("n1", "bee", ("e", "q1"), ("beekeep", "notice", "failed", "q1"))
NOTICE = post("n2", "bee", ("e", "q1"), ("beekeep", "notice", "failed", "q2"))
SENT = post("m", "bee", ("beekeep", "message", "q1"))
SOUND = [ANSWER, NOTICE, SENT]
FILED = [*SOUND, draft("x", "approval"), draft("x", "filed")]
PROMPT = "<requests>\n<message>\nplain 2\n</message>"


@pytest.mark.parametrize(
    ("events", "issues", "prompts", "found"),
    [
        (FILED, [["x"]], [PROMPT], None),
        ([ANSWER], [], [], "q2 has 0 endings"),
        ([*SOUND, {**NOTICE, "id": "n3"}], [], [], "q2 has 2 endings"),
        ([ANSWER, {**NOTICE, "tags": NOTICE["tags"][1:]}], [], [], "q2 was ended in another"),
        ([FAILURE, NOTICE], [], [], "only 0 of 2"),
        ([*SOUND, {**SENT, "id": "m2"}], [], [], "posted 2 times"),
        ([ANSWER, post("a2", "bee", ("e", "q1"), ("beekeep", "answer", "q2"))], [], [], "q1 had 2"),
        (SOUND, [], [PROMPT] * 2, "q1 had 2 turns"),
        (SOUND, [], ["Try again."] * 3, "bee had 3 turns in its day"),
        (FILED, [["x"], ["x"]], [], "x is on 2 issues"),
        (FILED, [], [], "Jira has 0 issues for 1"),
        (FILED[:-1], [], [], "draft x was never filed"),
        ([*FILED, draft("y", "filed")], [["x"], ["y"]], [], "q1 has more issues"),
    ],
)
def test_the_judge_finds_each_kind_of_breach(events, issues, prompts, found):
    events = [*ASKED, *events]

    broken = [
        *judge.wrong_endings(events, {"bee"}),
        *judge.repeats(events),
        *judge.overruns(events, {"bee": prompts}, 1, {"bee": 2}),
        *judge.wrong_issues(events, issues),
    ]

    assert broken[0].startswith(found) if found else broken == []

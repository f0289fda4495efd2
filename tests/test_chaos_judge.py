"""The chaos run's judge passes a sound history, and finds each breach in a doctored one."""

import math

import pytest

from bench.chaos.judge import broken_promises, still_owed
from bench.chaos.judge.history import Arrival, History, Loss

IN_THREAD = ("e", "q1")
PROMPT = "<requests>\n<message>\nplain 2\n</message>"


def post(id_, author, *tags, text="", at=0, channel="c"):
    tags = [["h", channel], *map(list, tags)]
    return {"id": id_, "pubkey": author, "kind": 9, "content": text, "tags": tags, "created_at": at}


def by_bee(id_, *marks, **rest):
    return post(id_, "bee", IN_THREAD, *(("beekeep", *mark) for mark in marks), **rest)


def members(channel, *keys):
    tags = [["d", channel], *(["p", key] for key in keys)]
    return {**post(channel, "relay"), "kind": 39002, "tags": tags}


def ask(id_, text, **rest):
    return post(id_, "me", ("p", "bee"), IN_THREAD, text=text, **rest)


def reply(id_, command):
    return by_bee(id_, ("notice", "command"), ("message", command), text=id_)


def draft(name, reason):
    return by_bee(name + reason, ("notice", reason), ("draft", name))


def pull(state="open", replies=1):
    return {"title": "Change number 1.", "state": state, "ours": ["Renamed."] * replies}


def scheduled(name, due, late=0):
    marks = ("beekeep", "schedule", name), ("beekeep", "once", "x", str(due))
    return post(f"{name}{due + late}", "service", *marks, at=due + late)


def history(*events, **settings):
    """The events arrive a moment apart, each at its own date."""
    events = [*ASKED, *events]
    arrivals = {e["id"]: Arrival(moment, e["created_at"]) for moment, e in enumerate(events)}
    return History(events, arrivals, {"bee"}, **{"thread_turns": 1, **settings})


ASKED = [
    members("c", "me", "bee"),
    members("left", "me"),
    post("q1", "me", ("p", "bee"), text="ticket 1"),
    ask("q2", "plain 2"),
]
ANSWER = by_bee("a1", ("answer", "q1"))
NOTICE = by_bee("n2", ("notice", "failed", "q2"))
SENT = by_bee("m", ("message", "q1"), text="Afterword 7-1")
SOUND = [ANSWER, NOTICE, SENT]
FILED = [*SOUND, draft("x", "approval"), draft("x", "filed")]
FILED_AGAIN = [draft("y", "approval"), draft("y", "filed")]
TWO_ISSUES = {"issues": [["x"], ["y"]]}
STOP = [ask("c1", "!stop"), reply("r1", "c1")]
STOPPED = by_bee("n3", ("notice", "stopped", "q3"))
ELSEWHERE = post("q3", "me", ("p", "bee"), channel="left")
ENDED_ELSEWHERE = post(
    "n3", "bee", ("e", "q3"), ("beekeep", "notice", "failed", "q3"), channel="left"
)
OFFERED = [*SOUND, by_bee("o", ("notice", "approval"), ("approval", "o"), text="Change number 1.")]
MERGED = by_bee("told", ("notice", "merged"))
TWO_TURNS = {"bee": [(1, PROMPT), (5, PROMPT)]}
KEEPING_TIME = [*SOUND, *(scheduled("often", due) for due in (540, 660, 720, 780))]
DAILY = {"due": {"daily": 600}, "every_minute": "often", "calm_since": 700}
MINUTELY = {"every_minute": "often", "calm_since": 100}

SOUND_HISTORIES = {
    "a filed draft": history(*FILED, issues=[["x"]], prompts={"bee": [(1, PROMPT)]}),
    "no ending in a channel that the agent has left": history(*SOUND, ELSEWHERE),
    "a turn that a restore forgot": history(*SOUND, prompts=TWO_TURNS, losses=[Loss(0, 3)]),
    "a turn that a deletion forgot": history(
        *SOUND, prompts=TWO_TURNS, day_turns={"bee": 1}, losses=[Loss(-math.inf, 3)]
    ),
    "a stop of what was there": history(*SOUND, ask("q3", "plain 3", at=9), *STOP, STOPPED),
    "a stop of what is dated earlier": history(*SOUND, *STOP, ask("q3", "plain 3"), STOPPED),
    "a schedule on time": history(*KEEPING_TIME, scheduled("daily", 600), **DAILY),
    "a schedule that is not yet due": history(*KEEPING_TIME, **DAILY | {"due": {"daily": 900}}),
    "a time between two ledgers": history(*KEEPING_TIME, **DAILY, losses=[Loss(-math.inf, 7.5)]),
    "a draft that a restore forgot": history(*FILED[:-1], losses=[Loss(6, 8)]),
    "a second draft from a turn that a deletion cut short": history(
        draft("x", "approval"), *FILED_AGAIN, *SOUND, **TWO_ISSUES, losses=[Loss(-math.inf, 4.5)]
    ),
    "a merged pull request": history(*OFFERED, MERGED, pull_requests=[pull("merged")]),
    "an offer that a restore forgot": history(*OFFERED, losses=[Loss(6, 8)]),
    "a run in each minute": history(
        *SOUND, scheduled("often", 60), scheduled("often", 120), **MINUTELY
    ),
}
OWING = {
    "q2 has 0 endings": history(ANSWER),
    "draft x was never filed": history(*FILED[:-1], losses=[Loss(8, 9)]),
    "Change number 1. was never opened": history(*OFFERED),
    "Change number 1. was merged, and its thread was not told": history(
        *OFFERED, pull_requests=[pull("merged")]
    ),
    "command c1 has 0 replies": history(*SOUND, STOP[0]),
    "schedule daily never ran": history(*KEEPING_TIME, **DAILY),
    "schedule often has stopped running": history(*SOUND, scheduled("often", 60), **MINUTELY),
}
BREACHES = {
    **OWING,
    "q2 has 2 endings": history(*SOUND, {**NOTICE, "id": "n3"}),
    "q3 has 2 endings": history(*SOUND, ELSEWHERE, ENDED_ELSEWHERE, {**ENDED_ELSEWHERE, "id": "n"}),
    "q2 was ended in another thread": history(
        ANSWER, post("n2", "bee", ("beekeep", "notice", "failed", "q2"))
    ),
    "only 0 of 2": history(by_bee("n1", ("notice", "failed", "q1")), NOTICE),
    "q2 was called too old": history(ANSWER, by_bee("n2", ("notice", "too_old", "q2"))),
    "posted 2 times": history(*SOUND, *(by_bee(id_, ("message", "q1")) for id_ in ("m2", "m3"))),
    "Afterword 7-1 was said 2 times": history(*SOUND, by_bee("m2", text="So: Afterword 7-1")),
    "h was returned 2 times": history(*SOUND, *(by_bee(id_, ("return", "h")) for id_ in "yz")),
    "m2 is not in the thread": history(*SOUND, post("m2", "bee", ("beekeep", "message", "q1"))),
    "q1 had 2 turns": history(ANSWER, by_bee("a2", ("answer", "q2"))),
    "q1 had 3 turns": history(*SOUND, prompts={"bee": [(1, PROMPT)] * 3}),
    "bee had 2 turns in its day": history(
        *SOUND, prompts=TWO_TURNS, thread_turns=2, day_turns={"bee": 1}, losses=[Loss(2, 3)]
    ),
    "draft x is 2 issues": history(*FILED, issues=[["x"]] * 2),
    "draft x is said to be filed": history(*FILED),
    "the issue y has no draft": history(*FILED, issues=[["x"], ["y"]]),
    "q1 has more issues": history(*FILED, *FILED_AGAIN, **TWO_ISSUES),
    "q1 has more issues than were": history(
        *FILED, *FILED_AGAIN, **TWO_ISSUES, losses=[Loss(-math.inf, 8.5)]
    ),
    "Change number 1. is 2 pull requests": history(*OFFERED, pull_requests=[pull(), pull()]),
    "Change number 1. was opened unasked": history(*SOUND, pull_requests=[pull()]),
    "Change number 1. has 2 replies": history(*OFFERED, pull_requests=[pull(replies=2)]),
    "Change number 1. was said to be merged 2": history(
        *OFFERED, MERGED, {**MERGED, "id": "again"}, pull_requests=[pull("merged")]
    ),
    "the event w was told 2 times": history(*SOUND, *(by_bee(i, ("wake", "w")) for i in "yz")),
    "command c1 has 2 replies": history(*SOUND, *STOP, reply("r2", "c1")),
    "q3 was stopped, and no !stop": history(*SOUND, *STOP, ask("q3", "plain 3", at=9), STOPPED),
    "schedule daily never": history(*KEEPING_TIME, **DAILY, losses=[Loss(-math.inf, 9.5)]),
    "schedule daily ran 2 times": history(
        *KEEPING_TIME, scheduled("daily", 600), scheduled("daily", 690), **DAILY
    ),
    "schedule daily ran before its time": history(*KEEPING_TIME, scheduled("daily", 500), **DAILY),
    "schedule often ran 2 times for 120": history(
        *SOUND, scheduled("often", 120), scheduled("often", 120, late=90), **MINUTELY
    ),
}


@pytest.mark.parametrize("name", SOUND_HISTORIES)
def test_the_judge_passes_a_sound_history(name):
    assert broken_promises(SOUND_HISTORIES[name]) == still_owed(SOUND_HISTORIES[name]) == []


@pytest.mark.parametrize("breach", BREACHES)
def test_the_judge_finds_each_kind_of_breach(breach):
    first, *_ = broken_promises(BREACHES[breach])

    assert first.startswith(breach)


@pytest.mark.parametrize("owed", OWING)
def test_the_run_waits_for_all_that_is_owed(owed):
    assert still_owed(OWING[owed]) == [owed]

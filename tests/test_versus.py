"""The benchmark beside buzz-acp describes each outcome truly, and refuses what it cannot run."""

import sys

import pytest

from beekeep.relay.events import Draft
from beekeep.relay.keys import SecretKey
from bench.versus import arguments
from bench.versus.judge import ANSWER, Evidence, answers, loop

KEY = SecretKey.generate()


def post(text, root=None):
    return Draft(9, (("e", root.id, "", "reply"),) if root else (), text).sign(KEY)


FIRST, SECOND = post("First?"), post("Second?")


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        ([post(ANSWER, FIRST)], "Answered, 1 turn, no notice"),
        ([], "Not answered, 1 turn, no notice"),
        ([post("It failed.", FIRST)], "Not answered, 1 turn, 1 notice"),
        ([post(ANSWER, SECOND)], "Not answered, 1 turn, no notice"),
    ],
)
def test_only_the_agents_answer_in_the_mentions_thread_counts(replies, said):
    assert answers(Evidence([FIRST], [FIRST, *replies], [29], [])) == said


def test_answering_one_mention_twice_does_not_make_up_for_another():
    messages = [FIRST, SECOND, post(ANSWER, FIRST), post(f"{ANSWER} Really.", FIRST)]

    said = answers(Evidence([FIRST, SECOND], messages, [29, 28], []))

    assert said == "1 of 2 answered, 1 repeated answer, 2 turns, no notice"


@pytest.mark.parametrize(
    ("turn_ages", "call_ages", "said"),
    [
        ([29, 28], [], "Stopped after 2 turns, no notice"),
        ([29, 1], [], "Still going after 2 turns, no notice"),
        ([29], [28, 1], "Still going after 1 turn and 2 tool calls, no notice"),
        ([], [], "Never began"),
    ],
)
def test_a_loop_has_stopped_only_if_its_agents_went_quiet(turn_ages, call_ages, said):
    assert loop(Evidence([FIRST], [FIRST], turn_ages, call_ages)) == said


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        (["--relay", "/no/such/relay"], "/no/such/relay is not a program"),
        (["wram"], "there is no part 'wram'. Choose from warm"),
        ([], "Give its path with --buzz"),
        (["--buzz", sys.executable], "cannot find `redis-server`. Install Redis"),
    ],
)
def test_a_run_that_cannot_work_is_refused_with_the_reason(more, complaint, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "/no/such/folder")

    with pytest.raises(SystemExit):
        arguments.parse(["--relay", sys.executable, "--buzz-acp", sys.executable, *more], ["warm"])

    assert complaint in capsys.readouterr().err

"""A session's stream of activity."""

import sys

import anyio
from hypothesis import given
from hypothesis import strategies as st

from beekeep.common.budgets import Tally
from beekeep.common.limits import Limits
from beekeep.common.redaction import MASK, Redactor
from beekeep.proxy.process import Launch
from beekeep.proxy.running import Handlers
from beekeep.runner import activity
from beekeep.runner.activity import MAX_CHARS, Plan, Prompt, Text, Thought, ToolUse, Usage
from beekeep.runner.session import SessionPlan, open_session
from beekeep.runner.stream import BACKLOG
from tests.support.tools import Puppet, eventually

SECRET = "sk-live-0123456789"
NSEC = "nsec1" + "q" * 58


def session_of(puppet):
    launch, redact = Launch(puppet.command, {"PATH": sys.exec_prefix}), Redactor([SECRET])
    return open_session(SessionPlan(launch, puppet.command, puppet.folder, "", redact, Limits()))


async def prompt(session):
    return await session.prompt(session.new_turn(Limits(), Tally()), "Go.", Handlers())


def waiting(reader):
    return [reader.items.receive_nowait() for _ in range(reader.items.statistics()[0])]


async def test_all_that_an_agent_does_arrives_typed_masked_and_in_order(tmp_path):
    play = [
        ["think", "Hm."],
        ["tool", f"curl -u {SECRET}", f"got {SECRET}"],
        ["update", "plan", {"entries": [{"status": "pending", "content": "Test"}]}],
        ["cost", 0.5],
        ["say", f"It is {SECRET[:9]}", f"{SECRET[9:]}."],
    ]

    async with session_of(Puppet(tmp_path, play)) as session:
        with session.activity.subscribe(*activity.Activity.__args__) as reader:
            await prompt(session)
            asked, thought, opened, closed, *rest = waiting(reader)

    assert (asked, thought) == (Prompt("Go."), Thought("Hm."))
    assert (type(opened), opened.command, opened.status) == (
        ToolUse,
        f"curl -u {MASK}",
        "in_progress",
    )
    assert (closed.id, closed.status, closed.output) == (opened.id, "completed", f"got {MASK}")
    assert rest == [Plan([("pending", "Test")]), Usage(None, 0.5), Text(f"It is {MASK}.")]


async def test_a_reader_that_never_reads_misses_items_and_delays_nothing(tmp_path):
    play = [["say_many", "x" * MAX_CHARS, BACKLOG + 10], ["tool", "ls"], ["say", "Done."]]

    async with session_of(Puppet(tmp_path, play)) as session:
        with session.activity.subscribe(Text) as reader:
            ending = await prompt(session)
            kept = waiting(reader)

    assert ending.text.endswith("Done.")
    assert (len(kept), reader.missed >= 10) == (BACKLOG, True)
    assert max(len(item.text) for item in kept) == MAX_CHARS


async def test_where_nobody_follows_unprompted_work_it_is_cancelled_and_counted(tmp_path):
    busy = ["repeat", 1000, [["tool", "step {n}"], ["sleep", 0.2]]]
    puppet = Puppet(tmp_path, [["background", "go", [busy]], ["say", "Started."]])

    async with session_of(puppet) as session:
        await prompt(session)
        puppet.release()
        await eventually(lambda: puppet.calls("session/cancel"))
        await anyio.sleep(0.5)

        assert session.take_stopped_spend().tool_calls == 1


@given(st.lists(st.sampled_from([SECRET, NSEC, " ", "x" * 70, "sk-"]), max_size=8), st.data())
def test_a_text_is_masked_the_same_however_it_is_cut_into_chunks(parts, data):
    redact, text = Redactor([SECRET]), " ".join(parts)
    out, held, left = "", "", text
    while left:
        size = data.draw(st.integers(1, len(left)))
        ready, held = redact.split(held + left[:size])
        out, left = out + ready, left[size:]

    assert out + redact(held) == redact(text)

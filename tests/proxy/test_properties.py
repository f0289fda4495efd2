"""Seeded interleavings of prompts, updates, cancels, crashes and time."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from beekeep.common.budgets import Tally
from beekeep.common.limits import Limits
from beekeep.proxy.alone.books import Books
from beekeep.proxy.frames import Oversized, Splitter
from beekeep.proxy.guards.delivery import BUZZ_SEND
from beekeep.proxy.guards.turn import Turn
from beekeep.proxy.guards.usage import Totals
from beekeep.proxy.quirks import KNOWN
from tests.proxy.conftest import CODEX, Bench

RETRIES, TURNS, CALLS, COST, STEP_COST = 2, 7, 4, 2.0, 0.5
ROUND_BUDGETS = {"thread_turns": 6, "thread_tokens": 800, "thread_tool_calls": 5}
SESSIONS = st.sampled_from(["a", "b"])


class Interleavings(RuleBasedStateMachine):
    """The agent here does anything in any order, except start new work once it is cancelled."""

    @initialize(send_rule=st.sampled_from([None, BUZZ_SEND]))
    def start(self, send_rule):
        self.folder = tempfile.TemporaryDirectory()
        self.books = Books(Path(self.folder.name) / "proxy.db", "agent")
        budgets = {"thread_turns": TURNS, "thread_tool_calls": CALLS, "thread_cost": COST}
        self.proxy = Bench(
            self.books, send_rule, empty_retries=RETRIES, silence_timeout=60, **budgets
        )
        self.asked, self.running, self.read = Counter(), {"a": [], "b": []}, 0
        self.prompts, self.calls, self.cost = Counter(), Counter(), Counter()
        self.cancelled, self.overlaps, self.dead = set(), set(), False

    def hear(self):
        for message in map(json.loads, self.proxy.to_agent[self.read :]):
            session = message.get("params", {}).get("sessionId")
            if message.get("method") == "session/prompt":
                self.running[session].append(message["id"])
                self.prompts[session] += 1
            elif message.get("method") == "session/cancel" and self.running[session]:
                self.cancelled.add(self.running[session][0])
        self.read = len(self.proxy.to_agent)

    def working(self, session):
        self.hear()
        return (
            not self.dead
            and self.running[session]
            and self.running[session][0] not in self.cancelled
        )

    @precondition(lambda self: not self.dead)
    @rule(session=SESSIONS)
    def prompt(self, session):
        self.proxy.prompt(self.asked.total(), session=session)
        self.asked[session] += 1

    @precondition(lambda self: not self.dead)
    @rule(session=SESSIONS)
    def cancel(self, session):
        self.proxy.client(method="session/cancel", params={"sessionId": session})

    @precondition(lambda self: not self.dead)
    @rule(session=SESSIONS, text=st.sampled_from(["Yes.", " ", "NO_REPLY"]))
    def say(self, session, text):
        self.proxy.say(text, session)

    @rule(
        session=SESSIONS,
        command=st.sampled_from(["ls", "buzz messages send"]),
        times=st.integers(1, 4),
    )
    def tools(self, session, command, times):
        for _ in range(times):
            if self.working(session):
                self.calls[session] += 1
                self.proxy.tool(command, session=session)

    @rule(session=SESSIONS, times=st.integers(1, 4))
    def spend(self, session, times):
        for _ in range(times):
            if self.working(session):
                self.cost[session] += STEP_COST
                self.proxy.update("usage_update", session, cost={"amount": self.cost[session]})

    @precondition(lambda self: not self.dead)
    @rule(
        session=SESSIONS,
        how=st.sampled_from(["end_turn", "end_turn", "cancelled", "error", "twice"]),
    )
    def respond(self, session, how):
        self.hear()
        if self.running[session]:
            request_id = self.running[session].pop(0)
            body = {"result": {"stopReason": how.replace("twice", "end_turn")}}
            for _ in range(2 if how == "twice" else 1):
                self.proxy.agent(
                    id=request_id, **{"error": {"code": -1}} if how == "error" else body
                )

    @rule(seconds=st.sampled_from([1, 11, 61]))
    def wait(self, seconds):
        if not self.dead:
            self.proxy.wait(seconds)
            if self.proxy.conduit.must_kill:
                self.crash()

    @precondition(lambda self: self.asked.total() > 3)
    @rule()
    def crash(self):
        self.dead = True
        self.proxy.conduit.agent_gone("it died", self.proxy.now)

    @invariant()
    def tries_are_bounded_and_no_budget_is_passed_by_more_than_a_step(self):
        self.hear()
        for session in "ab":
            assert self.prompts[session] <= min(TURNS, self.asked[session] * (1 + RETRIES))
            # A prompt that was already waiting behind another has a step in flight too.
            waiting = self.prompts[session] - 1 if self.overlapped(session) else 0
            assert self.calls[session] <= CALLS + 1 + waiting
            assert self.cost[session] <= COST + STEP_COST * waiting

    def overlapped(self, session):
        if len(self.running[session]) > 1:
            self.overlaps.add(session)
        return session in self.overlaps

    @invariant()
    def no_prompt_gets_two_responses(self):
        ids = [response["id"] for response in self.proxy.responses]
        assert len(ids) == len(set(ids))
        assert set(ids) <= set(range(self.asked.total()))

    def teardown(self):
        if hasattr(self, "proxy"):
            self.crash()
            self.books.close()
            self.folder.cleanup()
            assert sorted(r["id"] for r in self.proxy.responses) == list(range(self.asked.total()))


Interleavings.TestCase.settings = settings(max_examples=150, stateful_step_count=50)
TestInterleavings = Interleavings.TestCase


class UnpromptedWork(RuleBasedStateMachine):
    """Codex with a goal: it starts rounds by itself whenever it likes, even after a cancel."""

    @initialize(budget=st.sampled_from(list(ROUND_BUDGETS)))
    def start(self, budget):
        self.folder = tempfile.TemporaryDirectory()
        self.books = Books(Path(self.folder.name) / "proxy.db", "agent")
        self.budget = budget
        self.proxy = Bench(self.books, empty_retries=0, **{budget: ROUND_BUDGETS[budget]})
        self.proxy.client(id="hello", method="initialize", params={"protocolVersion": 1})
        self.proxy.agent(id="hello", result=CODEX)
        self.used, self.asked, self.answered = Counter(), 0, 0
        self.is_active, self.cancels_before = False, 0

    @property
    def is_alive(self):
        return not self.proxy.conduit.must_kill

    @property
    def is_prompted(self):
        return len(self.proxy.prompts) > self.answered

    def set_status(self, status):
        self.is_active = status == "active"
        self.proxy.update(
            "session_info_update", _meta={"codex": {"threadStatus": {"type": status}}}
        )

    @precondition(lambda self: self.is_alive and not self.is_prompted)
    @rule()
    def prompt(self):
        self.asked += 1
        self.proxy.prompt(self.asked)
        if self.is_prompted:
            self.used["thread_turns"] += 1
            self.cancels_before, self.is_active = len(self.proxy.sent("session/cancel")), True

    @precondition(lambda self: self.is_alive and not self.is_active)
    @rule()
    def start_a_round(self):
        self.used["thread_turns"] += 1
        self.cancels_before = len(self.proxy.sent("session/cancel"))
        self.set_status("active")

    @precondition(lambda self: self.is_alive and self.is_active)
    @rule(times=st.integers(1, 4), with_tool=st.booleans())
    def call_the_model(self, times, with_tool):
        for _ in range(times):
            if len(self.proxy.sent("session/cancel")) == self.cancels_before:
                self.used += {"thread_tokens": 100, "thread_tool_calls": int(with_tool)}
                if with_tool:
                    self.proxy.tool(f"step {self.used.total()}")
                self.proxy.update("usage_update", used=100)

    @precondition(lambda self: self.is_alive and self.is_active)
    @rule()
    def finish(self):
        self.proxy.say("Done.")
        self.set_status("idle")
        if self.is_prompted:
            self.answered += 1
            self.proxy.end()

    @rule(seconds=st.sampled_from([1, 6]))
    def wait(self, seconds):
        if self.is_alive:
            self.proxy.wait(seconds)

    @invariant()
    def a_budget_is_passed_by_no_more_than_it_takes_to_see_that(self):
        # A start shows only once it has happened. The second one past the budget is the last.
        over = {"thread_turns": 2, "thread_tokens": 100, "thread_tool_calls": 1}[self.budget]
        assert self.used[self.budget] <= ROUND_BUDGETS[self.budget] + over

    @invariant()
    def the_books_hold_all_that_was_used(self):
        if self.is_alive and not self.is_active:
            spend = self.books.tally(self.books.session_key("s")).thread
            counted = (spend.turns, spend.tokens or 0, spend.tool_calls)
            assert counted == tuple(self.used[name] for name in ROUND_BUDGETS)

    def teardown(self):
        if hasattr(self, "proxy"):
            self.proxy.conduit.agent_gone("it died", self.proxy.now)
            self.books.close()
            self.folder.cleanup()
            ids = [response["id"] for response in self.proxy.responses]
            assert ids == ["hello", *range(1, self.asked + 1)]


UnpromptedWork.TestCase.settings = settings(max_examples=150, stateful_step_count=40)
TestUnpromptedWork = UnpromptedWork.TestCase


@given(st.lists(st.binary(max_size=30).map(lambda b: b.replace(b"\n", b"")), max_size=8), st.data())
def test_lines_come_out_the_same_however_the_stream_is_cut(lines, data):
    stream, splitter, frames = b"\n".join(lines), Splitter(limit=20), []
    while stream:
        size = data.draw(st.integers(1, len(stream)))
        frames += splitter.feed(stream[:size])
        stream = stream[size:]
    frames += splitter.feed(b"")

    kept = [frame for frame in frames if not isinstance(frame, Oversized)]
    assert kept == [line for line in lines if line.strip() and len(line) <= 20]
    assert len(frames) - len(kept) >= sum(len(line) > 20 for line in lines if line.strip())


NAMES = st.sampled_from(
    [
        *("content", "text", "toolCallId", "status", "title", "rawInput", "rawOutput", "_meta"),
        *("cost", "amount", "used", "messageId", "kind", "stopReason", "usage", "totalTokens"),
        *("result", "error", "code", "message", "data"),
    ]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=8,
)
OBJECTS = st.dictionaries(NAMES, ANYTHING, max_size=5)
KINDS = st.sampled_from(
    ["agent_message_chunk", "tool_call", "tool_call_update", "usage_update", None, []]
)


@given(
    st.sampled_from(list(KNOWN.values())), st.lists(st.tuples(KINDS, OBJECTS), max_size=4), OBJECTS
)
def test_a_turn_ends_whatever_shape_the_agents_json_has(quirks, updates, response):
    turn = Turn(Limits(empty_retries=0), quirks, Totals(), Tally(), 0)
    for kind, fields in updates:
        turn.on_update({**fields, "sessionUpdate": kind}, 1)

    turn.on_response(response, 2)

    assert turn.ending is not None
    assert str(turn.spend).startswith("1 turn")


@given(st.sampled_from(list(KNOWN.values())), st.lists(st.tuples(KINDS, OBJECTS), max_size=6))
def test_an_unprompted_turn_ends_by_its_own_clocks_whatever_the_agent_sent(quirks, updates):
    turn = Turn(Limits(), quirks, Totals(), Tally(), 0, unprompted=True)
    for kind, fields in updates:
        turn.on_update({**fields, "sessionUpdate": kind}, 1)

    for _ in range(2):  # a cancel, and then the wait for it to be obeyed
        turn.on_time(turn.deadline)

    assert turn.ending is not None

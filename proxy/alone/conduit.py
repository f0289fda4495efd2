"""Relays ACP between a client and an agent, with guards on each prompt and on work between prompts.

It touches no pipe and no clock: lines come in through `from_client` and `from_agent`, and go out
through two callables, in order. A line is passed on as the bytes that it came as, unless the guards
have to step in.
"""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ...common import budgets
from ...common.limits import Limits
from .. import frames
from ..extensions import is_codex_unawaited_question
from ..frames import Message, Oversized, dig, dig_text
from ..guards import wording
from ..guards.classify import Outcome
from ..guards.delivery import SendRule
from ..guards.turn import Action, Cancel, Ending, Reprompt, Turn
from ..guards.unprompted import QUESTIONS, signals_work, starts_work
from ..guards.usage import Totals
from ..quirks import Quirks, quirks_of
from . import replies
from .books import Books
from .buzz_prompts import Subject, subject_of

_CHECK_IN_S = 5.0
_FAILURES_KEPT = 256
_SLASH_COMMAND = re.compile(r"/[\w:-]+(\s|$)")


@dataclass(frozen=True)
class Ports:
    client: Callable[[bytes], None]
    agent: Callable[[bytes], None]
    log: Callable[[str], None]


@dataclass(eq=False)
class _Prompt:
    """A client's prompt or, with no `request_id`, work that the agent began by itself."""

    request_id: object
    session: str
    subject: Subject
    thread: str
    row: int
    turn: Turn
    wants_text: bool
    stopped_by_us: bool = False
    warned: set[str] = field(default_factory=set)
    questions: dict[str, Message] = field(default_factory=dict)
    """The response that would cancel each open question, by `_key` of its id."""


class Conduit:
    def __init__(
        self, limits: Limits, books: Books, ports: Ports, send_rule: SendRule | None = None
    ) -> None:
        self.must_kill = False
        self._limits = limits
        self._books = books
        self._ports = ports
        self._send_rule = send_rule
        self._quirks = Quirks()
        self._totals: dict[str, Totals] = {}
        # A session's prompts, oldest first. Agents hold a second prompt until the first has ended.
        self._prompts: dict[str, list[_Prompt]] = {}
        self._latest: dict[str, _Prompt] = {}
        # By `_key` of their ids: the requests that the agent has yet to answer, and the client.
        self._asked: dict[str, _Prompt | str] = {}
        self._questions: dict[str, _Prompt | None] = {}
        self._loading: dict[str, str] = {}  # the session of each `session/load` under way
        self._failed: dict[tuple[str, ...], Ending] = {}

    @property
    def owes_responses(self) -> bool:
        return bool(self._asked)

    def deadline(self, now: float) -> float | None:
        """Return when `on_time` is next due."""
        due = [prompts[0].turn.deadline for prompts in self._prompts.values()]
        return min(*due, now + _CHECK_IN_S) if due else None

    def from_client(self, frame: bytes | Oversized, now: float) -> None:
        if (message := self._decode(frame, self._ports.client, self.from_client, now)) is None:
            return
        assert isinstance(frame, bytes)
        method, key = message.get("method"), _key(message.get("id"))
        if method is None:
            if key in self._questions and not self._take_reply(key, now):
                return
        elif "id" not in message:
            self._take_notice(message, now)
        elif method == "session/prompt":
            if not self._begin(message, now):
                return
        else:
            self._asked[key] = str(method)
            if method == "session/load":
                self._loading[key] = dig_text(message, "params", "sessionId")
                self._latest.pop(self._loading[key], None)
            if method == "initialize" and dig(message, "params", "protocolVersion") != 1:
                # Claude and Codex would switch to version 2, whose turns end differently.
                params = message.get("params")
                ours = {**(params if isinstance(params, dict) else {}), "protocolVersion": 1}
                frame = frames.encode({**message, "params": ours})
        self._ports.agent(frame)

    def from_agent(self, frame: bytes | Oversized, now: float) -> None:
        if (message := self._decode(frame, self._ports.agent, self.from_agent, now)) is None:
            return
        assert isinstance(frame, bytes)
        method = message.get("method")
        if method is None and "id" in message:
            self._take_response(message, frame, now)
            return
        session = dig_text(message, "params", "sessionId")
        if session not in self._prompts and self._is_unprompted_work(message, session):
            self._begin_unprompted(session, now)
        prompts = self._prompts.get(session)
        if prompts and method in QUESTIONS and not is_codex_unawaited_question(message["params"]):
            self._take_question(prompts[0], message, frame, now)
            return
        self._ports.client(frame)
        prompt = prompts[0] if prompts else self._latest.get(session)
        if prompt and method == "session/update":
            progress = prompt.turn.progress
            self._act(prompt, prompt.turn.on_update(dig(message, "params", "update"), now), now)
            if prompt.turn.progress != progress:
                self._check_in(prompt)
                if not (prompt.turn.ending or prompt.turn.stopping):
                    self._warn(prompt)

    def on_time(self, now: float) -> None:
        for prompt in [prompts[0] for prompts in self._prompts.values()]:
            self._check_in(prompt)
            self._act(prompt, prompt.turn.on_time(now), now)

    def agent_gone(self, how: str, now: float) -> None:
        """Fail everything that the client is still waiting for."""
        for prompt in [prompt for prompts in self._prompts.values() for prompt in prompts]:
            self._act(prompt, prompt.turn.on_exit(how, now), now)
        for key, asked in self._asked.items():
            if isinstance(asked, str):
                self._tell(frames.error(json.loads(key), frames.INTERNAL_ERROR, f"beekeep: {how}"))
        self._asked.clear()

    def _decode(
        self,
        frame: bytes | Oversized,
        sender: Callable[[bytes], None],
        take: Callable[[bytes, float], None],
        now: float,
    ) -> Message | None:
        if isinstance(frame, Oversized):
            self._ports.log("dropped a frame that is past the size limit")
            if refusal := frame.refusal():
                line = frames.encode(refusal[0])
                sender(line) if refusal[1] else take(line, now)
            return None
        if (message := frames.decode(frame)) is None:
            self._ports.log(f"dropped a line of {len(frame)} bytes that is no JSON-RPC message")
        return message

    def _begin(self, request: Message, now: float) -> bool:
        """Open a turn, or answer the prompt here and return False."""
        session, blocks = dig_text(request, "params", "sessionId"), dig(request, "params", "prompt")
        text = "\n".join(dig_text(b, "text") for b in blocks) if isinstance(blocks, list) else ""
        subject, session_key = subject_of(text), self._books.session_key(session)
        thread = subject.thread or session_key
        if (running := self._prompts.get(session)) and running[0].turn.is_unprompted:
            self._check_in(running[0])
        before = self._books.tally(thread)
        spent = budgets.exhausted(self._limits, before)
        # buzz-acp answers an error by sending the request again, which would repeat its work.
        refusal = (
            Ending(Outcome.BUDGET, budget=spent) if spent else self._failed.get(subject.events)
        )
        if refusal:
            self._ports.log(f"prompt refused: outcome={refusal.outcome}")
            self._tell(*self._replacement(None, refusal, request["id"], session) or ())
            return False
        if running and running[0].turn.is_unprompted:
            self._act(running[0], running[0].turn.on_next_prompt(now), now)
        totals = self._totals_of(session)
        rule, is_command = self._send_rule, bool(_SLASH_COMMAND.match(text))
        turn = Turn(self._limits, self._quirks, totals, before, now, rule, is_command=is_command)
        row = self._books.begin(thread)
        prompt = self._latest[session] = _Prompt(
            request["id"], session, subject, thread, row, turn, turn.wants_text
        )
        prompt.warned = {gauge.setting for gauge in budgets.running_low(self._limits, before)}
        for earlier in self._prompts.setdefault(session, []):
            earlier.turn.wants_text = False  # a retry would land behind the newer prompt
        self._prompts[session].append(prompt)
        self._asked[_key(request["id"])] = prompt
        return True

    def _is_unprompted_work(self, message: Message, session: str) -> bool:
        shows_work = starts_work if session in self._latest else signals_work
        return session not in self._loading.values() and shows_work(message, self._quirks)

    def _begin_unprompted(self, session: str, now: float) -> None:
        """Open a turn in the thread of the session's latest prompt."""
        last = self._latest.get(session)
        thread = last.thread if last else self._books.session_key(session)
        before, totals = self._books.tally(thread), self._totals_of(session)
        turn = Turn(self._limits, self._quirks, totals, before, now, unprompted=True)
        work = _Prompt(None, session, Subject(), thread, self._books.begin(thread), turn, False)
        work.warned = {gauge.setting for gauge in budgets.running_low(self._limits, before)}
        self._latest[session], self._prompts[session] = work, [work]
        if spent := budgets.exhausted(self._limits, before):
            # Each start costs a model call, so cancelling it again and again would not do.
            self.must_kill |= bool(last and last.turn.is_unprompted and last.stopped_by_us)
            self._act(work, turn.on_stop(Ending(Outcome.BUDGET, budget=spent), now), now)

    def _totals_of(self, session: str) -> Totals:
        if session not in self._totals:
            cost = self._books.session_cost(self._books.session_key(session))
            self._totals[session] = Totals(cost=cost)
        return self._totals[session]

    def _take_notice(self, message: Message, now: float) -> None:
        if message["method"] == "session/cancel":
            prompts = self._prompts.get(dig_text(message, "params", "sessionId"), [])
            for prompt in prompts:
                prompt.wants_text = prompt.turn.wants_text = False
            if prompts:
                prompts[0].turn.on_cancel(now)  # the client's own cancel is on its way
        elif message["method"] == "$/cancel_request":
            wanted = _key(dig(message, "params", "requestId"))
            for prompt in [prompts[0] for prompts in self._prompts.values()]:
                if _key(prompt.request_id) == wanted:
                    self._act(prompt, prompt.turn.on_cancel(now), now)

    def _take_question(self, prompt: _Prompt, request: Message, line: bytes, now: float) -> None:
        request_id, is_form = request.get("id"), request["method"] == "elicitation/create"
        cancelled = (
            frames.result(request_id, {"action": "cancel"})
            if is_form
            else frames.permission(request_id, None)
        )
        if prompt.stopped_by_us:
            self._ports.agent(frames.encode(cancelled))
            return
        if is_form:
            prompt.turn.on_form(now)
        else:
            prompt.turn.on_question(dig(request, "params", "toolCall"), now)
        prompt.questions[_key(request_id)] = cancelled
        self._questions[_key(request_id)] = prompt
        self._ports.client(line)

    def _take_reply(self, key: str, now: float) -> bool:
        """Return False if we have already answered that question as cancelled."""
        if prompt := self._questions.pop(key):
            del prompt.questions[key]
            prompt.turn.on_reply(now)
        return prompt is not None

    def _take_response(self, response: Message, line: bytes, now: float) -> None:
        asked = self._asked.pop(_key(response["id"]), None)
        self._loading.pop(_key(response["id"]), None)
        if isinstance(asked, _Prompt):
            self._act(asked, asked.turn.on_response(response, now), now, response, line)
            return
        result = response.get("result")
        if asked == "initialize" and result is not None:
            self._quirks = quirks_of(result)
            if (version := dig(result, "protocolVersion")) != frames.PROTOCOL_VERSION:
                problem = f"beekeep: the agent insists on ACP version {version!r}; 1 is needed"
                line = frames.encode(frames.error(response["id"], frames.INTERNAL_ERROR, problem))
        elif asked == "session/new" and (session := dig_text(result, "sessionId")):
            self._books.new_session(self._books.session_key(session))
            self._totals[session] = Totals()
        if asked is not None or response["id"] is None:  # else it would be a second response
            self._ports.client(line)

    def _act(
        self,
        prompt: _Prompt,
        action: Action | None,
        now: float,
        response: Message | None = None,
        line: bytes = b"",
    ) -> None:
        match action:
            case Reprompt(text, because):
                self._ports.log(f"prompting again: because={because}")
                retry_id = f"beekeep-{os.urandom(8).hex()}"
                self._asked[_key(retry_id)] = prompt
                self._check_in(prompt)
                self._ports.agent(frames.encode(frames.prompt(retry_id, prompt.session, text)))
            case Cancel(because):
                self._ports.log(f"cancelling the turn: because={because}")
                prompt.stopped_by_us = True
                self._ports.agent(frames.encode(frames.cancel(prompt.session)))
                for key, cancelled in prompt.questions.items():
                    self._questions[key] = None
                    self._ports.agent(frames.encode(cancelled))
            case Ending():
                self._finish(prompt, action, response, line, now)

    def _finish(
        self, prompt: _Prompt, ending: Ending, response: Message | None, line: bytes, now: float
    ) -> None:
        turn = prompt.turn
        self.must_kill |= ending.kill
        self._retire(prompt, now)
        self._check_in(prompt)
        self._ports.log(f"turn ended: outcome={ending.outcome} spent={str(turn.spend)!r}")
        if ending.outcome is not Outcome.BUDGET:
            self._warn(prompt)
        if not turn.is_unprompted:
            self._respond(prompt, ending, response, line)
        elif prompt.stopped_by_us:
            self._tell(replies.unprompted_stopped(ending, prompt.session))

    def _respond(
        self, prompt: _Prompt, ending: Ending, response: Message | None, line: bytes
    ) -> None:
        turn, session = prompt.turn, prompt.session
        quiet = ending.outcome in (Outcome.EMPTY, Outcome.TOOLS_ONLY) and not turn.wants_text
        rule = self._send_rule
        sent = (
            rule and rule.delivers(turn.record.last_call) and ending.outcome is not Outcome.UNSENT
        )
        stands = quiet or (sent and response and not turn.stopping)
        ours = None if stands else self._replacement(response, ending, prompt.request_id, session)
        if ours:
            self._tell(*ours)
            ran = turn.record.calls or ending.outcome in (Outcome.STALLED, Outcome.UNSENT)
            if prompt.subject.events and ran and "error" in ours[-1]:
                failed = [*self._failed.items(), (prompt.subject.events, ending)]
                self._failed = dict(failed[-_FAILURES_KEPT:])
        elif response and turn.tries > 1:
            self._tell({**response, "id": prompt.request_id})
        else:
            self._ports.client(line)

    def _retire(self, prompt: _Prompt, now: float) -> None:
        waiting = self._prompts[prompt.session]
        was_running = waiting[0] is prompt
        waiting.remove(prompt)
        if not waiting:
            del self._prompts[prompt.session]
            return
        waiting[-1].turn.wants_text = waiting[-1].wants_text  # nothing is behind it any more
        if was_running:
            waiting[0].turn.restart_clocks(now)

    def _replacement(
        self, response: Message | None, ending: Ending, request_id: object, session: str
    ) -> list[Message] | None:
        shows_text = self._send_rule is None
        return replies.in_place_of(response, ending, request_id, session, shows_text=shows_text)

    def _warn(self, prompt: _Prompt) -> None:
        for gauge in budgets.running_low(self._limits, prompt.turn.tally):
            if gauge.setting not in prompt.warned:
                prompt.warned.add(gauge.setting)
                self._ports.log(wording.warning(gauge))
                self._tell(
                    frames.agent_text(prompt.session, f"\n\n⚠️ beekeep: {wording.warning(gauge)}")
                )

    def _check_in(self, prompt: _Prompt) -> None:
        """Store what the turn has spent, and learn what other proxies have meanwhile."""
        self._books.update(prompt.row, prompt.turn.spend)
        if prompt.turn.spend.cost is not None:
            key = self._books.session_key(prompt.session)
            self._books.save_session_cost(key, self._totals[prompt.session].cost)
        prompt.turn.before = self._books.tally(prompt.thread, besides=prompt.row)

    def _tell(self, *messages: Message) -> None:
        for message in messages:
            self._ports.client(frames.encode(message))


def _key(request_id: object) -> str:
    """Ids 1 and "1" are different requests, and a peer may use an id that cannot be hashed."""
    return json.dumps(request_id)

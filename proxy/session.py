"""The bridge's ACP client: one agent process, holding one session, running guarded turns."""

import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import anyio
from anyio.abc import TaskGroup

from ..common.waiting import Bell
from . import frames, process
from .frames import Message, Oversized, dig, dig_text
from .guards.classify import Finding, Outcome, classify_error
from .guards.record import ToolCall
from .guards.turn import Action, Cancel, Ending, Reprompt, Turn
from .guards.usage import Totals
from .process import AgentProcess, Launch
from .quirks import Quirks, quirks_of

_HELLO = {
    "protocolVersion": frames.PROTOCOL_VERSION,
    # Without `notices`, Codex sends its warnings as if they were the answer.
    "clientCapabilities": {
        "fs": {"readTextFile": False, "writeTextFile": False},
        "terminal": False,
        "session": {"notices": {}},
    },
    "clientInfo": {"name": "beekeep", "version": "1"},
}


Permit = Callable[[ToolCall], Awaitable[bool]]


async def deny_all(call: ToolCall) -> bool:
    return False


class SessionFailed(Exception):
    """The agent would not start a session. `finding` says why."""

    def __init__(self, finding: Finding, quirks: Quirks | None = None) -> None:
        super().__init__(finding.detail)
        self.finding = finding
        self.quirks = quirks or Quirks()


@dataclass
class _Prompting:
    turn: Turn
    permit: Permit
    on_change: Callable[[Action | None], None]
    questions: TaskGroup
    request_id: int = 0


class Session:
    def __init__(self, agent: AgentProcess) -> None:
        self.id = ""
        self.quirks = Quirks()
        self.totals = Totals()
        self.version = ""
        self.gone = False
        self.on_gone: Callable[[], None] = lambda: None
        self._agent = agent
        self._capabilities: object = None
        self._ids = itertools.count(1)
        self._responses: dict[int, Message] = {}
        self._prompting: _Prompting | None = None
        self._asking: list[anyio.CancelScope] = []
        self._changed = Bell()
        self._farewell = "its session was closed"

    @property
    def takes_http_mcp(self) -> bool:
        return dig(self._capabilities, "mcpCapabilities", "http") is True

    @property
    def takes_system_prompt(self) -> bool:
        return self._can("systemPrompt")

    async def initialize(self) -> None:
        result = await self._call("initialize", _HELLO)
        if (version := dig(result, "protocolVersion")) != frames.PROTOCOL_VERSION:
            detail = f"the agent speaks ACP version {version!r}, and beekeep speaks 1"
            raise SessionFailed(Finding(Outcome.BROKEN, detail=detail))
        self.quirks, self._capabilities = quirks_of(result), dig(result, "agentCapabilities")
        self.version = " ".join(dig_text(result, "agentInfo", key) for key in ("name", "version"))

    async def begin(
        self, cwd: Path, servers: Sequence[Message], system_prompt: str, earlier: str | None = None
    ) -> bool:
        """Restore the session `earlier` and return True, or start a new one and return False."""
        params: Message = {"cwd": str(cwd), "mcpServers": list(servers)}
        if self.takes_system_prompt:
            content = [{"type": "text", "text": system_prompt}]
            params["systemPrompt"] = {"mode": "append", "content": content}
        can_load = dig(self._capabilities, "loadSession") is True
        if earlier and (self._can("resume") or can_load):
            method = "session/resume" if self._can("resume") else "session/load"
            try:
                # What `load` replays arrives outside any turn, and so is never posted.
                await self._call(method, {**params, "sessionId": earlier})
            except SessionFailed as failure:
                if failure.finding.outcome in (Outcome.LOGGED_OUT, Outcome.CRASHED):
                    raise
            else:
                self.id = earlier
                return True
        self.id = dig_text(await self._call("session/new", params), "sessionId")
        if not self.id or not self.id.isprintable():
            raise SessionFailed(Finding(Outcome.BROKEN, detail="session/new gave no usable id"))
        return False

    async def run(
        self,
        turn: Turn,
        text: str,
        permit: Permit = deny_all,
        on_change: Callable[[Action | None], None] = lambda action: None,
    ) -> Ending:
        """Prompt until the turn ends. `on_change` hears of each update, with what it led to."""
        try:
            async with anyio.create_task_group() as questions:
                self._prompting = _Prompting(turn, permit, on_change, questions)
                self._prompt(self._prompting, text)
                while turn.ending is None:
                    if self.gone:
                        self._act(turn.on_exit(self._farewell, time.monotonic()))
                        continue
                    await self._changed.wait(turn.deadline - time.monotonic())
                    self._act(turn.on_time(time.monotonic()))
                self._drop_questions()
        finally:
            if turn.ending is None:
                self._send(frames.cancel(self.id))
            self._prompting = None
        assert turn.ending is not None
        return turn.ending

    def cancel(self) -> None:
        """Stop the running turn, because whoever asked no longer wants it."""
        if self._prompting:
            self._act(self._prompting.turn.on_cancel(time.monotonic()))

    def recheck(self) -> None:
        """Have the running turn look at its clocks and budgets now."""
        self._changed.ring()

    async def read(self) -> None:
        try:
            await self._read_to_the_end()
        finally:
            self.gone = True
            self.on_gone()
            self._changed.ring()

    async def _read_to_the_end(self) -> None:
        while (batch := await self._agent.read()) is not None:
            for frame in batch:
                if isinstance(frame, Oversized):
                    if refusal := frame.refusal():
                        message, to_sender = refusal
                        (self._send if to_sender else self._take)(message)
                elif decoded := frames.decode(frame):
                    self._take(decoded)
        self._farewell = await self._agent.farewell()

    def _can(self, name: str) -> bool:
        return dig(self._capabilities, "sessionCapabilities", name) not in (None, False)

    def _send(self, message: Message) -> None:
        self._agent.stdin.write(frames.encode(message) + b"\n")

    async def _call(self, method: str, params: Message) -> object:
        request_id = next(self._ids)
        self._send(frames.request(request_id, method, params))
        while request_id not in self._responses:
            if self.gone:
                raise SessionFailed(Finding(Outcome.CRASHED, detail=self._farewell))
            await self._changed.wait()
        response = self._responses.pop(request_id)
        if response.get("error") is not None:
            raise SessionFailed(classify_error(response["error"]), self.quirks)
        return response.get("result")

    def _prompt(self, prompting: _Prompting, text: str) -> None:
        prompting.request_id = next(self._ids)
        self._send(frames.prompt(prompting.request_id, self.id, text))

    def _take(self, message: Message) -> None:
        method, prompting, now = message.get("method"), self._prompting, time.monotonic()
        if method == "session/update":
            if prompting and dig(message, "params", "sessionId") == self.id:
                update = dig(message, "params", "update")
                self._act(prompting.turn.on_update(update, now))
                if dig(update, "sessionUpdate") != "agent_message_chunk":
                    self._changed.ring()  # a tool call has opened or closed, so the clock differs
        elif method == "session/request_permission":
            self._take_question(message.get("id"), message.get("params"))
        elif method is not None:
            if "id" in message:
                self._send(frames.error(message["id"], frames.METHOD_NOT_FOUND, "Method not found"))
        elif prompting and message.get("id") == prompting.request_id:
            self._act(prompting.turn.on_response(message, now))
        elif not self.id and type(message.get("id")) is int:
            self._responses[message["id"]] = message
            self._changed.ring()

    def _take_question(self, request_id: object, params: object) -> None:
        prompting = self._prompting
        if prompting is None or prompting.turn.ending or prompting.turn.stopping:
            self._send(frames.permission(request_id, None))
            return
        turn, scope = prompting.turn, anyio.CancelScope()
        call = turn.on_question(dig(params, "toolCall"), time.monotonic())

        async def answer() -> None:
            allowed = None
            with scope:
                allowed = await prompting.permit(call)
            self._asking.remove(scope)
            turn.on_reply(time.monotonic(), denied_by_policy=not allowed)
            self._send(frames.permission(request_id, _option(params, allowed)))
            self._changed.ring()

        self._asking.append(scope)
        prompting.questions.start_soon(answer)

    def _drop_questions(self) -> None:
        for scope in self._asking:
            scope.cancel()

    def _act(self, action: Action | None) -> None:
        if (prompting := self._prompting) is None:
            return
        match action:
            case Reprompt(text):
                self._prompt(prompting, text)
            case Cancel():
                self._send(frames.cancel(self.id))
        if action:
            self._drop_questions()
            self._changed.ring()
        prompting.on_change(action)


def _option(params: object, allowed: bool | None) -> object | None:
    """Pick a permission option by its kind: ids and order differ between agents."""
    options = dig(params, "options")
    listed = options if isinstance(options, list) and allowed is not None else []
    by_kind = {dig_text(option, "kind"): dig(option, "optionId") for option in listed}
    verb = "allow" if allowed else "reject"
    return by_kind.get(f"{verb}_once", by_kind.get(f"{verb}_always"))


@asynccontextmanager
async def open_agent(launch: Launch) -> AsyncIterator[Session]:
    """Start an agent and read from it for the length of the block."""
    async with process.start(launch) as agent, anyio.create_task_group() as tasks:
        session = Session(agent)
        tasks.start_soon(session.read)
        try:
            yield session
        finally:
            tasks.cancel_scope.cancel()

"""The bridge's ACP client: one agent process, holding one session, running guarded turns."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio

from ..common import clock
from ..common.waiting import Bell
from . import forms, frames, process
from .connection import Connection
from .extensions import Signal, is_codex_unawaited_question
from .forms import Form, UnsupportedForm
from .frames import Message, dig, dig_list, dig_text
from .guards.classify import Finding, Outcome, classify_error
from .guards.turn import Action, Ending, Turn
from .guards.unprompted import BackgroundJobs, starts_work
from .guards.usage import Totals
from .login import unattended_method
from .observer import Observer
from .process import AgentProcess, Launch
from .quirks import Quirks, quirks_of
from .running import Ask, Handlers, RunningTurn, decline_all
from .running import Permit as Permit
from .running import deny_all as deny_all
from .settings import call_to_set, choices, choose, values_in

_HELLO = {
    "protocolVersion": frames.PROTOCOL_VERSION,
    # Without `notices`, Codex sends its warnings as if they were the answer.
    "clientCapabilities": {
        "fs": {"readTextFile": False, "writeTextFile": False},
        "terminal": False,
        "session": {"notices": {}},
        "elicitation": {"form": {}},
    },
    "clientInfo": {"name": "beekeep", "version": "1"},
}
_REPLAY_QUIET_S = 1.0
_COMMANDS_WAIT_S = 5.0

NOT_STARTED = Ending(Outcome.CRASHED, detail="its session was stopped before its prompt was sent")
"""The ending of a turn that was waiting behind another when that one was stopped."""


class SessionFailed(Exception):
    """The agent would not start a session. `finding` says why."""

    def __init__(self, finding: Finding, quirks: Quirks | None = None) -> None:
        super().__init__(finding.detail)
        self.finding = finding
        self.quirks = quirks or Quirks()


class Session:
    def __init__(self, agent: AgentProcess) -> None:
        self.id = ""
        self.quirks = Quirks()
        self.totals = Totals()
        self.version = ""
        self.can_steer = False
        self.current: dict[str, str] = {}
        """Its mode, model and the like, by ACP's category."""
        self.login_method: str | None = None
        self.uses_api_key = False
        self.background = BackgroundJobs()
        self.observer = Observer()
        self.on_gone: Callable[[], None] = lambda: None
        self.on_unprompted: Callable[[], None] = lambda: None
        """Called when work begins outside any turn. Unless it calls `follow`, that is ignored."""
        self.on_background_job: Callable[[], None] = lambda: None
        self._connection = Connection(agent)
        self._capabilities: object = None
        self._offered: Message = {}
        self._commands: set[str] = set()
        self._commands_known = anyio.Event()
        self._turns: list[RunningTurn] = []
        """The first is running. A prompt may wait behind work that nobody prompted."""
        self._was_prompted = False
        self._heard_at = 0.0
        self._is_working = False
        self._signalled = Bell()

    @property
    def gone(self) -> bool:
        return self._connection.gone

    @property
    def turn(self) -> Turn | None:
        """The one that the agent is working on."""
        return self._turns[0].turn if self._turns else None

    @property
    def takes_http_mcp(self) -> bool:
        return dig(self._capabilities, "mcpCapabilities", "http") is True

    @property
    def takes_images(self) -> bool:
        return dig(self._capabilities, "promptCapabilities", "image") is True

    @property
    def takes_system_prompt(self) -> bool:
        return self._can("systemPrompt")

    def choices(self, category: str) -> dict[str, str]:
        return choices(self._offered, category)

    async def has_command(self, name: str) -> bool:
        """Say whether it has a slash command. Agents list theirs soon after a session opens."""
        with anyio.move_on_after(_COMMANDS_WAIT_S):
            await self._commands_known.wait()
        self._commands_known.set()
        return name in self._commands

    async def initialize(self) -> None:
        result = await self._call("initialize", _HELLO)
        if (version := dig(result, "protocolVersion")) != frames.PROTOCOL_VERSION:
            detail = f"the agent speaks ACP version {version!r}, and beekeep speaks 1"
            raise SessionFailed(Finding(Outcome.BROKEN, detail=detail))
        self.quirks, self._capabilities = quirks_of(result), dig(result, "agentCapabilities")
        self.version = " ".join(dig_text(result, "agentInfo", key) for key in ("name", "version"))
        self.can_steer = dig(result, "_meta", "steering", "supported") is True
        self.login_method = unattended_method(result)

    async def log_in(self) -> bool:
        """Try the advertised method that needs no person. Return whether it worked."""
        with suppress(SessionFailed):
            if self.login_method:
                await self._call("authenticate", {"methodId": self.login_method})
                return True
        return False

    async def begin(
        self,
        cwd: Path,
        servers: Sequence[Message],
        system_prompt: str,
        earlier: str | None = None,
        writable: Sequence[Path] = (),
    ) -> bool:
        """Restore the session `earlier` and return True, or start a new one and return False."""
        params: Message = {"cwd": str(cwd), "mcpServers": list(servers)}
        if self.takes_system_prompt:
            content = [{"type": "text", "text": system_prompt}]
            params["systemPrompt"] = {"mode": "append", "content": content}
        if writable and self._can("additionalDirectories"):
            params["additionalDirectories"] = list(map(str, writable))
        if self.quirks.session_meta:
            params["_meta"] = self.quirks.session_meta
        restored = bool(earlier) and await self._restore({**params, "sessionId": earlier})
        if not restored:
            self._note_offer(await self._call("session/new", params))
        self.id = earlier if earlier and restored else dig_text(self._offered, "sessionId")
        if not self.id or not self.id.isprintable():
            raise SessionFailed(Finding(Outcome.BROKEN, detail="session/new gave no usable id"))
        for method, fixed in self.quirks.session_calls:
            # An error means that there was nothing to switch off.
            await self._connection.call(method, {"sessionId": self.id, **fixed})
        if restored:
            await self._end_own_work()
        return restored

    async def warm_up(self) -> None:
        """Call this only in a new session, before its first prompt."""
        if (name := self.quirks.warm_up_command) and await self.has_command(name):
            prompt = [{"type": "text", "text": f"/{name}"}]
            await self._connection.call("session/prompt", {"sessionId": self.id, "prompt": prompt})

    async def configure(self, settings: Mapping[str, str]) -> None:
        """Set the model, the mode and the like. To run on another would be a costly surprise."""
        for category, wanted in settings.items():
            try:
                method, params = call_to_set(self._offered, category, wanted)
            except ValueError as error:
                raise SessionFailed(Finding(Outcome.BROKEN, detail=str(error))) from None
            value = choose(self.choices(category), category, wanted)
            result = await self._call(method, {"sessionId": self.id, **params})
            self.current[category] = value
            self._note_offer(result)

    async def steer(self, text: str) -> bool:
        """Put a message into the running prompt. Return whether the agent took it in there."""
        # Left to itself, an agent that has just finished would start a turn of its own.
        meta = {"steering": {"idleBehavior": "promptRequired"}}
        params = {"sessionId": self.id, "prompt": [{"type": "text", "text": text}], "_meta": meta}
        turn = self.turn
        try:
            outcome = dig_text(await self._call("_session/steering", params), "outcome")
        except SessionFailed:
            return False
        if turn and outcome == "injected":
            self.observer.on_prompt(text, turn)
        return outcome == "injected"

    async def run(
        self,
        turn: Turn,
        text: str,
        permit: Permit = deny_all,
        on_change: Callable[[Action | None], None] = lambda action: None,
        images: Sequence[Message] = (),
        ask: Ask = decline_all,
    ) -> Ending:
        """Prompt until the turn ends. `on_change` hears of each update, with what it led to."""
        running, self._was_prompted = self.follow(turn, Handlers(permit, ask, on_change)), True
        running.hold(text, images)
        self._turns[0].start()
        return await running.run()

    def follow(self, turn: Turn, handlers: Handlers) -> RunningTurn:
        """Give a turn all that the agent sends, once any earlier turn has ended."""

        def on_end() -> None:
            was_running = self._turns[0] is running
            self._turns.remove(running)
            if was_running:
                self.background.on_turn_end(clock.now())
                self.observer.on_turn_end(turn)
            if was_running and self._turns:
                _start_after(turn, self._turns[0])

        running = RunningTurn(self._connection, self.id, turn, handlers, self.observer, on_end)
        self._turns.append(running)
        return running

    def cancel(self) -> None:
        """Stop all its turns, because whoever asked no longer wants them."""
        for running in reversed(list(self._turns)):
            running.stop(Ending(Outcome.CANCELLED))

    def stop_unprompted(self, ending: Ending) -> None:
        if self._turns and self._turns[0].turn.is_unprompted:
            self._turns[0].stop(ending)

    def kill(self) -> None:
        """End the process of an agent that will not stop."""
        self._connection.kill()

    def recheck(self) -> None:
        """Have the running turn look at its clocks and budgets now."""
        for running in self._turns:
            running.recheck()

    async def read(self) -> None:
        too_large = (
            f"sent a message of over {frames.MAX_FRAME_BYTES // 2**20} MB, which was skipped"
        )
        try:
            await self._connection.read(self._take, lambda: self._unsupported(too_large))
        finally:
            self.on_gone()
            self.recheck()

    async def _restore(self, params: Message) -> bool:
        if not self._can("resume") and dig(self._capabilities, "loadSession") is not True:
            return False
        method = "session/resume" if self._can("resume") else "session/load"
        try:
            self._note_offer(await self._call(method, params))
        except SessionFailed as failure:
            if failure.finding.outcome in (Outcome.LOGGED_OUT, Outcome.CRASHED):
                raise
            return False
        # Updates before the first prompt are ignored, so a replay must be over by then.
        if method == "session/load" and self.quirks.replays_late:
            self._heard_at = clock.monotonic()
            while (left := self._heard_at + _REPLAY_QUIET_S - clock.monotonic()) > 0:
                await clock.sleep(left)
        return True

    async def _end_own_work(self) -> None:
        """End what an agent takes up again by itself, if its last process was killed in it."""
        if request := self.quirks.ends_own_work:
            await self._connection.call(request[0], {"sessionId": self.id, **request[1]})
            if self._is_working:
                self._connection.send(frames.cancel(self.id))
            while self._is_working and not self.gone:
                await self._signalled.wait(_REPLAY_QUIET_S)

    def _note_offer(self, result: object) -> None:
        self._offered |= result if isinstance(result, dict) else {}
        self.current |= values_in(result)

    def _can(self, name: str) -> bool:
        return dig(self._capabilities, "sessionCapabilities", name) not in (None, False)

    async def _call(self, method: str, params: Message) -> object:
        if (response := await self._connection.call(method, params)) is None:
            raise SessionFailed(Finding(Outcome.CRASHED, detail=self._connection.farewell))
        if response.get("error") is not None:
            raise SessionFailed(classify_error(response["error"]), self.quirks)
        return response.get("result")

    def _take(self, message: Message) -> None:
        method, params = message.get("method"), message.get("params")
        is_ours = not self.id or dig(params, "sessionId") in (self.id, None)
        if is_ours and self._was_prompted:
            self.background.take(message, self.quirks)
            if self.background.are_pending and not self._turns:
                self.on_background_job()
            if not self._turns and starts_work(message, self.quirks):
                self.on_unprompted()
        running = self._turns[0] if self._turns else None
        if method is None:
            if running and running.request_id and message.get("id") == running.request_id:
                running.take_response(message)
        elif "id" in message:
            self._take_request(message["id"], method, params, running)
        elif method == "session/update" and is_ours:
            self._take_update(dig(params, "update"), running)
        elif method == "$/cancel_request" and running:
            running.withdraw(dig(params, "requestId"))
        elif method == "_auth/status_update":
            self.uses_api_key = dig(params, "authStatus", "kind") == "api_key"

    def _take_update(self, update: object, running: RunningTurn | None) -> None:
        self._heard_at = clock.monotonic()
        if not isinstance(update, dict):
            return
        if not self._was_prompted and (signal := self.quirks.signal(update)):
            self._is_working = signal is Signal.WORKING
            self._signalled.ring()
        match update.get("sessionUpdate"):
            case "available_commands_update":
                listed = dig_list(update, "availableCommands")
                self._commands = {dig_text(command, "name") for command in listed}
                self._commands_known.set()
            case "config_option_update" | "current_mode_update":
                self._note_offer(update)
        if running:
            running.take_update(update)
        if self._was_prompted:
            self.observer.on_update(update, running.turn if running else None)

    def _take_request(
        self, request_id: object, method: object, params: object, running: RunningTurn | None
    ) -> None:
        if method == "session/request_permission" and running:
            running.take_permission_request(request_id, params)
        elif method == "session/request_permission":
            self._connection.send(frames.permission(request_id, None))
        elif method == "elicitation/create":
            if running and (form := self._form_in(params)):
                running.take_form(request_id, form)
            else:
                self._connection.send(frames.result(request_id, {"action": "cancel"}))
        else:
            if method not in self.quirks.needless_requests:
                self._unsupported(f"asked for {method}, which beekeep does not offer")
            self._connection.send(
                frames.error(request_id, frames.METHOD_NOT_FOUND, "Method not found")
            )

    def _form_in(self, params: object) -> Form | None:
        if is_codex_unawaited_question(params):
            return None
        try:
            return forms.elicitation_form(params)
        except UnsupportedForm as problem:
            self._unsupported(f"asked {problem}")
            return None

    def _unsupported(self, what: str) -> None:
        self.observer.on_unsupported(what, self.turn)


def _start_after(ended: Turn, waiting: RunningTurn) -> None:
    turn, shared = waiting.turn, ended.overrun
    if shared and shared.scope == "person_day":  # the two turns may have different askers
        shared = None
    if ended.stopping:  # the process may be about to go
        waiting.stop(NOT_STARTED)
    elif spent := shared or turn.overrun:
        waiting.stop(Ending(Outcome.BUDGET, budget=spent))
    else:
        turn.before = turn.before.at_least(ended.tally)
        waiting.start()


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

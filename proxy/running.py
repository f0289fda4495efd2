"""Carries out one guarded turn on a live connection: its prompts, clocks and questions."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import anyio

from ..common import clock
from ..common.waiting import Bell
from . import forms, frames
from .connection import Connection
from .forms import Form
from .frames import Message, dig
from .guards.calls import ToolCall
from .guards.turn import Action, Cancel, Ending, Reprompt, Turn
from .observer import Observer

Permit = Callable[[ToolCall], Awaitable[bool]]
Ask = Callable[[Form], Awaitable[Message | None]]
"""Returns the values of the form's fields, or None if nobody gave them."""


class StopTurn(Exception):
    """Raised in place of an answer to a question, to stop the turn that asked."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


async def deny_all(call: ToolCall) -> bool:
    return False


async def decline_all(form: Form) -> Message | None:
    return None


@dataclass(frozen=True)
class Handlers:
    """Who decides for a turn, and who hears of its changes."""

    permit: Permit = deny_all
    ask: Ask = decline_all
    on_change: Callable[[Action | None], None] = lambda action: None


@dataclass(eq=False)
class _Question:
    request_id: object
    decide: Callable[[], Awaitable[Message]]
    """Returns the response."""
    if_dropped: Message
    about: ToolCall | Form
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    is_started: bool = False


class RunningTurn:
    """The session passes it the agent's messages. Whoever made it awaits `run`."""

    def __init__(
        self,
        connection: Connection,
        session_id: str,
        turn: Turn,
        handlers: Handlers,
        observer: Observer,
        on_end: Callable[[], None],
    ) -> None:
        self.turn = turn
        self.request_id: int | None = None
        self._connection = connection
        self._session_id = session_id
        self._handlers = handlers
        self._observer = observer
        self._on_end = on_end
        self._questions: list[_Question] = []
        self._changed = Bell()
        self._held: tuple[str, Sequence[Message]] | None = None

    def hold(self, text: str, images: Sequence[Message]) -> None:
        """Keep the first prompt, and the clocks still, until `start`."""
        self._held = (text, images)

    def start(self) -> None:
        if held := self._held:
            self._held = None
            self.turn.restart_clocks(clock.monotonic())
            self._prompt(held[0], *held[1])
            self._changed.ring()

    async def run(self) -> Ending:
        turn = self.turn
        try:
            async with anyio.create_task_group() as tasks:
                while turn.ending is None:
                    if self._connection.gone:
                        self._act(turn.on_exit(self._connection.farewell, clock.monotonic()))
                        continue
                    for question in self._questions:
                        if not question.is_started:
                            question.is_started = True
                            tasks.start_soon(self._answer, question)
                    wait = None if self._held else turn.deadline - clock.monotonic()
                    await self._changed.wait(wait)
                    if not self._held:
                        self._act(turn.on_time(clock.monotonic()))
        finally:
            if turn.ending is None:
                if not self._held:
                    self._cancel()
                self._on_end()
        assert turn.ending is not None
        return turn.ending

    def stop(self, ending: Ending) -> None:
        now = clock.monotonic()
        if self._held:  # the agent has not heard of it, so there is nothing to cancel
            self.turn.restart_clocks(now)
            self.turn.on_stop(ending, now)
            self._act(self.turn.on_exit("", now))
        else:
            self._act(self.turn.on_stop(ending, now))

    def recheck(self) -> None:
        self._changed.ring()

    def take_update(self, update: Message) -> None:
        self._act(self.turn.on_update(update, clock.monotonic()))
        if dig(update, "sessionUpdate") != "agent_message_chunk":
            self._changed.ring()  # a tool call has opened or closed, so the clock differs

    def take_response(self, response: Message) -> None:
        self._act(self.turn.on_response(response, clock.monotonic()))

    def take_permission_request(self, request_id: object, params: object) -> None:
        call = self.turn.on_question(dig(params, "toolCall"), clock.monotonic())

        async def decide() -> Message:
            answer = None
            if form := forms.choice_form(params, call):
                allowed = bool(answer := await self._handlers.ask(form))
            else:
                allowed = await self._handlers.permit(call)
            call.was_allowed = allowed
            option = forms.option_id(params, allowed=allowed, answer=answer)
            return frames.permission(request_id, option)

        self._add(_Question(request_id, decide, frames.permission(request_id, None), call))

    def take_form(self, request_id: object, form: Form) -> None:
        self.turn.on_form(clock.monotonic())

        async def decide() -> Message:
            answer = await self._handlers.ask(form)
            accepted = {"action": "accept", "content": answer}
            return frames.result(request_id, {"action": "decline"} if answer is None else accepted)

        cancelled = frames.result(request_id, {"action": "cancel"})
        self._add(_Question(request_id, decide, cancelled, form))

    def withdraw(self, request_id: object) -> None:
        """The agent no longer wants an answer to that request."""
        for question in list(self._questions):
            if question.request_id == request_id:
                self._close(question, question.if_dropped)

    def _add(self, question: _Question) -> None:
        self._questions.append(question)
        self._observer.on_question(question.about, self.turn)
        if self.turn.stopping:
            self._close(question, question.if_dropped)
        self._changed.ring()

    async def _answer(self, question: _Question) -> None:
        with question.scope:
            try:
                self._close(question, await question.decide())
            except StopTurn as stop:
                self.stop(stop.ending)

    def _close(self, question: _Question, response: Message) -> None:
        if question in self._questions:
            self._questions.remove(question)
            question.scope.cancel()
            denied = isinstance(question.about, ToolCall) and not question.about.was_allowed
            self.turn.on_reply(clock.monotonic(), denied_by_policy=denied)
            self._connection.send(response)
            values = dig(response, "result", "content")
            self._observer.on_answer(
                question.about, values if isinstance(values, dict) else None, self.turn
            )
            self._changed.ring()

    def _prompt(self, text: str, *images: Message) -> None:
        self.request_id = self._connection.next_id()
        self._connection.send(frames.prompt(self.request_id, self._session_id, text, *images))
        self._observer.on_prompt(text, self.turn)

    def _cancel(self) -> None:
        if request := self.turn.record.quirks.ends_own_work:
            method, params = request[0], {"sessionId": self._session_id, **request[1]}
            self._connection.send(frames.request(self._connection.next_id(), method, params))
        self._connection.send(frames.cancel(self._session_id))

    def _act(self, action: Action | None) -> None:
        if isinstance(action, Cancel):
            self._cancel()
        if action:
            for question in list(self._questions):
                self._close(question, question.if_dropped)
            self._changed.ring()
        if isinstance(action, Reprompt):
            self._prompt(action.text)
        self._handlers.on_change(action)
        if isinstance(action, Ending):
            self._on_end()

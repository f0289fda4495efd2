"""What an agent has said and done in a turn, folded from its stream of updates."""

from dataclasses import dataclass

from ..extensions import Signal
from ..frames import Message, dig
from ..quirks import Quirks
from .answer import AnswerText, text_of
from .calls import CHAT_SERVER as CHAT_SERVER
from .calls import KEPT_CHARS
from .calls import ToolCall as ToolCall

_CALLS_KEPT = 500
_FAILURE_CHUNKS_KEPT = 200


@dataclass(frozen=True)
class ChatAct:
    """A call that our own chat server carried out."""

    text: str
    calls_before: int
    """How many tool calls we had heard of. Its own may or may not be among them."""
    is_file: bool = False


class Record:
    """Its size is bounded, however much the agent streams."""

    def __init__(self, quirks: Quirks) -> None:
        self.quirks = quirks
        self.calls: dict[str, ToolCall] = {}
        """The latest ones."""
        self.call_count = 0
        self.finished: list[int] = []
        """The fingerprints of the latest finished calls, in order."""
        self.finished_count = 0
        self.did_work = False
        """It has used a tool other than the chat's."""
        self.open_calls: set[str] = set()
        self.sends: list[ChatAct] = []
        self.silence: ChatAct | None = None
        self.failure: list[str] | None = None
        """The text that followed an agent's signal that the turn had failed."""
        self.billed = False
        """This prompt has cost something, so the model did run."""
        self._answer = AnswerText(quirks)

    @property
    def messages(self) -> list[str]:
        """Return the messages that make up the answer, without the narration between calls."""
        return self._answer.messages

    @property
    def last_call(self) -> ToolCall | None:
        return next(reversed(self.calls.values()), None)

    def start_over(self) -> None:
        """Forget the text before another prompt. The tool calls still count."""
        self._answer, self.failure, self.billed = AnswerText(self.quirks), None, False
        self.open_calls.clear()

    def take(self, update: Message) -> None:
        match update.get("sessionUpdate"):
            case "agent_message_chunk":
                self.take_chunk(update)
            case "tool_call" | "tool_call_update":
                self.take_call(update)
            case "agent_thought_chunk" if dig(update, "_meta", "retry") is True:
                self._answer.drop_unfinished()  # the model's stream broke, and starts again
            case "session_info_update" if self.quirks.signals_failure(update):
                self.failure = self.failure or []
            case _ if self.quirks.signal(update) is Signal.IDLE:
                self._answer.close_answer()

    def take_call(self, update: Message) -> ToolCall:
        call_id = id_of(update)
        call = self.calls.get(call_id)
        if call and call.finished and update.get("sessionUpdate") == "tool_call":
            # Some providers number each model call's tools from zero.
            self.calls[f"{call_id}\0{self.call_count}"] = self.calls.pop(call_id)
            call = None
        is_new = call is None
        if call is None:
            call = self._add_call(call_id)
        was_finished = call.finished
        call.merge(update, self.quirks)
        self.did_work |= call.chat_tool is None
        # News of a call that we never saw open is of an earlier turn's, still running.
        if is_new and update.get("sessionUpdate") != "tool_call_update":
            self.open_calls.add(call_id)
            self._answer.add_call(call)
        if call.finished and not was_finished:
            self.open_calls.discard(call_id)
            self.finished.append(call.fingerprint)
            self.finished_count += 1
            del self.finished[: -20 * _CALLS_KEPT]
        return call

    def take_request(self, update: Message) -> ToolCall:
        """Take the call in a permission request, whose id may be that of one that has finished."""
        known = self.calls.get(id_of(update))
        is_another = known and known.finished and (known.chat_tool or update.get("rawInput"))
        return self.take_call({**update, "sessionUpdate": "tool_call"} if is_another else update)

    def was_last(self, act: ChatAct | None, tool: str) -> bool:
        """Say whether no other tool call followed this call to our chat server.

        The call and the agent's report of it reach us by different roads, in either order.
        """
        last = self.last_call
        if act is None or last is None or self.call_count <= act.calls_before:
            return act is not None
        is_its_report = last.chat_tool == tool or last.input == act.text[:KEPT_CHARS]
        return is_its_report and last.status != "failed"

    def _add_call(self, call_id: str) -> ToolCall:
        self.call_count += 1
        if len(self.calls) >= _CALLS_KEPT:
            self.open_calls.discard(self.calls.pop(next(iter(self.calls))).id)
        return self.calls.setdefault(call_id, ToolCall(call_id, number=self.call_count))

    def take_chunk(self, update: Message) -> None:
        text, message_id = text_of(update.get("content")), update.get("messageId")
        if self.failure is not None and message_id is None:
            if len(self.failure) < _FAILURE_CHUNKS_KEPT:
                self.failure.append(text[:KEPT_CHARS])
        elif self.quirks.addresses_user(update):
            self._answer.add_statement(text)
        elif message_id is not None or not self.quirks.asides.match(text):
            self._answer.add_chunk(text, message_id)


def id_of(call: Message) -> str:
    """Return the key of a call in `Record.calls`."""
    return str(call.get("toolCallId"))[:1000]

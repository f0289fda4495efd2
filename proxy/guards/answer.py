"""Picks a turn's answer out of all the text that the agent streams."""

from collections import deque
from dataclasses import dataclass, field
from io import StringIO

from ...common.text import fenced, one_line, repeated_share, well_formed
from ..frames import dig, dig_text
from ..quirks import Quirks
from .calls import ToolCall

SILENCE = "NO_REPLY"
SHORT_CHARS = 80

MAX_ANSWER_CHARS = 1_000_000
_MESSAGE_CHARS = (
    100  # what each message counts for besides its text, so that their number is bounded
)
_CUT = f"*(Cut at {MAX_ANSWER_CHARS:,} characters.)*"

_FINDING_CHARS = 400
_TIDYING_CALLS = 3
_PASSAGES_KEPT = 8
_REPEATS = 0.7


@dataclass
class _Passage:
    """The messages between two tool calls, and what the calls after them were."""

    chunks: list[tuple[object, StringIO]] = field(default_factory=list)
    size: int = 0
    is_cut: bool = False
    calls: int = 0
    work_calls: int = 0
    was_sent: bool = False

    @property
    def messages(self) -> list[str]:
        texts = (well_formed(text.getvalue()).strip() for _, text in self.chunks)
        return [text for text in texts if text] + [_CUT] * self.is_cut


class AnswerText:
    """The answer is the text after the last tool call. Text before a call is narration, unless

    - only housekeeping followed it, such as saving a note, or
    - it is a long finding, and a few calls and a short last word followed it.
    """

    def __init__(self, quirks: Quirks) -> None:
        self._quirks = quirks
        self._certain = _Passage()
        self._passages = deque([_Passage()], maxlen=_PASSAGES_KEPT)

    @property
    def messages(self) -> list[str]:
        return [*self._certain.messages, *self._latest_answer()]

    def add_chunk(self, text: str, message_id: object) -> None:
        if not text:
            return
        if (passage := self._passages[-1]).calls:
            self._passages.append(passage := _Passage())
        # goose appends its own remarks to the model's message, each as one chunk.
        apart = self._quirks.fillers.match(text) or self._quirks.errors.match(text)
        _append(passage, text, object() if apart else message_id)

    def add_statement(self, text: str) -> None:
        """Keep a whole message, whatever follows it."""
        _append(self._certain, text, object())

    def add_call(self, call: ToolCall) -> None:
        passage = self._passages[-1]
        passage.calls += 1
        passage.work_calls += not call.is_housekeeping
        passage.was_sent |= call.chat_tool in ("send_message", "stay_silent", "hand_off")

    def close_answer(self) -> None:
        """The model has finished. If it runs again within this turn, it adds to what it said."""
        for message in self._latest_answer():
            self.add_statement(message)
        self._passages = deque([_Passage()], maxlen=_PASSAGES_KEPT)

    def drop_unfinished(self) -> None:
        if not self._passages[-1].calls:
            self._passages[-1] = _Passage()

    def _latest_answer(self) -> list[str]:
        earlier = list(self._passages)
        answer = [] if earlier[-1].calls else earlier.pop().messages
        closing = "\n\n".join(text for text in answer if not self._quirks.fillers.match(text))
        if closing.strip("*_`\"'. ") == SILENCE:
            return answer
        is_last_word, work_calls = 0 < len(closing) <= SHORT_CHARS, 0
        for passage in reversed(earlier):
            work_calls += passage.work_calls
            if passage.was_sent or work_calls > (_TIDYING_CALLS if is_last_word else 0):
                break
            text = "\n\n".join(messages := passage.messages)
            least = _FINDING_CHARS if work_calls else 1 if is_last_word else SHORT_CHARS + 1
            if len(text) >= least and repeated_share(text, closing) < _REPEATS:
                answer = [*messages, *answer]
        return answer


def _append(passage: _Passage, text: str, message_id: object) -> None:
    if passage.is_cut:
        return
    if not passage.chunks or passage.chunks[-1][0] != message_id:
        passage.size += _MESSAGE_CHARS * bool(passage.chunks)
        passage.chunks.append((message_id, StringIO()))
    if len(text) > (room := MAX_ANSWER_CHARS - passage.size):
        text, passage.is_cut = text[: max(0, room)], True
    passage.size += passage.chunks[-1][1].write(text)


def text_of(block: object) -> str:
    """Return a content block as text. A file is only named here: the bridge sends it apart."""
    match dig_text(block, "type"):
        case "text" | "":
            return dig_text(block, "text")
        case "resource_link":
            name, uri = (one_line(dig_text(block, key), 1000) for key in ("name", "uri"))
            return f"\n\n📎 {name}: {uri}\n\n"
        case "resource" if text := dig_text(block, "resource", "text"):
            return (
                f"\n\n📎 {one_line(dig_text(block, 'resource', 'uri'), 1000)}\n{fenced(text)}\n\n"
            )
    return f"\n\n📎 {name_of(block)}\n\n"


def name_of(block: object) -> str:
    """Return the file name of a block, or make one up from its type, such as `image.png`."""
    uri = dig_text(block, "uri") or dig_text(block, "resource", "uri")
    media_type = dig_text(block, "mimeType") or dig_text(block, "resource", "mimeType")
    made_up = ".".join(filter(None, (str(dig(block, "type")), media_type.partition("/")[2])))
    return one_line(dig_text(block, "name") or uri.rpartition("/")[2] or made_up, 200)

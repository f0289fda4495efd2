"""Merges a turn's activity into numbered entries, and keeps their total size within a cap. Pure.

Entries are only ever added, so a reader can follow them. A call that lasts gets several. Once the
turn is past the cap, the oldest entries of its second half give way to new ones, and the gap in the
numbers shows how many.
"""

import json
from collections import deque
from dataclasses import replace

from ..common.text import without_middle
from ..ledger.transcripts import Entry
from .activity import KINDS, MAX_CHARS, Activity, File, Plan, Text, Thought, ToolUse

MAX_TURN_CHARS = 1_000_000

_ROW_CHARS = 50  # what an entry counts for besides its fields
_CLASSES = {kind: class_ for class_, kind in KINDS.items()}


def item_of(entry: Entry) -> Activity:
    return _CLASSES[entry.kind](**json.loads(entry.body))


def _body_of(item: Activity) -> str:
    fields = {"name": item.name, "uri": item.uri} if isinstance(item, File) else vars(item)
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


class RecentActivity:
    """The items since the last `take`, with those of one call or one text merged."""

    def __init__(self) -> None:
        self._items: list[tuple[float, Activity]] = []
        self._place_of_call: dict[int, int] = {}
        self._plan: Plan | None = None

    def __len__(self) -> int:
        return len(self._items)

    def add(self, item: Activity, now: float) -> None:
        match item, self._items[-1][1] if self._items else None:
            case ToolUse() as call, _ if call.number in self._place_of_call:
                self._merge_call(call)
            case (Text() | Thought()) as more, (Text() | Thought()) as last if (
                type(more) is type(last) and len(last.text) < MAX_CHARS
            ):
                self._items[-1] = (self._items[-1][0], replace(last, text=last.text + more.text))
            case _ if type(item) in KINDS and item != self._plan:
                self._plan = item if isinstance(item, Plan) else self._plan
                if isinstance(item, ToolUse):
                    self._place_of_call[item.number] = len(self._items)
                self._items.append((now, item))

    def take(self) -> list[tuple[float, Activity]]:
        items, self._items, self._place_of_call = self._items, [], {}
        return items

    def _merge_call(self, call: ToolUse) -> None:
        at, earlier = self._items[place := self._place_of_call[call.number]]
        assert isinstance(earlier, ToolUse)
        output = without_middle(earlier.output + call.output, 2 * MAX_CHARS)
        self._items[place] = (at, replace(call, diff=call.diff or earlier.diff, output=output))


class CappedEntries:
    """Numbers a turn's entries, and holds those that have yet to be stored."""

    def __init__(self) -> None:
        self.unstored: dict[int, Entry] = {}
        self._count = 0
        self._start_chars = self._start_count = 0
        self._end_sizes = deque[int]()
        self._end_chars = 0

    @property
    def dropped(self) -> range:
        """Return the numbers of the entries that have given way."""
        return range(self._start_count + 1, self._count - len(self._end_sizes) + 1)

    def add(self, item: Activity, at: float) -> None:
        self._count += 1
        entry = self.unstored[self._count] = Entry(
            self._count, at, KINDS[type(item)], _body_of(item)
        )
        size, half = len(entry.body) + _ROW_CHARS, MAX_TURN_CHARS // 2
        if not self._end_sizes and self._start_chars + size <= half:
            self._start_count, self._start_chars = self._count, self._start_chars + size
            return
        self._end_sizes.append(size)
        self._end_chars += size
        while self._end_chars > half and len(self._end_sizes) > 1:
            self.unstored.pop(self.dropped.stop, None)
            self._end_chars -= self._end_sizes.popleft()

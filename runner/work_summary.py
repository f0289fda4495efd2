"""Sums up a turn from its activity: what it is doing now, and what it has done. Pure."""

from collections import deque
from collections.abc import Sequence

from .activity import Activity, Plan, ToolUse

_REMEMBERED = 500
_FAILURES_KEPT = 3


class WorkSummary:
    """Its size is bounded, however long the turn is."""

    def __init__(self) -> None:
        self.plan: Sequence[tuple[str, str]] = ()
        self.commands = self.failed_commands = self.denied_calls = 0
        self.last_failures = deque[ToolUse](maxlen=_FAILURES_KEPT)
        self.last_command: ToolUse | None = None
        """The latest one that has finished."""
        self.edited: dict[str, None] = {}
        """The paths that the agent's edit tools changed, in order."""
        self._open: dict[int, ToolUse] = {}
        self._counted = deque[int](maxlen=_REMEMBERED)

    @property
    def current_call(self) -> ToolUse | None:
        return next(reversed(self._open.values()), None)

    @property
    def unfinished_commands(self) -> list[ToolUse]:
        """Return those that began, and whose end the agent has not reported."""
        return [call for call in self._open.values() if call.command and call.outcome == "started"]

    def add(self, item: Activity) -> None:
        if isinstance(item, Plan):
            self.plan = item.entries
        elif isinstance(item, ToolUse) and item.outcome in ("started", "asking"):
            if len(self._open) >= _REMEMBERED:
                del self._open[next(iter(self._open))]
            self._open[item.number] = item
        elif isinstance(item, ToolUse) and item.number not in self._counted:
            self._open.pop(item.number, None)
            self._counted.appendleft(item.number)
            self._count(item)

    def _count(self, call: ToolUse) -> None:
        if call.outcome == "denied":
            self.denied_calls += bool(call.rule or call.person)
        elif call.command:
            self.commands += 1
            self.last_command = call
            if call.outcome == "failed":
                self.failed_commands += 1
                self.last_failures.append(call)
        elif call.is_edit and call.outcome == "ok" and len(self.edited) < _REMEMBERED:
            self.edited |= dict.fromkeys(call.paths)

"""Records one turn in the ledger: its transcript, and its calls for the audit trail.

A turn that is over within a second is stored by the commit that ends it, and costs no other.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ..common import clock
from ..common.text import one_line
from ..common.waiting import Bell
from ..ledger import audit, transcripts
from ..ledger.audit import Action
from ..ledger.database import Ledger
from ..ledger.transcripts import Entry
from ..proxy.guards.calls import CHAT_SERVER
from .activity import Activity, File, ToolUse
from .charging import Charge
from .transcript import CappedEntries, RecentActivity
from .work_summary import WorkSummary

STORE_EVERY_S = 1.0
MAX_FILES = 10

_MOST_RECENT = 100
_MOST_UNSTORED = 300
_FOR_THE_LEDGER_S = 0.02
_LAST_WRITE_S = 2
_ONLY_LOOKS = ("read", "search", "think")


@dataclass(frozen=True)
class Recording:
    """What has been recorded of a turn and not yet stored. Storing it twice does no harm."""

    turn: int
    subjects: Sequence[str]
    entries: Sequence[Entry]
    dropped: range
    actions: Sequence[Action]

    def store(self, db: Connection) -> None:
        transcripts.add(db, self.turn, self.subjects, self.entries, self.dropped)
        audit.record(db, self.actions)


class Recorder:
    """Give `take` to the activity stream, run `keep_storing`, and at the end store `unstored`."""

    def __init__(self) -> None:
        self.summary = WorkSummary()
        self.files: list[File] = []
        """The files among what the agent said. One more than `MAX_FILES` is kept, as a sign."""
        self.on_item: Callable[[Activity], None] = lambda item: None
        """Hears of each item after merging, at most a second late."""
        self._recent = RecentActivity()
        self._entries = CappedEntries()
        self._calls: dict[int, tuple[float, ToolUse]] = {}
        """The calls that the audit trail lacks in their present state."""
        self._has_many = Bell()
        self._is_stopped = False

    def take(self, item: Activity) -> None:
        self._recent.add(item, clock.now())
        if isinstance(item, File) and item.is_for_people and item not in self.files:
            self.files = [*self.files, item][: MAX_FILES + 1]
        if len(self._recent) >= _MOST_RECENT:
            self.catch_up()
            if len(self._calls) >= _MOST_UNSTORED:
                self._has_many.ring()
                # A flood keeps the event loop so busy that the ledger's thread seldom gets the GIL.
                time.sleep(_FOR_THE_LEDGER_S)

    def catch_up(self) -> None:
        """Bring the summary and the entries up to the present."""
        for at, item in self._recent.take():
            self._entries.add(item, at)
            self.summary.add(item)
            if isinstance(item, ToolUse) and _is_audited(item):
                self._calls[item.number] = (at, replace(item, diff="", output=""))
            self.on_item(item)

    async def keep_storing(
        self, ledger: Ledger, charge: Charge, subjects: Sequence[str]
    ) -> NoReturn:
        """`subjects` are the ids of what the turn works on: requests, a task or a review."""
        try:
            while True:
                await self._has_many.wait(STORE_EVERY_S)
                await self._store(ledger, charge, subjects)
        finally:
            if not self._is_stopped:  # the process is stopping in the middle of the turn
                with anyio.move_on_after(_LAST_WRITE_S, shield=True):
                    await self._store(ledger, charge, subjects)

    def stop(self) -> None:
        """Call this before cancelling `keep_storing`, if the caller will store the rest."""
        self._is_stopped = True

    def unstored(self, charge: Charge, subjects: Sequence[str]) -> Recording:
        self.catch_up()
        actions = list(_actions(charge, subjects[-1] if subjects else "", self._calls.values()))
        entries = list(self._entries.unstored.values())
        return Recording(charge.turn, subjects, entries, self._entries.dropped, actions)

    async def _store(self, ledger: Ledger, charge: Charge, subjects: Sequence[str]) -> None:
        recording, calls = self.unstored(charge, subjects), dict(self._calls)
        if recording.entries or recording.actions:
            await ledger.write(recording.store)
        for entry in recording.entries:
            self._entries.unstored.pop(entry.number, None)
        self._calls = {n: call for n, call in self._calls.items() if calls.get(n) is not call}


def _is_audited(call: ToolUse) -> bool:
    """Leave out the chat tools, and reading that needed no permission."""
    was_asked = call.allowed is not None or call.outcome == "asking"
    is_chat = call.tool.startswith(f"{CHAT_SERVER}/")
    return not is_chat and (was_asked or call.kind not in _ONLY_LOOKS)


def _actions(
    charge: Charge, subject: str, calls: Iterable[tuple[float, ToolUse]]
) -> Iterable[Action]:
    payer = charge.payer
    for at, call in calls:
        named = ", ".join(call.paths) or f"{call.what} {one_line(call.input, 200)}".strip()
        yield Action(
            # A turn's id can be used again once the turn is pruned, which is before this row is.
            id=f"{charge.turn}/{charge.started_at:.3f}/{call.number:07}",
            at=at,
            agent=payer.agent.name,
            asker=payer.asker_name,
            asker_key=payer.asker,
            thread=payer.thread.key,
            subject=subject,
            action="command" if call.command else call.kind if call.paths else "tool",
            detail=call.command or named,
            outcome=f"exit {call.exit_code}" if call.exit_code else call.outcome,
            rule=call.rule,
            person=call.person,
        )

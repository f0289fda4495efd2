"""Work that one agent has passed to another, and waits to hear of.

open ──the taker signs its return──▶ returning ──the giver sees it──▶ closed
"""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Select, bindparam, select, update

from ..chat.marks import Return
from ..common import clock, steady_clock
from ..common.units import DAY
from ..relay.events import Event
from .prepared import fetch
from .rows import first, insert_new
from .schema import handoffs
from .wakeups import Topic, announce

State = Literal["open", "returning", "closed"]

_LOOK_AGAIN_S = 5
_UNCLOSED = (handoffs.c.state == "open") | (handoffs.c.state == "returning")
_ALL = select(handoffs).where(_UNCLOSED).order_by(handoffs.c.made_at)
_AROUND = _ALL.where(
    (handoffs.c.thread == bindparam("thread")) | (handoffs.c.home == bindparam("thread"))
)
_ONE = _ALL.filter_by(event_id=bindparam("event"), taker=bindparam("taker"))
_GIVEN = _ALL.filter_by(giver=bindparam("giver"))
_DUE = _ALL.where(handoffs.c.due_at <= bindparam("now"))


@dataclass(frozen=True)
class HandOff:
    event: Event
    taker: str
    thread: str
    home: str
    """Where the giver waits: `thread`, unless the hand-off opened a linked one."""
    origin: str
    made_at: float
    due_at: float
    state: State = "open"

    @property
    def giver(self) -> str:
        return self.event.pubkey

    @property
    def ending(self) -> Return:
        return Return(self.event.id, self.giver, self.taker)


def add(db: Connection, handoff: HandOff) -> None:
    """Giver and taker both record it as they see it, so it is there whichever ledger they use."""
    event = handoff.event
    row = {**vars(handoff), "event": event.to_json(), "event_id": event.id, "giver": event.pubkey}
    insert_new(db, handoffs, row)
    announce(db, Topic.HANDOFFS, handoff.giver)


def unclosed(db: Connection) -> list[HandOff]:
    return _read(db, _ALL)


def around(db: Connection, thread: str) -> list[HandOff]:
    return _read(db, _AROUND, thread=thread)


def overdue(db: Connection, now: float) -> list[HandOff]:
    """A return that is signed gets a day more, in case the relay never takes it."""
    due = _read(db, _DUE, now=now)
    return [each for each in due if each.state == "open" or each.due_at <= now - DAY]


def next_due(db: Connection, giver: str) -> float | None:
    """Return when the first of an agent's hand-offs becomes overdue, by the wall clock.

    While that clock may be fast, no time has come that `overdue` could accept: look again soon.
    """
    rows = fetch(db, _GIVEN, {"giver": giver})
    due = min((row.due_at + (0 if row.state == "open" else DAY) for row in rows), default=None)
    if due is not None and steady_clock.earliest() < due <= clock.now():
        return clock.now() + _LOOK_AGAIN_S
    return due


def find(db: Connection, ending: Return) -> HandOff | None:
    return next(iter(_read(db, _ONE, event=ending.event, taker=ending.taker)), None)


def is_closed(db: Connection, ending: Return) -> bool:
    row = first(db, handoffs, event_id=ending.event, taker=ending.taker)
    return row is not None and row.state != "open"


def move(db: Connection, ending: Return, state: State) -> None:
    one = update(handoffs).filter_by(event_id=ending.event, taker=ending.taker)
    db.execute(one.where(_UNCLOSED).values(state=state))


def drop_chain(db: Connection, origin: str) -> None:
    """Wake nobody for a chain that a loop guard has stopped."""
    db.execute(update(handoffs).where(_UNCLOSED).filter_by(origin=origin).values(state="closed"))


def _read(db: Connection, query: Select[Any], **values: object) -> list[HandOff]:
    rows = fetch(db, query, values)
    return [
        HandOff(
            Event.from_stored(row.event),
            *(row.taker, row.thread, row.home, row.origin, row.made_at, row.due_at, row.state),
        )
        for row in rows
    ]

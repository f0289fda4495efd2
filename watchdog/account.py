"""The bridge's own account of itself, read from the ledger."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from ..chat.addressing import Verdict
from ..chat.threads import Thread
from ..common import budgets
from ..common.budgets import Tally
from ..common.spend import Spend
from ..ledger import agents, grants, pauses, sightings, turns
from ..ledger.agents import Standing
from ..ledger.pauses import Pause
from ..ledger.requests import State
from ..ledger.schema import outbox, requests
from ..ledger.schema import turns as turns_table
from ..relay.events import Event
from ..roster.loading import Agent
from .case import Owed

_RECENT_TURNS = 100


@dataclass(frozen=True)
class Entry:
    state: State
    over_budget: bool = False
    turn_alive_at: float = 0.0
    closing_event: str | None = None


@dataclass(frozen=True)
class Account:
    """The empty one stands for a ledger that cannot be read, and excuses nothing."""

    standing: Standing | None = None
    pause: Pause | None = None
    entries: Mapping[str, Entry] = field(default_factory=dict)
    working_at: float = 0.0
    """When a running turn last checked in."""
    moved_at: float = 0.0
    """When a turn last ended or a post was last delivered."""
    verdicts: Mapping[str, Verdict | None] = field(default_factory=dict)
    unit_stopped: bool | None = None

    def disowns(self, owed: Owed) -> bool:
        """The bridge judges once, by the roster of the time, and knows more of a thread than we."""
        verdict = self.verdicts.get(owed.id)
        is_guess = owed.is_inferred and verdict is not None and not verdict.is_request
        return is_guess or verdict is Verdict.AUTHOR_NOT_ALLOWED


def read_account(
    db: Connection, agent: Agent, pubkey: str, ids: Collection[str], now: float
) -> Account:
    limits, turn = agent.limits, turns_table.c
    # A turn that has outlived all its own clocks shows a bridge that is wrong about itself.
    in_time = turn.started_at >= now - limits.turn_timeout - 2 * limits.start_timeout
    alive = select(turn.id, turn.alive_at).where(
        turn.agent == pubkey, turn.ended_at.is_(None), in_time
    )
    alive_at: dict[int, float] = {row.id: row.alive_at for row in db.execute(alive)}
    entries, today = {}, turns.spent_by(db, pubkey, now) if ids else Spend()
    for request_id in ids:
        query = select(requests, outbox.c.event.label("closing"))
        query = query.outerjoin(outbox, outbox.c.seq == requests.c.closing_post)
        if row := db.execute(
            query.where(requests.c.agent == pubkey, requests.c.event_id == request_id)
        ).first():
            thread = Thread.from_key(row.thread)
            tally = Tally(turns.spent_in(db, thread, now), today)
            granted = grants.limits_with(db, limits, pubkey, thread, now)
            entries[request_id] = Entry(
                State(row.state),
                over_budget=budgets.exhausted(granted, tally) is not None,
                turn_alive_at=alive_at.get(row.turn, 0.0),
                closing_event=Event.from_stored(row.closing).id if row.closing else None,
            )
    ended = select(turn.ended_at).filter_by(agent=pubkey).order_by(turn.started_at.desc())
    posted = select(outbox.c.settled_at).filter_by(agent=pubkey, state="delivered")
    moves = [
        *db.scalars(ended.limit(_RECENT_TURNS)),
        db.scalar(posted.order_by(outbox.c.seq.desc()).limit(1)),
    ]
    return Account(
        agents.standing(db, pubkey),
        pauses.choose(db, agent, pubkey, now).pause,
        entries,
        working_at=max(alive_at.values(), default=0.0),
        moved_at=max(filter(None, moves), default=0.0),
        verdicts={id_: sightings.verdict_on(db, pubkey, id_) for id_ in ids},
    )

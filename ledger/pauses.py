"""Why agents take no turns: an owner said so, or a model account is out of quota or logged out.

All agents on one account wait together.
"""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, update

from ..roster.loading import Agent
from .rows import find, first, upsert
from .schema import pauses
from .wakeups import Topic, announce

BY_OWNER = "paused"
_NEVER = 1e12


@dataclass(frozen=True)
class Pause:
    account: str
    reason: str
    advice: str
    since: float
    until: float
    """When one turn may try again."""
    tries: int


class Choice(NamedTuple):
    agent: Agent
    """The agent itself, or its fallback."""
    pause: Pause | None


def current(db: Connection, account: str) -> Pause | None:
    row = first(db, pauses, account=account)
    return Pause(**row._asdict()) if row else None


def choose(db: Connection, agent: Agent, pubkey: str, now: float) -> Choice:
    """Say what the agent's next turn would run on, and what holds it up."""
    accounts = [_own(pubkey), agent.account, agent.fallback.account if agent.fallback else ""]
    found = {row.account: Pause(**row._asdict()) for row in find(db, pauses)}
    by_owner, own, second = map(found.get, accounts)
    is_spent = own is not None and own.reason == "out_of_quota" and now < own.until
    if not by_owner and is_spent and agent.fallback and (second is None or now >= second.until):
        return Choice(agent.fallback, second)
    return Choice(agent, by_owner or own)


def put(db: Connection, pause: Pause) -> None:
    values = asdict(pause)
    upsert(db, pauses, {"account": values.pop("account")}, **values)
    announce(db, Topic.PAUSES)


def lift(db: Connection, account: str, worked_since: float) -> None:
    """A turn that began before the pause proves nothing about the account now."""
    if (pause := current(db, account)) and pause.since <= worked_since:
        db.execute(delete(pauses).filter_by(account=account))
        announce(db, Topic.PAUSES)


def pause_agent(db: Connection, pubkey: str, by: str, now: float) -> None:
    put(db, Pause(_own(pubkey), BY_OWNER, by, now, _NEVER, 0))


def lift_owners_pause(db: Connection, pubkey: str, given_by: float) -> None:
    """A pause that was given after that time stays."""
    lift(db, _own(pubkey), given_by)


def resume_agent(db: Connection, agent: Agent, pubkey: str, now: float) -> None:
    """Also have its account tried again at once."""
    lift_owners_pause(db, pubkey, _NEVER)
    db.execute(update(pauses).filter_by(account=agent.account).values(until=now))
    announce(db, Topic.PAUSES)


def _own(pubkey: str) -> str:
    return f"@{pubkey}"  # no account's name holds an @

"""The models that each agent offers, and the one that an owner has chosen for a thread."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete

from .rows import first, upsert
from .schema import offered_models, thread_models

USUAL = ""
"""As a thread's choice: an earlier one was taken back, and its session may still remember that."""


class Offer(NamedTuple):
    choices: dict[str, str]
    """Each model's name, by its id."""
    usual: str


def offer(db: Connection, agent: str) -> Offer | None:
    row = first(db, offered_models, agent=agent)
    return Offer(json.loads(row.choices), row.usual) if row else None


def save_offer(db: Connection, agent: str, offered: Offer) -> None:
    choices = json.dumps(offered.choices)
    upsert(db, offered_models, {"agent": agent}, choices=choices, usual=offered.usual)


def wanted(db: Connection, agent: str, thread: str) -> str | None:
    """Return the model to set in a thread's session, if an owner has ever chosen one there."""
    if (row := first(db, thread_models, agent=agent, thread=thread)) is None:
        return None
    offered = offer(db, agent)
    return str(row.model) or (offered and offered.usual)


def forget(db: Connection, agent: str, thread: str) -> None:
    db.execute(delete(thread_models).filter_by(agent=agent, thread=thread))


def choose(db: Connection, agent: str, thread: str, model: str, now: float) -> None:
    upsert(db, thread_models, {"agent": agent, "thread": thread}, model=model, set_at=now)

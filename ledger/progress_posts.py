"""The progress posts of running turns, so that each ends as a summary even after a crash."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from ..relay.events import Event
from .outbox import PostState
from .rows import insert_new
from .schema import outbox, progress_posts


class Unfinished(NamedTuple):
    turn: int
    thread: str
    event: Event
    """Until it is delivered, its id may yet change."""
    state: PostState


def add(db: Connection, agent: str, turn: int, post: int) -> None:
    insert_new(db, progress_posts, {"turn": turn, "agent": agent, "post": post})


def of_agent(db: Connection, agent: str) -> list[Unfinished]:
    query = select(progress_posts.c.turn, outbox.c.thread, outbox.c.event, outbox.c.state)
    query = query.join(outbox, outbox.c.seq == progress_posts.c.post)
    rows = db.execute(query.where(progress_posts.c.agent == agent))
    return [Unfinished(r.turn, r.thread, Event.from_stored(r.event), r.state) for r in rows]


def of_turn(db: Connection, agent: str, turn: int) -> Unfinished | None:
    return next((each for each in of_agent(db, agent) if each.turn == turn), None)


def remove(db: Connection, turn: int) -> None:
    db.execute(delete(progress_posts).filter_by(turn=turn))

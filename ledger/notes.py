"""What an agent keeps between threads."""

from sqlalchemy import Connection, delete

from .rows import find, upsert
from .schema import notes

MAX_CHARS = 8000
"""Of all an agent's notes together, which are in each of its briefings."""


def load(db: Connection, agent: str) -> dict[str, str]:
    return dict(sorted((row.name, row.text) for row in find(db, notes, agent=agent)))


def save(db: Connection, agent: str, name: str, text: str) -> bool:
    """An empty text deletes the note. Return False if there is no room."""
    if not text:
        db.execute(delete(notes).filter_by(agent=agent, name=name))
    elif sum(len(key + each) for key, each in {**load(db, agent), name: text}.items()) > MAX_CHARS:
        return False
    else:
        upsert(db, notes, {"agent": agent, "name": name}, text=text)
    return True

"""`beekeep stop`, `pause`, `resume`, `reset`, `shutdown` and `continue`."""

import getpass
from pathlib import Path

import anyio
from sqlalchemy import Connection

from ..app.post_and_wait import Message
from ..bridge.control.issue_orders import ControlCommand, OrderVerb, give
from ..chat.threads import Thread
from ..common import clock
from ..common.errors import OperatorError
from ..ledger import reports
from ..ledger.database import Ledger
from . import say
from .common import load_roster
from .why import find_message


def give_order(
    roster_path: Path | None, verb: OrderVerb, names: list[str], thread: str | None
) -> None:
    roster = load_roster(roster_path)

    def write(db: Connection) -> str:
        now = clock.now()
        key = _thread_of(db, thread)[1].key if thread else None
        command = ControlCommand(verb, roster.select(names), getpass.getuser(), now, key)
        return give(db, roster, command, now)

    async def main() -> str:
        async with Ledger.open(roster) as ledger:
            return await ledger.write(write)

    print(anyio.run(main))


def post_continue(
    roster_path: Path | None, names: list[str], thread: str, person: str | None
) -> int:
    """Post `!continue` in the thread. Unlike the other commands, it is a request for a turn."""
    roster = load_roster(roster_path)

    async def find() -> tuple[str, Thread]:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(_thread_of, thread)

    event_id, found = anyio.run(find)
    text = " ".join([*(f"@{agent.name}" for agent in roster.select(names) if names), "!continue"])
    return say.run(roster_path, Message(found.channel, text, event_id, person), 0, as_json=False)


def _thread_of(db: Connection, id_prefix: str) -> tuple[str, Thread]:
    event_id = find_message(db, id_prefix)
    for story in reports.stories(db, event_id):
        if story.thread:
            return event_id, Thread.from_key(story.thread)
    raise OperatorError("That event is in no thread", remedy="Give the id of a message")

"""`beekeep why`."""

import re
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import anyio
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..ledger import reports
from ..ledger.database import Ledger
from ..ledger.reports import Story
from ..relay.keys import parse_event_id
from .common import load_roster, print_json, printable


def find_message(db: Connection, id_or_prefix: str) -> str:
    """Return the full id of the one message that the user's id, or prefix of one, matches."""
    prefix = parse_event_id(id_or_prefix) or id_or_prefix.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{8,64}", prefix):
        remedy = "Give its note1… or nevent1… form, or at least its first 8 hex digits"
        raise OperatorError("That is not an event id", remedy=remedy)
    ids = reports.ids_starting(db, prefix)
    if len(ids) > 1:
        raise OperatorError(f"Several ids start with {prefix}", remedy="Give more digits")
    if not ids:
        raise OperatorError(
            f"No agent has seen the message {prefix}",
            remedy="Check with `beekeep status` that the agent runs and is in that channel",
        )
    return ids[0]


def run(roster_path: Path | None, id_or_prefix: str, *, as_json: bool) -> None:
    roster = load_roster(roster_path)

    async def read() -> tuple[str, list[Story]]:
        async with Ledger.open(roster, read_only=True) as ledger:
            found = await ledger.read(find_message, id_or_prefix)
            return found, await ledger.read(reports.stories, found)

    event_id, stories = anyio.run(read)
    name_of = roster.team.name_of
    if as_json:
        agents = [{**asdict(story), "agent": name_of(story.agent)} for story in stories]
        print_json({"id": event_id, "agents": agents})
        return
    first = stories[0]
    print(f"message {event_id}")
    if first.author and first.thread:
        print(
            printable(
                f"from {name_of(first.author)} in channel {Thread.from_key(first.thread).channel}"
            )
        )
    for story in stories:
        print(f"\n{name_of(story.agent)}: {story.state or 'not a request'}")
        for step in story.steps:
            at = datetime.fromtimestamp(step.at).astimezone().strftime("%Y-%m-%d %H:%M:%S")
            print(printable(f"  {at}  {step.step:<14} {step.detail}"))

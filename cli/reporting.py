"""`beekeep status` and `beekeep why`."""

import re
import time
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import anyio
from rich.console import Console
from rich.table import Table
from rich.text import Text
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..ledger import reports
from ..ledger.database import Ledger
from ..ledger.reports import Story
from ..ledger.status import AgentStatus, team_status
from ..proxy import tree
from ..relay.keys import parse_event_id
from ..runner import launcher
from ..systemd.units import ask_unit
from .common import load_roster, print_json, printable


def status(flag: Path | None, *, as_json: bool) -> None:
    roster, now = load_roster(flag), time.time()

    async def read() -> list[AgentStatus]:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(team_status, roster, ask_unit, now)

    team = anyio.run(read)
    memory = {a.name: tree.memory(launcher.family_of(roster, a)) for a in roster.select([])}
    if as_json:
        agents = [{**asdict(agent), "memory": memory[agent.name]} for agent in team]
        print_json({"relay": roster.relay_url, "agents": agents})
        return
    table = Table("agent", "state", "channels", "open", "today", "memory", box=None, pad_edge=False)
    for agent in team:
        cells = (
            agent.name,
            agent.state,
            ", ".join(agent.channels),
            len(agent.open_requests),
            agent.today,
            f"{memory[agent.name] / 1e6:.0f} MB",
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    Console().print(table)
    for agent in team:
        for note in agent.remarks(now):
            print(f"{agent.name}: {printable(note)}")


def find_message(db: Connection, given: str) -> str:
    prefix = parse_event_id(given) or given.strip().lower()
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


def why(flag: Path | None, given: str, *, as_json: bool) -> None:
    roster = load_roster(flag)

    async def read() -> tuple[str, list[Story]]:
        async with Ledger.open(roster, read_only=True) as ledger:
            found = await ledger.read(find_message, given)
            return found, await ledger.read(reports.stories, found)

    event_id, stories = anyio.run(read)
    name_of = roster.team.name_of
    if as_json:
        told = [{**asdict(story), "agent": name_of(story.agent)} for story in stories]
        print_json({"id": event_id, "agents": told})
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

"""`beekeep status` and `beekeep why`."""

import re
import time
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import anyio
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..common.units import format_duration
from ..ledger import reports
from ..ledger.database import Ledger
from ..ledger.reports import Story
from ..ledger.requests import State
from ..ledger.status import AgentStatus, team_status
from ..relay.keys import parse_event_id
from ..systemd.units import ask_unit
from .common import load_roster, print_json, printable


def status(flag: Path | None, *, as_json: bool) -> None:
    roster, now = load_roster(flag), time.time()

    async def read() -> list[AgentStatus]:
        async with Ledger.open(roster.state_dir, read_only=True) as ledger:
            return await ledger.read(team_status, roster, ask_unit, now)

    team = anyio.run(read)
    if as_json:
        print_json({"relay": roster.relay_url, "agents": [asdict(agent) for agent in team]})
        return
    table = Table("agent", "state", "channels", "open", "today", box=None, pad_edge=False)
    for agent in team:
        cells = (
            agent.name,
            agent.state,
            ", ".join(agent.channels),
            len(agent.open_requests),
            agent.today,
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    Console().print(table)
    for agent in team:
        for note in _notes(agent, now):
            print(f"{agent.name}: {printable(note)}")


def why(flag: Path | None, given: str, *, as_json: bool) -> None:
    roster = load_roster(flag)
    prefix = parse_event_id(given) or given.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{8,64}", prefix):
        remedy = "Give its note1… or nevent1… form, or at least its first 8 hex digits"
        raise OperatorError("That is not an event id", remedy=remedy)

    async def read() -> tuple[str, list[Story]]:
        async with Ledger.open(roster.state_dir, read_only=True) as ledger:
            ids = await ledger.read(reports.ids_starting, prefix)
            if len(ids) > 1:
                raise OperatorError(f"Several ids start with {prefix}", remedy="Give more digits")
            if not ids:
                raise OperatorError(
                    f"No agent has seen the message {prefix}",
                    remedy="Check with `beekeep status` that the agent runs and is in that channel",
                )
            return ids[0], await ledger.read(reports.stories, ids[0])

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


def _notes(agent: AgentStatus, now: float) -> Iterator[str]:
    if agent.problem:
        yield agent.problem
    if pause := agent.pause:
        wait = format_duration(max(0, pause.until - now))
        yield f"{pause.reason.replace('_', ' ')}; next try in {wait}"
    if agent.unsent_posts:
        yield f"posts waiting for the relay: {agent.unsent_posts}"
    for request in agent.open_requests[:10]:
        state = "held" if request.held and request.state is State.QUEUED else request.state
        age = format_duration(now - request.received_at)
        yield f"{request.id[:12]} is {state}, asked {age} ago"

"""`beekeep status` and `beekeep why`."""

import re
import time
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import anyio
from rich.console import Console
from rich.table import Table
from rich.text import Text
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..common.locks import is_locked
from ..common.spend import Spend
from ..common.units import format_duration
from ..ledger import agents, pauses, reports, turns
from ..ledger.database import Ledger
from ..ledger.reports import Story
from ..ledger.requests import State
from ..relay.keys import parse_event_id
from ..roster.loading import Agent, Roster
from .common import load_roster, print_json, printable


def status(flag: Path | None, *, as_json: bool) -> None:
    roster = load_roster(flag)

    async def read() -> list[dict[str, Any]]:
        async with Ledger.open(roster.state_dir, read_only=True) as ledger:
            return [await ledger.read(_agent_status, roster, a) for a in roster.agents.values()]

    team = anyio.run(read)
    if as_json:
        print_json({"relay": roster.relay_url, "agents": team})
        return
    table = Table("agent", "state", "channels", "open", "today", box=None, pad_edge=False)
    for each in team:
        ages = [request["age"] for request in each["open_requests"]]
        waiting = f"{len(ages)}, oldest {format_duration(max(ages))}" if ages else "0"
        cells = (
            each["name"],
            each["state"],
            ", ".join(each["channels"]),
            waiting,
            Spend(**each["today"]),
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    Console().print(table)
    for each in team:
        for note in _notes(each):
            print(f"{each['name']}: {printable(note)}")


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


def _agent_status(db: Connection, roster: Roster, agent: Agent) -> dict[str, Any]:
    now, pubkey = time.time(), agent.slot.pubkey()
    standing, pause = agents.standing(db, pubkey), pauses.current(db, agent.account)
    requests = reports.open_requests(db, pubkey)
    running = is_locked(agents.serving_lock(roster.state_dir, pubkey))
    if standing is None:
        state = "never started"
    elif not running:
        state = "stopped" if standing.stopped_at else "down"
    elif pause:
        state = "paused"
    elif standing.problem:
        state = "degraded"
    else:
        state = "working" if any(r.state is State.RUNNING for r in requests) else "idle"
    return {
        "name": agent.name,
        "pubkey": pubkey,
        "state": state,
        "problem": standing.problem if standing and running else None,
        "program": standing.program if standing else None,
        "pause": {"reason": pause.reason, "until": pause.until} if pause else None,
        "channels": sorted(channel.name for channel in agents.known_channels(db, pubkey)),
        "open_requests": [
            {"id": r.id, "state": r.state, "held": r.held, "age": now - r.received_at}
            for r in requests
        ],
        "unsent_posts": reports.unsent_posts(db, pubkey),
        "today": asdict(turns.spent_today(db, pubkey, now)),
    }


def _notes(agent: dict[str, Any]) -> list[str]:
    notes = [agent["problem"]] if agent["problem"] else []
    if pause := agent["pause"]:
        wait = format_duration(max(0, pause["until"] - time.time()))
        notes.append(f"{pause['reason'].replace('_', ' ')}; next try in {wait}")
    if agent["unsent_posts"]:
        notes.append(f"posts waiting for the relay: {agent['unsent_posts']}")
    for request in agent["open_requests"][:10]:
        state = "held" if request["held"] and request["state"] == State.QUEUED else request["state"]
        notes.append(
            f"{request['id'][:12]} is {state}, asked {format_duration(request['age'])} ago"
        )
    return notes

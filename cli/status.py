"""`beekeep status`."""

from dataclasses import asdict
from pathlib import Path

import anyio
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..common import clock
from ..ledger.database import Ledger
from ..ledger.status import AgentStatus, team_status
from ..proxy import tree
from ..runner import launcher
from ..systemd.units import ask_unit
from .common import load_roster, print_json, printable


def run(roster_path: Path | None, *, as_json: bool) -> None:
    roster, now = load_roster(roster_path), clock.now()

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

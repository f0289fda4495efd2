"""`beekeep import buzz-acp`."""

from pathlib import Path

from ..app.startup import make_keys, self_command
from ..relay.keys import npub
from ..roster.buzz_acp.importing import import_agents
from ..roster.buzz_acp.mapping import Imported
from ..roster.environment import FILE_NAME, Environment
from ..roster.loading import Roster
from .common import printable


def run(roster_path: Path | None, files: list[Path]) -> None:
    environment = Environment.read()
    path = environment.named_roster(roster_path) or Path.cwd() / FILE_NAME
    roster, agents = import_agents(path, environment, files)
    make_keys(roster, named_too=False)
    _report(roster, agents)


def _report(roster: Roster, agents: dict[str, Imported]) -> None:
    for name, imported in agents.items():
        print(f"Added {name} to {roster.path}, as {npub(imported.key.pubkey)}.")
        if imported.table["permissions"] == "allow":
            print(
                '  As under buzz-acp, it runs commands unasked. `permissions = "ask"` changes that.'
            )
        if imported.remarks:
            print("  Not carried over as it was:")
        for remark in imported.remarks:
            print(printable(f"  - {remark}"))
    command = self_command(roster)
    print(f"\nStop buzz-acp, or both will answer. Then:\n\n    {command} check\n    {command} up")

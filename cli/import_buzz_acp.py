"""`beekeep import buzz-acp`, and `beekeep agent import-memory`."""

from pathlib import Path

import anyio

from ..app import desktop_listing, memory_import
from ..app.startup import make_keys, self_command
from ..common import logs
from ..common.errors import OperatorError
from ..common.redaction import Redactor
from ..ledger import notes
from ..relay.keys import npub
from ..roster.buzz_acp.importing import import_agents
from ..roster.buzz_acp.mapping import Imported
from ..roster.environment import FILE_NAME, Environment
from ..roster.loading import Agent, Roster
from .common import load_roster, printable


def run(roster_path: Path | None, files: list[Path]) -> None:
    environment = Environment.read()
    path = environment.named_roster(roster_path) or Path.cwd() / FILE_NAME
    roster, agents = import_agents(path, environment, files)
    make_keys(roster, named_too=False)
    logs.configure("error", "console", Redactor())
    for name, imported in agents.items():
        agent = roster.agents[name]
        _report_settings(roster, agent, imported)
        if imported.owner and agent.table.notes:
            try:
                _copy_memory(roster, agent)
            except OperatorError as error:
                print(printable(f"  {error}"))
        if imported.started_by_desktop or anyio.run(desktop_listing.has_record, roster, agent):
            print(_desktop_advice(roster, agent))
    command = self_command(roster)
    print(f"\nStop buzz-acp, or both will answer. Then:\n\n    {command} check\n    {command} up")


def import_memory(roster_path: Path | None, name: str) -> None:
    roster = load_roster(roster_path)
    (agent,) = roster.select([name])
    _copy_memory(roster, agent)
    if not agent.table.notes:
        print("  It has `notes = false`, so it is not shown its notes.")


def _report_settings(roster: Roster, agent: Agent, imported: Imported) -> None:
    print(f"Added {agent.name} to {roster.path}, as {npub(imported.key.pubkey)}.")
    if imported.table["permissions"] == "allow":
        print('  As under buzz-acp, it runs commands unasked. `permissions = "ask"` changes that.')
    if imported.remarks:
        print("  Not carried over as it was:")
    for remark in imported.remarks:
        print(printable(f"  - {remark}"))


def _copy_memory(roster: Roster, agent: Agent) -> None:
    copied = anyio.run(memory_import.copy_memory, roster, agent)
    if copied == memory_import.Copied():
        print("  The relay shows no memory of it.")
    if copied.saved:
        print(f"  Its notes hold this memory: {', '.join(copied.saved)}")
    if copied.differing:
        print(f"  These notes differ from its memory, and are kept: {', '.join(copied.differing)}")
    if copied.too_large:
        path = memory_import.overflow_file(roster, agent)
        print(f"  This memory does not fit in its notes: {', '.join(copied.too_large)}")
        print(f"  Notes hold {notes.MAX_CHARS} characters. Copy from {path} into its persona.")
    if copied.unreadable:
        print(f"  Records of its memory that are not valid, and are left out: {copied.unreadable}")


def _desktop_advice(roster: Roster, agent: Agent) -> str:
    return f"""\
  Buzz Desktop seems to manage it. Desktop starts its own copy at launch, or when you mention the
  agent, and then both answer. If Desktop lists it among your agents, delete it there. That also
  archives it and takes it out of its channels, so then run, as its owner:

    buzz agents unarchive {agent.slot.pubkey()}
    buzz channels add-member --channel CHANNEL_ID --pubkey {agent.slot.pubkey()} --role bot
    {self_command(roster)} agent attest {agent.name} --key-file YOUR_KEY_FILE"""

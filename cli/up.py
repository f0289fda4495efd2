"""`beekeep up`."""

import sys
from pathlib import Path

import anyio

from ..app import up as app_up
from ..app.startup import make_keys, self_command, start_logging
from ..console.login import address_of
from ..roster.environment import Environment
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..runner.launcher import SCRIPTED
from .common import load_roster
from .init import write_team


def up(flag: Path | None) -> None:
    environment = Environment.read()
    is_new = environment.find_roster(flag) is None
    if is_new:
        write_team(environment.home_roster, environment, relay=None, agent=None)
    roster = load_roster(flag)
    make_keys(roster, named_too=is_new)
    if not is_new and any(a.table.command == SCRIPTED for a in roster.agents.values()):
        print(f"The scripted agent has no model. For real answers, set `command` in {roster.path}.")
    handle = RosterHandle(roster, start_logging(roster))
    anyio.run(app_up.up, handle, lambda: print(_what_next(roster), flush=True))


def _what_next(roster: Roster) -> str:
    first, channel = next(iter(roster.agents)), next(iter(roster.channels), "CHANNEL")
    news = f"\nReady on {roster.relay_url}: {', '.join(roster.agents)}."
    # The address holds the login token, which is for a person's eyes and not for a log.
    where = (
        address_of(roster)
        if sys.stdout.isatty()
        else f"printed by `{self_command(roster)} console`"
    )
    console = f"The console's address is {where}"
    if not roster.people_slots:
        return f"{news} Mention one of them in a channel that it belongs to.\n\n{console}\n"
    example = f'{self_command(roster)} say {channel} "@{first} hello, what can you do?"'
    return f"{news} In another terminal, type:\n\n    {example}\n\n{console}\n"

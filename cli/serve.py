"""`beekeep serve`, and `beekeep console`, which prints its address."""

from pathlib import Path

import anyio

from ..app import serve as app_serve
from ..app.startup import start_logging
from ..console import login
from ..roster.handle import RosterHandle
from .common import load_roster


def serve(flag: Path | None) -> None:
    roster = load_roster(flag)
    anyio.run(app_serve.serve, RosterHandle(roster, start_logging(roster)))


def console(flag: Path | None) -> None:
    print(login.address_of(load_roster(flag)))

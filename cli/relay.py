"""`beekeep relay`."""

from pathlib import Path

import anyio

from ..app.relay import run_relay
from ..app.startup import start_logging
from .common import load_roster


def relay(flag: Path | None) -> None:
    roster = load_roster(flag)
    if roster.file.relay:
        remedy = "Remove that key to use the embedded relay"
        raise roster.source.error(["relay"], "names another relay", remedy=remedy)
    start_logging(roster)
    anyio.run(run_relay, roster)

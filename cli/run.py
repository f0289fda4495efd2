"""`beekeep run`."""

import gc
from pathlib import Path

import anyio

from ..app import run as app_run
from ..app.startup import start_logging
from ..roster.handle import RosterHandle
from ..systemd.notify import STAY_DOWN, is_supervised
from .common import load_roster


def run(flag: Path | None, names: list[str]) -> None:
    roster = load_roster(flag)
    handle = RosterHandle(roster, start_logging(roster))
    gc.collect()  # the bridge then grows into what the imports have left behind
    if anyio.run(app_run.run, handle, names) and is_supervised():
        raise SystemExit(STAY_DOWN)

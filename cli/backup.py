"""`beekeep backup`."""

from pathlib import Path

from ..app.ledger_maintenance import back_up
from .common import load_roster


def run(roster_path: Path | None, folder: Path) -> None:
    names = back_up(load_roster(roster_path), folder)
    print(f"Copied {' and '.join(names)} to {folder}. The roster and the keys are not included.")

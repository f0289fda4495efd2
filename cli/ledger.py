"""`beekeep ledger move`."""

from pathlib import Path

from ..app.ledger_maintenance import move_ledger
from .common import load_roster


def move(roster_path: Path | None) -> None:
    roster = load_roster(roster_path)
    count, kept = move_ledger(roster)
    print(f"Moved {count:,} rows to {roster.file.database}. The old file is now {kept}.")

"""`beekeep person`."""

from collections.abc import Sequence
from pathlib import Path

from ..app import people_editing
from .common import load_roster, printable, reload_advice


def add_person(roster_path: Path | None, name: str, pubkey: str, roles: Sequence[str]) -> None:
    roster = people_editing.add(load_roster(roster_path), name, pubkey, roles)
    print(printable(f"Added {name} to {roster.path}."))
    print(reload_advice(roster))


def remove_person(roster_path: Path | None, name: str) -> None:
    before = load_roster(roster_path)
    roster, removed = people_editing.remove(before, name)
    print(printable(f"Removed {removed} from {roster.path}."))
    still_held = {role for person in roster.file.people.values() for role in person.roles}
    for role in before.file.people[removed].roles:
        if role not in still_held:
            print(f'warning: nobody has the role "{role}" now.')
    print(reload_advice(roster))

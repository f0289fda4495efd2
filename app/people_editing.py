"""Edits the roster to add a person or remove one."""

from collections.abc import Sequence
from typing import Any

from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..common.text import one_line
from ..relay.keys import npub, parse_pubkey
from ..roster import editing
from ..roster.loading import Roster


def add(before: Roster, name: str, key: str, roles: Sequence[str]) -> Roster:
    """Return the saved roster."""
    try:
        pubkey = parse_pubkey(key)
    except ValueError as error:
        raise ConfigError("PUBKEY is wrong", remedy=str(error)) from None
    if not name.removeprefix("@").strip():
        raise ConfigError("NAME is empty", remedy="Give a name, and then the public key")
    if Redactor()(name) != name:
        raise ConfigError("NAME is a secret key", remedy="Give a name, and then the public key")
    if existing := _named(before, name):
        remedy = "Choose another name, or edit that entry"
        raise ConfigError(f"{before.path} has a person {existing} already", remedy=remedy)
    if other := _holder_of(before, pubkey):
        raise ConfigError(f"That is the key of {other}", remedy="Give this person's own")
    document = editing.read(before.path)
    table = {"pubkey": npub(pubkey), **({"roles": list(dict.fromkeys(roles))} if roles else {})}
    editing.add(document, "people", name.removeprefix("@"), table)
    editing.save(roster := editing.checked(document, before.path, before.environment))
    return roster


def remove(before: Roster, name: str) -> tuple[Roster, str]:
    """Return the saved roster, and the name as it was spelled there."""
    if (found := _named(before, name)) is None:
        remedy = f"Choose from {', '.join(before.file.people) or '[people], which is empty'}"
        raise ConfigError(f"{before.path} has no person {one_line(name, 80)!r}", remedy=remedy)
    document = editing.read(before.path)
    tables: Any = document["people"]
    del tables[found]
    try:
        roster = editing.checked(document, before.path, before.environment)
    except ConfigError as error:
        problem = f"Without {found} the roster would be wrong: {error.problem}"
        raise ConfigError(problem, remedy=f"First take {found} out of that key") from None
    editing.save(roster)
    return roster, found


def _named(roster: Roster, name: str) -> str | None:
    wanted = name.removeprefix("@").casefold()
    return next((each for each in roster.file.people if each.casefold() == wanted), None)


def _holder_of(roster: Roster, pubkey: str) -> str | None:
    """Keys that have yet to be made are passed over, so this works before `beekeep init`."""
    keys = {slot.name: slot.pubkey() for slot in roster.slots if not slot.missing}
    keys |= {name: each.pubkey for name, each in roster.file.people.items() if each.pubkey}
    return next((name for name, key in keys.items() if key == pubkey), None)

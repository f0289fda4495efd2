"""The names that people give themselves in their profiles (kind 0). Anyone can claim any name."""

from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..common import clock
from ..common.units import HOUR
from . import extras
from .directory import fields_of
from .events import Event, Kind
from .link import Link

FRESH_S = HOUR

_KEYS_PER_QUERY = 100
_KEPT = 5000
_KEPT_CHARS = 200


class _Known(NamedTuple):
    name: str
    """Empty if there is none, which is worth remembering too."""
    fresh_until: float


_known_on: WeakKeyDictionary[Link, dict[str, _Known]] = WeakKeyDictionary()


async def names_of(link: Link, keys: Collection[str]) -> dict[str, str]:
    """Return the names that are known, after at most one query. This never fails."""
    known, now = _known_on.setdefault(link, {}), clock.monotonic()
    due = [key for key in keys if key not in known or known[key].fresh_until <= now]
    due = due[:_KEYS_PER_QUERY]
    found: dict[str, str] = {}

    async def read() -> None:
        profiles = await link.query({"kinds": [Kind.PROFILE], "authors": due, "limit": len(due)})
        found.update(
            {each.pubkey: _name_in(each) for each in profiles if each.kind == Kind.PROFILE}
        )

    if due:
        was_read = await extras.try_to_read(link, "names", read)
        fresh_until = now + (FRESH_S if was_read else extras.RETRY_AFTER_S)
        for key in due:
            before = known.pop(key, _Known("", 0))
            known[key] = _Known(found.get(key, before.name), fresh_until)
        for key in list(known)[:-_KEPT]:
            del known[key]
    return {key: known[key].name for key in keys if key in known and known[key].name}


def _name_in(profile: Event) -> str:
    fields = fields_of(profile)
    names = (fields.get("display_name"), fields.get("name"))
    return next(
        (name[:_KEPT_CHARS] for name in names if isinstance(name, str) and name.strip()), ""
    )

"""Finds, in a provider's error message, when its quota comes back."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from ...common.units import DAY, parse_duration

LONGEST_WAIT_S = 8 * DAY

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CUE = r"(?:resets?|try again|retry)"
_EPOCH = re.compile(r"(?:\||resets?_?at\W{1,4})(\d{10})\b", re.IGNORECASE)
_DELAY = re.compile(
    rf"{_CUE}[ -](?:in|after):? ((?:\d+(?:\.\d+)? ?(?:ms|[smhd]|sec|min|hour|day)[a-z]*\b,? ?)+)",
    re.IGNORECASE,
)
_ISO = re.compile(rf"{_CUE}\D{{1,12}}(\d{{4}}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:\d\d)?)", re.I)
_CLOCK = re.compile(
    rf"{_CUE} (?:at |on )?"
    rf"(?:(?P<month>{'|'.join(_MONTHS)})\w* (?P<day>\d\d?)\w*,? (?:\d{{4}},? )?(?:at )?)?"
    r"(?P<hour>\d\d?)(?=:| ?[ap]m)(?::(?P<minute>\d\d))? ?(?P<half>[ap]m)?"
    r"(?: \(?(?P<zone>UTC|\w+/[\w/+-]+))?",
    re.IGNORECASE,
)


def reset_time(message: str, now: datetime) -> datetime | None:
    """Return a plausible time after `now`. Times without a zone are in `now`'s."""
    try:
        reset = _parse(message, now)
    except (ValueError, LookupError, OSError):
        return None
    return reset if reset and 0 < (reset - now).total_seconds() <= LONGEST_WAIT_S else None


def _parse(message: str, now: datetime) -> datetime | None:
    if found := _EPOCH.search(message):
        return datetime.fromtimestamp(int(found[1]), UTC)
    if found := _DELAY.search(message):
        return now + timedelta(seconds=parse_duration(found[1].replace(",", "")))
    if found := _ISO.search(message):
        stamp = datetime.fromisoformat(found[1].rstrip("."))
        return stamp if stamp.tzinfo else stamp.replace(tzinfo=now.tzinfo)
    if found := _CLOCK.search(message):
        return _next_on_the_clock(found, now)
    return None


def _next_on_the_clock(found: re.Match[str], now: datetime) -> datetime:
    zone: tzinfo | None = ZoneInfo(found["zone"]) if found["zone"] else now.tzinfo
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
    local = now.astimezone(zone)
    at = local.replace(hour=hour, minute=int(found["minute"] or 0), second=0, microsecond=0)
    if found["month"]:
        at = at.replace(month=_MONTHS.index(found["month"].lower()) + 1, day=int(found["day"]))
        return at if at > now else at.replace(year=at.year + 1)
    # A time that has only just passed is today's, and the provider is late.
    return at if at > now - timedelta(minutes=15) else at + timedelta(days=1)

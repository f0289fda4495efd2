"""Quantities as people write them. Each parser raises ValueError with the remedy as its text."""

import math
import re
from datetime import UTC, datetime
from typing import NamedTuple

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_SECONDS_IN = {
    **dict.fromkeys(("ms",), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_NUMBER = r"\d{1,12}(?:\.\d+)?"
_TERM = re.compile(rf"({_NUMBER})\s*([a-z]+)")
_TERMS = re.compile(rf"(?:{_NUMBER}\s*[a-z]+\s*)+")
_LONGEST = 3650 * DAY


def parse_duration(value: object) -> float:
    """Return the seconds in `90s`, `5m`, `1h 30m` or a bare number of seconds."""
    text = str(value).strip().lower()
    seconds = 0.0
    if re.fullmatch(_NUMBER, text):
        seconds = float(text)
    elif _TERMS.fullmatch(text):
        seconds = sum(float(n) * _SECONDS_IN.get(unit, math.nan) for n, unit in _TERM.findall(text))
    if not 0 < seconds <= _LONGEST:
        raise ValueError(
            'Write a duration above zero and within ten years, such as "90s", "5m" or "24h"'
        )
    return seconds


def format_duration(seconds: float) -> str:
    """Render the two largest units: `45s`, `5m`, `1h 30m`."""
    if seconds < 1:
        return f"{seconds:.1g}s" if seconds >= 0.1 else "0s"
    left = round(seconds)
    parts: list[str] = []
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(parts[:2]).strip()


def format_count(count: int, noun: str) -> str:
    """Render `1 file` or `1,200 files`, for a noun whose plural ends in a plain s."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day_start(now: float) -> float:
    """A budget's day begins at midnight UTC."""
    return now - now % DAY


def month_start(now: float, months_later: int = 0) -> float:
    """A budget's month begins on the first, at midnight UTC."""
    today = datetime.fromtimestamp(now, UTC)
    year, month = divmod(today.year * 12 + today.month - 1 + months_later, 12)
    return datetime(year, month + 1, 1, tzinfo=UTC).timestamp()


def parse_count(value: object, *, least: int = 1) -> int:
    """Return the whole number in `12`, `"500k"` or `"1.5M"`."""
    found = re.fullmatch(rf"({_NUMBER})\s*([km]?)", str(value).strip().lower().replace("_", ""))
    count = float(found[1]) * {"": 1, "k": 1e3, "m": 1e6}[found[2]] if found else -1.0
    if count < least or not math.isclose(count, round(count), rel_tol=1e-12):
        raise ValueError(f"Write a whole number, {least} or more")
    return round(count)


def parse_money(value: object, *, may_be_zero: bool = False) -> float:
    """Return the amount in `2.5` or `"$2.50"`."""
    found = re.fullmatch(rf"\$?\s*({_NUMBER})", str(value).strip())
    if not found or not (may_be_zero or float(found[1])):
        least = "of zero or more" if may_be_zero else "above zero"
        raise ValueError(f"Write an amount {least}, such as 2.50")
    return float(found[1])


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(value: object) -> Address:
    """Return the parts of `127.0.0.1:8420` or `[::1]:8420`."""
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]+)):(\d{1,5})", str(value).strip())
    if not found or not 0 < int(found[3]) < 65536:
        raise ValueError('Write a host and a port, such as "127.0.0.1:8420"')
    return Address(found[1] or found[2], int(found[3]))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d{1,3}){3}", host))

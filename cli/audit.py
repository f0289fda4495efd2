"""`beekeep audit`."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import anyio

from ..common import clock
from ..common.errors import ConfigError
from ..common.text import one_line
from ..common.units import parse_duration
from ..ledger import audit
from ..ledger.audit import Action
from ..ledger.database import Ledger
from ..roster.loading import Roster
from .common import load_roster, printable
from .log_printer import decision_in_words

_PAGE = 1000


def run(roster_path: Path | None, since: str, *, as_json: bool) -> None:
    """A year may hold millions of actions, so each is printed as it is read."""
    start, roster = parse_since(since, clock.now()), load_roster(roster_path)
    count = 0

    def show(action: Action) -> None:
        nonlocal count
        if as_json:
            opening = ",\n  " if count else '{"actions": [\n  '
            print(opening + json.dumps(asdict(action), ensure_ascii=False), end="")
        else:
            print(_line(action))
        count += 1

    anyio.run(_read, roster, start, show)
    if as_json:
        print("\n]}" if count else '{"actions": []}')
    elif not count:
        print(f"Nothing has been run or filed since {_time(start)}. --since looks further back.")


def parse_since(text: str, now: float) -> float:
    """Read a duration back from now, or a date and perhaps a time, which are local by default."""
    try:
        if re.match(r"\s*(\d{4}-|\d{8})", text):
            return datetime.fromisoformat(text.strip()).astimezone().timestamp()
        return now - parse_duration(text)
    except (ValueError, OverflowError):
        remedy = 'Give a duration such as 30d, or a date such as 2026-03-01 or "2026-03-01 14:00"'
        raise ConfigError(f"--since cannot be {one_line(text, 40)!r}", remedy=remedy) from None


async def _read(roster: Roster, start: float, show: Callable[[Action], None]) -> None:
    async with Ledger.open(roster, read_only=True) as ledger:
        after = (start, "")
        while page := await ledger.read(audit.page, after, _PAGE):
            for action in page:
                show(action)
            after = (page[-1].at, page[-1].id)


def _line(action: Action) -> str:
    by = decision_in_words(action.rule, action.person)
    is_refusal = action.outcome in ("denied", "rejected")
    undecided = action.outcome in ("denied", "asking", "expired", "withdrawn")
    decision = (
        f"{'denied' if is_refusal else 'allowed'} by {by}"
        if by
        else "nobody decided"
        if undecided
        else "not asked"
    )
    who = f"{action.asker or '(command line)'} -> {action.agent}"
    detail = action.detail.replace("\n", "\\n")
    head = f"{_time(action.at)}  {action.subject[:12] or '-':<12}  {who}"
    return printable(f"{head}  {action.action}: {detail}  [{action.outcome}; {decision}]")


def _time(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().strftime("%Y-%m-%d %H:%M:%S")

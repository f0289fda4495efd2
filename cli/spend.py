"""`beekeep spend`."""

import csv
import re
import sys
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime
from pathlib import Path

import anyio
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..app.spend_report import Line, report
from ..common import clock
from ..common.errors import ConfigError
from ..common.spend import Spend, format_amount
from ..common.text import one_line
from ..common.units import format_duration, month_start
from ..ledger.daily_spend import MONTHS_KEPT
from ..ledger.database import Ledger
from .common import load_roster, print_json, printable


def run(
    roster_path: Path | None, month: str | None, by: str, *, as_json: bool, as_csv: bool
) -> None:
    start = parse_month(month, clock.now())
    roster = load_roster(roster_path)

    async def read() -> list[Line]:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(report, roster, start, by)

    lines = anyio.run(read)
    total = sum((line.spend for line in lines), Spend())
    if as_json:
        rows = [{"name": line.name, "id": line.id, **_values(line.spend)} for line in lines]
        print_json({"month": _name(start), "by": by, "rows": rows, "total": _values(total)})
    elif as_csv:
        _print_csv(_name(start), by, lines)
    elif lines:
        print(f"Spend in {_name(start)} (UTC)\n")
        _print_table(by, [*lines, Line("total", "", total)])
    else:
        print(f"Nothing was spent in {_name(start)}.")


def parse_month(text: str | None, now: float) -> float:
    """Return the start of the month in `2026-11` or `last`. The default is the present month."""
    kept = {_name(start := month_start(now, -back)): start for back in range(MONTHS_KEPT + 1)}
    latest, last, *_, oldest = kept
    wanted = latest if text is None else text.strip().lower()
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)", wanted):
        wanted = f"{found[1]}-{found[2]:0>2}"
    if (wanted := last if wanted == "last" else wanted) not in kept:
        remedy = f"Give --month a month from {oldest} to {latest}, or `last`"
        raise ConfigError(f"There is no report for {one_line(wanted, 40)!r}", remedy=remedy)
    return kept[wanted]


def as_text_cell(text: str) -> str:
    """Keep a spreadsheet from reading a name as a formula, whichever separator it splits on."""
    plain = " ".join(printable(text).split())
    return re.sub(r"""(^|[;,])(?=[\s"]*[-=+@＝＋－＠])""", r"\1'", plain)


def _print_csv(month: str, by: str, lines: list[Line]) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow(["month", by, "id", *(field.name for field in fields(Spend))])
    for line in lines:
        values = (
            str(v).lower() if isinstance(v, bool) else v for v in _values(line.spend).values()
        )
        writer.writerow([month, as_text_cell(line.name), as_text_cell(line.id), *values])


def _print_table(by: str, lines: list[Line]) -> None:
    headings = ("turns", "tool calls", "time", "tokens", "cost")
    amounts = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(Column(by, overflow="fold"), *amounts, box=None, pad_edge=False)
    for line in lines:
        table.add_row(*map(Text, (one_line(printable(line.name), 70), *_cells(line.spend))))
    Console().print(table)
    total = lines[-1].spend
    has_floor = any("≥" in cell for line in lines for cell in _cells(line.spend))
    if total.estimated or has_floor:
        print()
    if total.estimated:
        print("~ includes an estimate from the roster's [prices].")
    if has_floor:
        print("≥ leaves out some use that the agent did not report.")


def _cells(spend: Spend) -> tuple[str, ...]:
    floor = "≥" if spend.partial else ""
    mark = floor + ("~" if spend.estimated else "")
    return (
        f"{spend.turns:,}",
        f"{spend.tool_calls:,}",
        format_duration(spend.time),
        "unknown" if spend.tokens is None else f"{floor}{spend.tokens:,}",
        "unknown" if spend.cost is None else mark + format_amount("cost", spend.cost),
    )


def _values(spend: Spend) -> dict[str, object]:
    cost = spend.cost and round(spend.cost, 6)
    return asdict(replace(spend, time=round(spend.time, 3), cost=cost))


def _name(month: float) -> str:
    return datetime.fromtimestamp(month, UTC).strftime("%Y-%m")

"""`beekeep drafts`."""

from datetime import datetime
from pathlib import Path

import anyio
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..ledger import drafts
from ..ledger.database import Ledger
from ..ledger.drafts import Draft
from ..roster.team import Team
from .common import load_roster, print_json, printable


def run(roster_path: Path | None, *, as_json: bool) -> None:
    roster = load_roster(roster_path)

    async def read() -> list[Draft]:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(drafts.everything)

    found = anyio.run(read)
    rows = [_describe(draft, roster.team) for draft in found]
    if as_json:
        print_json({"drafts": rows})
    elif not rows:
        print("There are no drafts.")
    else:
        table = Table(
            "draft", "made", "agent", "status", "decided by", "title", box=None, pad_edge=False
        )
        for draft, row in zip(found, rows, strict=True):
            made = datetime.fromtimestamp(draft.approval.asked_at).astimezone()
            status = f"{draft.status} {draft.key or ''}"
            cells = (
                draft.id,
                f"{made:%d %b %H:%M}",
                row["agent"],
                status,
                row["decided_by"],
                row["title"],
            )
            table.add_row(*(Text(printable(str(cell or ""))) for cell in cells))
        Console().print(table)
        for draft in found:
            if draft.problem:
                print(printable(f"{draft.id}: {draft.problem}"))


def _describe(draft: Draft, team: Team) -> dict[str, object]:
    approval = draft.approval
    return {
        "id": draft.id,
        "agent": team.name_of(approval.agent),
        "title": approval.question.title,
        "status": draft.status,
        "key": draft.key,
        "problem": draft.problem,
        "message": approval.post.id,
        "asked_at": approval.asked_at,
        "decided_by": draft.decided_by and team.name_of(draft.decided_by),
        "decided_at": approval.decided_at,
    }

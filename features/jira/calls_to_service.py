"""A bridge's questions about Jira, which reach `serve` through the ledger."""

import secrets
from typing import Literal

from pydantic import BaseModel

from ...common import clock
from ...ledger import drafts, leases
from ...ledger.database import Ledger
from ...ledger.wakeups import Topic
from ...roster.loading import Roster
from .proposal import IssueKey, Proposal

PATIENCE_S = 45
"""Some agents give a tool call a minute."""


class Call(BaseModel):
    """One of: check a proposal, read an issue, or search."""

    check: Proposal | None = None
    read: IssueKey | None = None
    search: str = ""
    limit: int = 10


class Reply(BaseModel):
    status: Literal["ok", "rejected", "unreachable"]
    lines: list[str] = []


async def ask(ledger: Ledger, roster: Roster, call: Call) -> Reply:
    call_id = secrets.token_hex(8)
    if not await ledger.read(leases.is_held, roster.state_dir, leases.FILING):
        return Reply(status="unreachable", lines=["`beekeep serve` is not running"])
    await ledger.write(drafts.ask, call_id, call.model_dump_json(), clock.now())
    with ledger.watch(Topic.JIRA_CALLS) as changed, clock.move_on_after(PATIENCE_S):
        while not (answer := await ledger.read(drafts.answer_to, call_id)):
            await changed.wait()
        return Reply.model_validate_json(answer)
    return Reply(status="unreachable", lines=["no answer came in time"])

"""A bridge's questions about Jira, which reach `serve` through the ledger."""

import secrets
import time
from typing import Literal

import anyio
from pydantic import BaseModel

from ...ledger import drafts, leases
from ..seat import Seat
from .proposal import IssueKey, Proposal

PATIENCE_S = 45
"""Some agents give a tool call a minute."""
POLL_S = 0.2


class Call(BaseModel):
    check: Proposal | None = None
    read: IssueKey | None = None
    search: str = ""
    limit: int = 10


class Reply(BaseModel):
    status: Literal["ok", "rejected", "unreachable"]
    lines: list[str] = []


async def ask(seat: Seat, call: Call) -> Reply:
    call_id = secrets.token_hex(8)
    if not await seat.ledger.read(leases.is_held, seat.roster.state_dir, leases.FILING):
        return Reply(status="unreachable", lines=["`beekeep serve` is not running"])
    await seat.ledger.write(drafts.ask, call_id, call.model_dump_json(), time.time())
    with anyio.move_on_after(PATIENCE_S):
        while True:
            await anyio.sleep(POLL_S)
            if answer := await seat.ledger.read(drafts.answer_to, call_id):
                return Reply.model_validate_json(answer)
    return Reply(status="unreachable", lines=["no answer came in time"])

"""A bridge's questions about Jira, which reach `serve` through the ledger."""

import secrets
import time
from typing import Literal

import anyio
from pydantic import BaseModel

from ...bridge.runtime import AgentRuntime
from ...ledger import drafts, leases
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


async def ask(runtime: AgentRuntime, call: Call) -> Reply:
    call_id = secrets.token_hex(8)
    if not await runtime.ledger.read(leases.is_held, runtime.roster.state_dir, leases.FILING):
        return Reply(status="unreachable", lines=["`beekeep serve` is not running"])
    await runtime.ledger.write(drafts.ask, call_id, call.model_dump_json(), time.time())
    with anyio.move_on_after(PATIENCE_S):
        while True:
            await anyio.sleep(POLL_S)
            if answer := await runtime.ledger.read(drafts.answer_to, call_id):
                return Reply.model_validate_json(answer)
    return Reply(status="unreachable", lines=["no answer came in time"])

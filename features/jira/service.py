"""The Jira side of `serve`: answers the bridges' questions, and files what is approved."""

import time
from typing import NoReturn

import anyio

from ...bridge.lease import Lease
from ...common.logs import log
from ...common.text import well_formed
from ...ledger import drafts, leases
from ...ledger.database import Ledger
from ...roster.loading import Roster
from ...runner import launcher
from . import fields, lookups
from .calls import PATIENCE_S, POLL_S, Call, Reply
from .client import Jira, JiraError, Rejected, in_thread
from .filing import Filer
from .proposal import marker


class JiraService:
    def __init__(self, roster: Roster, ledger: Ledger) -> None:
        assert roster.file.jira is not None
        assert roster.jira_token is not None
        self._roster = roster
        self._ledger = ledger
        self._jira = Jira(roster.file.jira, roster.jira_token.read_token())
        self._redact = launcher.redactor_of(roster)

    async def run(self) -> NoReturn:
        await Lease(self._roster, self._ledger, leases.FILING, "filing in Jira").keep(self._serve)

    async def _serve(self, ledger: Ledger) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(Filer(self._roster, ledger, self._jira, self._redact).run)
            await self._keep_answering()

    async def _keep_answering(self) -> NoReturn:
        while True:
            calls = await self._ledger.read(drafts.unanswered, time.time() - PATIENCE_S)
            async with anyio.create_task_group() as tasks:
                for call_id, question in calls.items():
                    tasks.start_soon(self._answer, call_id, question)
            await anyio.sleep(2 * POLL_S)

    async def _answer(self, call_id: str, question: str) -> None:
        try:
            lines = await in_thread(lambda: self._look_up(Call.model_validate_json(question)))
            reply = Reply(status="ok", lines=lines)
        except JiraError as error:
            status = "rejected" if isinstance(error, Rejected) else "unreachable"
            log.info("jira.unanswered", status=status)
            reply = Reply.model_validate({"status": status, "lines": [str(error)]})
        reply.lines = [self._redact(well_formed(line)) for line in reply.lines]
        await self._ledger.write(
            drafts.answer, call_id, reply.model_dump_json(), time.time() - 2 * PATIENCE_S
        )

    def _look_up(self, call: Call) -> list[str]:
        jira = self._jira
        if call.read:
            return lookups.read(jira, call.read)
        if call.check is None:
            return lookups.search(jira, call.search, call.limit)
        if call.check.issue:
            fields.allowed_issue(jira, call.check.issue, "summary")
            return []
        fields.build(jira, call.check, marker(""), "")
        try:
            return lookups.duplicates(jira, call.check)
        except Rejected:
            return []  # some sites refuse a search for a common word

"""`beekeep approve` and `beekeep reject`: react to an approval's post, as in the chat."""

from pathlib import Path

import anyio

from ..app.post_and_wait import posting
from ..chat.approving import NO, YES
from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..ledger import approvals
from ..ledger.database import Ledger
from ..roster.loading import Roster
from .common import load_roster, printable


def decide(
    roster_path: Path | None, approval_id: str | None, person: str | None, *, yes: bool
) -> None:
    anyio.run(_decide, load_roster(roster_path), approval_id, person, yes)


async def _decide(roster: Roster, approval_id: str | None, person: str | None, yes: bool) -> None:
    async with Ledger.open(roster, read_only=True) as ledger:
        waiting = await ledger.read(approvals.live)
    if approval_id is None:
        for each in waiting:
            print(f"{each.id}  {roster.team.name_of(each.agent)}\n{printable(each.post.content)}\n")
        print("Give the id of the one that you mean." if waiting else "Nothing waits for approval.")
        return
    approval = next((each for each in waiting if each.id == approval_id), None)
    speaker = roster.speaker(person)
    if approval is None:
        raise OperatorError(
            f"{approval_id!r} is not waiting for approval", remedy="Leave it out for a list"
        )
    if yes and approval.question.kind == "question":
        remedy = f"Answer it with: beekeep say --thread {approval.post.id} CHANNEL ANSWER"
        raise OperatorError(
            f"{approval_id!r} is a question, not a request for approval", remedy=remedy
        )
    if speaker.pubkey() not in [member.pubkey for member in roster.team.approvers]:
        raise OperatorError(f"{speaker.name} may not decide", remedy='Add the role "approver"')
    async with posting(roster, speaker.identity()) as link:
        channel = Thread.from_key(approval.thread).channel
        reaction = link.dialect.reaction(channel, approval.post, YES if yes else NO)
        await link.publish(reaction.sign(link.identity.key))
    print(printable(f"{'Approved' if yes else 'Rejected'}: {approval.question.title}"))

"""The chat's commands and reactions, from the command line."""

import getpass
import time
from pathlib import Path

import anyio
from sqlalchemy import Connection

from ..app.conversation import Message, posting
from ..bridge.control.issuing import ControlCommand, OrderVerb, give
from ..chat.approving import NO, YES
from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..ledger import approvals, reports
from ..ledger.database import Ledger
from ..roster.loading import Roster
from . import saying
from .common import load_roster, printable
from .reporting import find_message


def order(flag: Path | None, verb: OrderVerb, names: list[str], thread: str | None) -> None:
    roster = load_roster(flag)

    def write(db: Connection) -> str:
        now, key = time.time(), _thread_of(db, thread)[1].key if thread else None
        return give(
            db, roster, ControlCommand(verb, roster.select(names), getpass.getuser(), now, key), now
        )

    async def main() -> str:
        async with Ledger.open(roster) as ledger:
            return await ledger.write(write)

    print(anyio.run(main))


def go_on(flag: Path | None, names: list[str], thread: str, person: str | None) -> int:
    """`!continue` is a request of its own, so it is said in the thread."""
    roster = load_roster(flag)

    async def find() -> tuple[str, Thread]:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(_thread_of, thread)

    event_id, found = anyio.run(find)
    text = " ".join([*(f"@{agent.name}" for agent in roster.select(names) if names), "!continue"])
    return saying.say(flag, Message(found.channel, text, event_id, person), 0, as_json=False)


def decide(flag: Path | None, given: str | None, person: str | None, *, yes: bool) -> None:
    anyio.run(_decide, load_roster(flag), given, person, yes)


async def _decide(roster: Roster, given: str | None, person: str | None, yes: bool) -> None:
    async with Ledger.open(roster, read_only=True) as ledger:
        waiting = await ledger.read(approvals.live)
    if given is None:
        for each in waiting:
            print(f"{each.id}  {roster.team.name_of(each.agent)}\n{printable(each.post.content)}\n")
        print("Give the id of the one that you mean." if waiting else "Nothing waits for approval.")
        return
    approval, speaker = next((a for a in waiting if a.id == given), None), roster.speaker(person)
    if approval is None:
        raise OperatorError(
            f"{given!r} is not waiting for approval", remedy="Leave it out for a list"
        )
    if yes and approval.question.kind == "question":
        remedy = f"Answer it with: beekeep say --thread {approval.post.id} CHANNEL ANSWER"
        raise OperatorError(f"{given!r} is a question, not a request for approval", remedy=remedy)
    if speaker.pubkey() not in [member.pubkey for member in roster.team.approvers]:
        raise OperatorError(f"{speaker.name} may not decide", remedy='Add the role "approver"')
    async with posting(roster, speaker.identity()) as link:
        channel = Thread.from_key(approval.thread).channel
        reaction = link.dialect.reaction(channel, approval.post, YES if yes else NO)
        await link.publish(reaction.sign(link.identity.key))
    print(printable(f"{'Approved' if yes else 'Rejected'}: {approval.question.title}"))


def _thread_of(db: Connection, given: str) -> tuple[str, Thread]:
    event_id = find_message(db, given)
    for story in reports.stories(db, event_id):
        if story.thread:
            return event_id, Thread.from_key(story.thread)
    raise OperatorError("That event is in no thread", remedy="Give the id of a message")

"""Puts a turn's work aside until a person decides, and takes it up again afterwards.

    asked ──`permission_timeout`──▶ parked ──decided, or a new request──▶ the turn runs again
                                      └──`approval_wait`──▶ the request ends with a notice

While it is parked, the request is queued and no process runs for it, so a restart loses nothing.
"""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection

from ... import prompts
from ...common.text import one_line
from ...ledger import approvals
from ...ledger.approvals import Approval, Question
from ...ledger.requests import Request
from ..posts import notices
from ..posts.replier import Author
from ..prompt_writer import escape_elements
from .votes import withdraw

_ANSWER_CHARS = 4000


def take_up(
    db: Connection, author: Author, thread: str, batch: Sequence[Request]
) -> list[Approval]:
    """Return what an earlier turn for these requests parked, and withdraw any that is undecided."""
    if not (ids := {request.id for request in batch if request.ran_before}):
        return []
    found = [each for each in approvals.parked(db, author.pubkey, thread) if each.request in ids]
    if undecided := [each.id for each in found if each.state == "open"]:
        why = notices.may_ask_again(author.name, "there is a new message for it here")
        withdraw(db, author, undecided, why)
        finish(db, author, [each for each in found if each.id in undecided])
    return [each for each in found if each.id not in undecided]


def has_lapsed(parked: Collection[Approval], batch: Sequence[Request]) -> bool:
    """Say whether the wait is over with no decision, and nobody has asked for anything since."""
    is_void = any(each.state in ("expired", "withdrawn") for each in parked)
    return is_void and all(request.ran_before for request in batch)


def finish(db: Connection, author: Author, parked: Collection[Approval]) -> None:
    """A decision is good for one turn only, so withdraw any approval that it did not use."""
    for each in parked:
        approvals.set_parked(db, each.id, parked=False)
    if parked:
        withdraw(db, author, [each.id for each in parked], f"{author.name} did not use it.")


def earlier_decision(db: Connection, agent: str, thread: str, again: Question) -> Approval | None:
    """If people have decided on exactly this while it was parked, use that decision up."""
    for each in approvals.parked(db, agent, thread):
        asked = each.question
        if (asked.kind, asked.subject, asked.scope) != (again.kind, again.subject, again.scope):
            continue
        if each.state == "rejected":
            return each
        if each.state == "used" or (each.state == "approved" and approvals.use(db, each)):
            approvals.set_parked(db, each.id, parked=False)
            return approvals.get(db, each.id)
    return None


def notes(author: Author, parked: Collection[Approval]) -> Iterator[str]:
    """Tell the agent what people decided while it was stopped."""
    for each in parked:
        if vote := each.reaction:
            is_answer = each.question.kind == "question" and each.state == "used"
            yield prompts.line(
                "notes/decided",
                "answered" if is_answer else "rejected" if each.state == "rejected" else "approved",
                person=author.team.name_of(vote.pubkey),
                what=escape_elements(one_line(each.question.title, 200)),
                answer=escape_elements(author.redact(vote.content)[:_ANSWER_CHARS]),
            )

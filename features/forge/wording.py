"""What the thread is told about pull requests. Text from an agent or the forge is quoted."""

from collections.abc import Sequence
from enum import StrEnum
from urllib.parse import quote

from ...chat.approving import HOW_TO_REPLY, NO, YES
from ...chat.markup import code, fenced
from ...common.text import one_line, visible
from ...common.units import format_duration
from ...ledger.pull_request_events import Stored
from ...ledger.pull_requests import Record
from .api import PullRequest
from .calls import Proposal, Summary
from .events import Details, Kind, details_of

_EXCERPTS_CHARS = 4000
_EVENTS_LISTED = 10


class ForgeNotice(StrEnum):
    """The reasons of this feature's own notices."""

    OPENED = "opened"
    PUSHED = "pushed"
    UNPUSHED = "unpushed"
    DELAYED = "delayed"
    NEWS = "pull_request"
    NEEDS_PERSON = "needs_person"
    MERGED = "merged"
    CLOSED = "closed"
    REVIEWED = "reviewed"


def link(of: Record | PullRequest) -> str:
    return f"[#{of.number}]({quote(of.url, safe=':/%')})"


def quoted(text: str) -> str:
    return fenced(visible(text))


def shown(proposal: Proposal) -> str:
    """Return the part of an approval's post that `serve` insists on."""
    where = f"{code(proposal.repository)}, into {code(proposal.base)}, at {proposal.commit[:12]}"
    text = f"{proposal.title}\n\n{proposal.body}".strip()
    return f"{where}:\n\n{quoted(text)}"


def asking(record: Record, proposal: Proposal, summary: Summary, expires_in_s: float) -> str:
    what, verb = "A pull request", "open"
    if record.number:
        what, verb = f"More commits for {link(record)}", "push"
    return "\n\n".join(
        [
            f"🔀 {what} in {shown(proposal)}",
            f"Commits:\n\n{quoted(summary.commits)}",
            f"Changes:\n\n{quoted(summary.diffstat or 'none')}",
            f"An approver reacts {YES} to {verb} it, or {NO} to drop it. {HOW_TO_REPLY} "
            f"This expires in {format_duration(expires_in_s)}.",
        ]
    )


def opened(found: PullRequest, commit: str, approver: str) -> str:
    by = f", approved by {approver}" if approver else ""
    return f"🔀 Opened {link(found)} {code(one_line(found.title, 200))} at {commit[:12]}{by}."


def pushed(found: PullRequest, summary: Summary) -> str:
    return f"⬆️ Pushed to {link(found)}:\n\n{quoted(summary.commits)}"


def not_pushed(record: Record, problem: str) -> str:
    commit = record.offered_commit[:12]
    if record.number:
        what = f"{commit} was not pushed to {link(record)}"
    else:
        what = f"No pull request was opened for {commit}"
    return f"⚠️ {what}. To try again, ask the agent to offer it again.\n\n{quoted(problem)}"


def not_offered(branch: str, problem: str) -> str:
    return f"⚠️ {code(branch)} cannot become a pull request.\n\n{quoted(problem)}"


def not_replied(record: Record, problem: str) -> str:
    return f"⚠️ A reply could not be posted on {link(record)}.\n\n{quoted(problem)}"


def delayed(problem: str) -> str:
    return f"⏳ Work on the forge is delayed. beekeep will keep trying.\n\n{quoted(problem)}"


def ended(record: Record) -> str:
    by = f" by {code(record.ended_by)}" if record.ended_by else ""
    if record.state == "merged":
        return f"🟣 {link(record)} was merged{by}."
    return f"⚫ {link(record)} was closed without a merge."


def news(record: Record, stored: Stored) -> str:
    """Describe an event that wakes nobody."""
    details = details_of(stored)
    if stored.kind == Kind.APPROVED:
        return f"👍 {code(details.name)} approved {link(record)}."
    if stored.kind == Kind.OUTSIDER:
        return (
            f"ℹ️ {code(details.name)} commented on {link(record)}, which wakes nobody: "
            f"{details.text}. Other such comments will not be mentioned here."
        )
    return f"⚠️ beekeep cannot read {link(record)}, and will keep trying.\n\n{quoted(details.text)}"


def needing_work(record: Record, events: Sequence[Stored]) -> str:
    """Describe events for people. The agent is given them in full, in its prompt."""
    listed = events[:_EVENTS_LISTED]
    room = _EXCERPTS_CHARS // len(listed)
    parts = [_excerpt(record, Kind(each.kind), details_of(each), room) for each in listed]
    more = [f"And {len(events) - len(listed)} more."] if events[len(listed) :] else []
    return "\n\n".join([*parts, *more])


def _excerpt(record: Record, kind: Kind, details: Details, room: int) -> str:
    if comment := details.comment:
        line = f":{comment.line}" if comment.line else ""
        place = f" at {code(one_line(comment.path, 200) + line)}" if comment.path else ""
        did = "asked for changes to" if comment.verdict else "commented on"
        head = f"💬 {code(comment.author)} {did} {link(record)}{place}."
        body = comment.body if len(comment.body) <= room else comment.body[:room] + "…"
        return f"{head}\n\n{quoted(body)}" if body.strip() else head
    if kind is Kind.BLOCKED:
        return f"🔁 {record.offered_commit[:12]} stays off the forge until the review gate passes."
    if kind is Kind.DIVERGED:
        return f"⚠️ {link(record)} has commits that the agent's branch lacks, so it must merge."
    head = f"⚠️ {link(record)} conflicts with {code(record.base)}."
    if kind is Kind.CHECK:
        name = code(one_line(details.name, 200))
        head = f"🔴 The check {name} failed on {link(record)}, at {details.commit[:12]}."
    end = details.text if len(details.text) <= room else "…" + details.text[-room:]
    return f"{head}\n\n{quoted(end)}" if end else head


def needs_person(agent: str, attempts: int, what: str) -> str:
    return (
        f"{agent} was not woken for what follows, as it has used its {attempts} `fix_attempts`. "
        f"Mention it here if it should go on.\n\n{what}"
    )


def asking_to_run_fork(repository: str, found: PullRequest, expires_in_s: float) -> str:
    return (
        f"🍴 {link(found)} in {code(repository)} comes from a fork, by {code(found.author)}:\n\n"
        f"{quoted(one_line(found.title, 200))}\n\n"
        "Reviewing it runs its code on this host, with the reviewers' model keys. Read it first. "
        f"An approver reacts {YES} to review {found.commit[:12]}, or {NO} to drop it. "
        f"{HOW_TO_REPLY} This expires in {format_duration(expires_in_s)}."
    )


def reviewed(found: PullRequest, outcome: str) -> str:
    return f"📝 The review of {found.commit[:12]} is on {link(found)}. Its outcome: {outcome}."


def not_reviewed(number: int, problem: str) -> str:
    return f"⚠️ No review was posted on #{number}.\n\n{quoted(problem)}"

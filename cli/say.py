"""`beekeep say`."""

from pathlib import Path

import anyio

from ..app.post_and_wait import Message, converse
from ..app.startup import self_command
from ..chat.marks import TAG, marks_of
from ..chat.mentions import readable
from ..common.units import format_duration
from ..relay.events import MESSAGE_KINDS, Event
from .common import load_roster, print_json, print_stderr, printable

_FAILURE_NOTICES = ("failed", "budget", "loop", "too_old", "undeliverable", "stopped")


def run(roster_path: Path | None, message: Message, wait: float, *, as_json: bool) -> int:
    roster = load_roster(roster_path)
    team = roster.team

    def show(event: Event) -> None:
        body = readable(event.content, team) if event.kind in MESSAGE_KINDS else "🏁 (nothing more)"
        print(f"{team.name_of(event.pubkey)}: {printable(body)}\n", flush=True)
        for tag in event.tags_named(TAG):
            if tag[1] == "approval":
                print_stderr(
                    f"To decide from here: {self_command(roster)} approve {tag[2]}, or reject\n"
                )

    speaker = roster.speaker(message.person).identity()
    question, exchange = anyio.run(
        converse, roster, speaker, message, wait, None if as_json else show, print_stderr
    )
    unanswered = sorted({team.name_of(agent) for agent, _ in exchange.waiting_for})
    if as_json:
        replies = [
            {
                "id": event.id,
                "from": team.name_of(event.pubkey),
                "text": event.content,
                "notice": marks_of(event, team).notice,
            }
            for event in exchange.events
        ]
        print_json({"id": question.id, "replies": replies, "waiting_for": unanswered})
    for agent in exchange.refusing:
        print_stderr(
            f"{team.name_of(agent)} was mentioned by someone that its `respond_to` leaves out."
        )
    if unanswered and wait:
        print_stderr(f"No answer from {', '.join(unanswered)} within {format_duration(wait)}. See:")
        print_stderr(f"    {self_command(roster)} why {question.id[:12]}")
    elif not as_json:
        names = ", ".join(f"@{agent.name}" for agent in team.agents)
        is_for_someone = exchange.events or unanswered or exchange.is_command
        hint = "" if is_for_someone else f"It mentions none of the agents ({names}). "
        print_stderr(f"Posted. {hint}To go on in this thread, add --thread {question.id}")
    failed = any(marks_of(event, team).notice in _FAILURE_NOTICES for event in exchange.events)
    return int(
        failed or bool(unanswered and wait) or bool(exchange.refusing and not exchange.events)
    )

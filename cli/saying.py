"""`beekeep say`."""

import sys
from pathlib import Path

import anyio

from ..app.conversation import Message, converse
from ..app.startup import self_command
from ..chat.marks import TAG, marks_of
from ..chat.mentions import readable
from ..common.units import format_duration
from ..relay.events import MESSAGE_KINDS, Event
from .common import load_roster, print_json, printable

_FAILURES = ("failed", "budget", "loop", "too_old", "undeliverable", "stopped")


def say(flag: Path | None, message: Message, wait: float, *, as_json: bool) -> int:
    roster = load_roster(flag)
    team = roster.team

    def show(event: Event) -> None:
        body = readable(event.content, team) if event.kind in MESSAGE_KINDS else "🏁 (nothing more)"
        print(f"{team.name_of(event.pubkey)}: {printable(body)}\n", flush=True)
        for tag in event.tags_named(TAG):
            if tag[1] == "approval":
                _hint(f"To decide from here: {self_command(roster)} approve {tag[2]}, or reject\n")

    speaker = roster.speaker(message.person).identity()
    question, exchange = anyio.run(
        converse, roster, speaker, message, wait, None if as_json else show, _hint
    )
    late = sorted({team.name_of(agent) for agent, _ in exchange.waiting_for})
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
        print_json({"id": question.id, "replies": replies, "waiting_for": late})
    for agent in exchange.refusing:
        _hint(f"{team.name_of(agent)} was mentioned by someone that its `respond_to` leaves out.")
    if late and wait:
        _hint(f"No answer from {', '.join(late)} within {format_duration(wait)}. See:")
        _hint(f"    {self_command(roster)} why {question.id[:12]}")
    elif not as_json:
        names = ", ".join(f"@{agent.name}" for agent in team.agents)
        asked = "" if exchange.events or late else f"It mentions none of the agents ({names}). "
        _hint(f"Posted. {asked}To go on in this thread, add --thread {question.id}")
    failed = any(marks_of(event, team).notice in _FAILURES for event in exchange.events)
    return int(failed or bool(late and wait) or bool(exchange.refusing and not exchange.events))


def _hint(text: str) -> None:
    print(text, file=sys.stderr)

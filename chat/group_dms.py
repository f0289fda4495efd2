"""Whom a message calls in a DM of three or more, where clients tag every participant. Pure."""

import re
from dataclasses import replace

from ..relay.channels import Channel
from ..relay.dialects import Dialect
from ..relay.events import MESSAGE_KINDS, Event
from ..roster.team import Team
from .commands import read_command
from .mentions import resolve, without_mentions
from .threads import Thread

_ANY_NAME = re.compile(r"(?<![\w`])@\w")


def as_addressed(message: Event, channel: Channel, team: Team, dialect: Dialect) -> Event:
    """Return the message with the tags that it would have in a channel: of those whom it names.

    The result keeps the message's id, and so may no longer match its signature.
    """
    if not channel.direct or message.kind not in MESSAGE_KINDS:
        return message
    if team.is_ours(message.pubkey) or dialect.workflow(message):
        return message
    tagged = set(message.values("p"))
    others = set(channel.members or tagged) - {message.pubkey}
    if len(others) < 2 or not others <= tagged:
        return message
    kept = (tag for tag in message.tags if tag[:1] != ("p",))
    called = sorted(_called(message.content, others, team, dialect))
    return replace(message, tags=(*kept, *(("p", key) for key in called)))


def follow_up_thread(
    message: Event, thread: Thread, channel: Channel, team: Team, dialect: Dialect
) -> Thread:
    """Return the part of a conversation in which the message's author keeps talking to one agent.

    That is all of a DM in which the others are agents. Where people can also talk to each other, it
    is only a message and its replies, or one question would send an agent all their later talk.
    """
    people = [key for key in channel.members or () if not team.is_a("agent", key)]
    if not channel.direct or len(people) == 1:
        return thread
    root, parent = dialect.lineage(message)
    return Thread(channel.id, root or parent or message.id)


def _called(text: str, others: set[str], team: Team, dialect: Dialect) -> set[str]:
    called = {member.pubkey for member in resolve(text, team, dialect)[1]}
    if _ANY_NAME.search(without_mentions(text, team)):
        # A name that the roster lacks may be that of any participant whom it lacks.
        called |= {key for key in others if not team.get(key)}
    command = None if called else read_command(text, team)
    if command and command.verb != "continue":  # that one finds the agent that was stopped
        return {key for key in others if team.is_a("agent", key)}
    return called

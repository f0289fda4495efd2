"""Whom a person is talking to in a thread, so that they need not say it each time. Pure."""

from ..relay.dialects import Dialect
from ..relay.events import Event
from ..roster.team import Team
from .marks import marks_of
from .mentions import named_in

NOBODY = ""


def partners_after(message: Event, team: Team, dialect: Dialect) -> dict[str, str]:
    """Return, for each person whose partner this message settles, the agent or NOBODY."""
    named = named_in(message, team, dialect)
    if team.is_a("person", message.pubkey) and named:
        agents = [key for key in named if team.is_a("agent", key)]
        return {message.pubkey: agents[0] if len(agents) == 1 else NOBODY}
    if team.is_a("agent", message.pubkey) and marks_of(message, team).notice is None:
        return {key: message.pubkey for key in named if team.is_a("person", key)}
    return {}


def meant_for(
    message: Event, replied_to: str | None, partner: str, team: Team, dialect: Dialect
) -> str:
    """Return the one agent that a message which names nobody is for, or NOBODY.

    `replied_to` is the author of its parent, unless that is merely the thread's first message.
    """
    if not team.is_a("person", message.pubkey) or named_in(message, team, dialect):
        return NOBODY
    if replied_to in (None, message.pubkey):
        return partner
    return replied_to if replied_to and team.is_a("agent", replied_to) else NOBODY

"""Reads a control command, such as `@scout !stop`, out of a person's message. Pure."""

import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ..relay.dialects import Dialect
from ..relay.events import Event
from ..roster.team import Team
from .mentions import after_mentions, named_in, without_mentions

Verb = Literal[
    "stop",
    "pause",
    "resume",
    "reset",
    "continue",
    "status",
    "shutdown",
    "help",
    "approve",
    "reject",
    "model",
    "diff",
    "override",
    "ack",
    "close",
]

_VERBS: dict[str, Verb] = {
    **{v: v for v in get_args(Verb)},
    "cancel": "stop",
    "rotate": "reset",
    "acknowledge": "ack",
}
_SAID_IN_REPLY = ("stop", "approve", "reject", "override", "ack", "close")
_EVERYONE = r"(?:all|team|everyone)"
# A phone's keyboard may put a space after the `!`, and a capital after that.
_COMMAND = re.compile(
    rf"[\s,:]*(?P<before>@{_EVERYONE}\b[\s,:]*)?! ?(?P<verb>[a-z]+)(?![\w-])"
    rf"(?P<after>\s+@?{_EVERYONE}\b)?",
    re.IGNORECASE,
)
_REASON = re.compile(r"! ?override\b[\s,:]*(?P<reason>.*)", re.IGNORECASE | re.DOTALL)
_SLASH_COMMAND = re.compile(r"/(?P<name>[\w:$-]+)(?:\s|$)")
_READ_CHARS = 2000


@dataclass(frozen=True)
class Command:
    verb: Verb
    agents: frozenset[str]
    """The keys of the agents that it names. With none, it is for the whole team."""
    everywhere: bool = False
    """It says "all", and so is not only about its own thread."""
    argument: str = ""
    """The rest of its line. For `!override`, the rest of the message, as it was written."""

    @property
    def always_gets_reply(self) -> bool:
        """No agent replies to a vote that counts, or to an `!ack` or `!close` that works."""
        return self.verb not in ("approve", "reject", "override", "ack", "close")


@dataclass(frozen=True)
class SlashCommand:
    """It may be one of the agent's own commands."""

    name: str
    text: str
    """The message, from the slash on."""


def command_in(message: Event, team: Team, dialect: Dialect) -> Command | None:
    """The command must be the first word that is not a mention: prose about one is only prose."""
    text = message.content[:_READ_CHARS]
    if "!" not in text or team.is_ours(message.pubkey) or dialect.workflow(message):
        return None
    if (command := read_command(text, team)) is None:
        return None
    if command.verb == "override" and (given := _REASON.search(text)):
        # A reason is free text. It may start with "all", or hold an @ that addresses nobody.
        command = Command("override", frozenset(), argument=given["reason"].strip())
        text = text[: given.start("reason")]
    named = named_in(message, team, dialect)
    agents = frozenset(key for key in named if team.is_a("agent", key))
    # A reply may tag its parent's author. Any other tag of a stranger may be another harness's bot.
    is_reply = command.verb in _SAID_IN_REPLY and dialect.lineage(message) != (None, None)
    is_anothers = not is_reply and not all(map(team.get, named))
    if not agents and (is_anothers or re.search("@|nostr:", _COMMAND.sub("", text, count=1))):
        return None
    return replace(command, agents=agents)


def read_command(text: str, team: Team) -> Command | None:
    """Read the words alone, whoever wrote them and whomever they name."""
    text = without_mentions(text[:_READ_CHARS], team)
    found = _COMMAND.match(text)
    if found is None or (verb := _VERBS.get(found["verb"].lower())) is None:
        return None
    argument = text[found.end() :].partition("\n")[0].strip(" \t\r:=`\"'“”.")
    return Command(verb, frozenset(), bool(found["before"] or found["after"]), argument)


def slash_command_in(message: Event, team: Team) -> SlashCommand | None:
    """Only a listed person's words go to an agent without the wrapping that says who wrote them."""
    if "/" not in message.content or not team.is_a("person", message.pubkey):
        return None
    found = _SLASH_COMMAND.match(text := after_mentions(message.content, team).strip())
    return SlashCommand(found["name"], text) if found else None

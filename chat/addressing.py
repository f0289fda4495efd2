"""Whether a message is a request to an agent. The bridge and the watchdog share these rules."""

from dataclasses import dataclass
from enum import StrEnum

from ..relay.channels import Channel
from ..relay.events import MESSAGE_KINDS, Event
from ..roster.schema import RespondTo
from ..roster.team import Team
from .marks import marks_of
from .mentions import linked_keys


class Verdict(StrEnum):
    MENTIONED = "mentioned"
    DIRECT_MESSAGE = "direct_message"
    NOT_A_MESSAGE = "not_a_message"
    OWN_MESSAGE = "own_message"
    NOTICE = "notice"
    NUDGE = "nudge"
    NOT_ADDRESSED = "not_addressed"
    BEFORE_FIRST_START = "before_first_start"
    AUTHOR_NOT_ALLOWED = "author_not_allowed"

    @property
    def is_request(self) -> bool:
        return self in (Verdict.MENTIONED, Verdict.DIRECT_MESSAGE)


EXPLANATIONS = {
    Verdict.MENTIONED: "it mentions this agent",
    Verdict.DIRECT_MESSAGE: "it is a direct message to this agent",
    Verdict.NOT_A_MESSAGE: "it is not a chat message",
    Verdict.OWN_MESSAGE: "this agent wrote it",
    Verdict.NOTICE: "it is one of beekeep's own notices, which wake nobody",
    Verdict.NUDGE: "it is a nudge, which revives a request and is not a new one",
    Verdict.NOT_ADDRESSED: "it does not mention this agent's public key",
    Verdict.BEFORE_FIRST_START: "it is dated before this agent first started",
    Verdict.AUTHOR_NOT_ALLOWED: "its author is not one that `respond_to` admits: see [people]",
}


@dataclass(frozen=True)
class Addressee:
    pubkey: str
    respond_to: RespondTo
    first_start: int


def judge(event: Event, channel: Channel, agent: Addressee, team: Team) -> Verdict:
    if event.kind not in MESSAGE_KINDS:
        return Verdict.NOT_A_MESSAGE
    if event.pubkey == agent.pubkey:
        return Verdict.OWN_MESSAGE
    marks = marks_of(event, team)
    if marks.notice is not None:
        return Verdict.NOTICE
    if marks.nudges:
        return Verdict.NUDGE
    addressed = _addressed(event, channel, agent.pubkey, team)
    if not addressed:
        return Verdict.NOT_ADDRESSED
    if event.created_at < agent.first_start:
        return Verdict.BEFORE_FIRST_START
    if (allowed := admitted(agent.respond_to, team)) is not None and event.pubkey not in allowed:
        return Verdict.AUTHOR_NOT_ALLOWED
    return addressed


def admitted(respond_to: RespondTo, team: Team) -> set[str] | None:
    """Return the keys that may ask, or None for anyone."""
    if respond_to == "anyone":
        return None
    if respond_to == "owners":
        # Only teammates that are as strict: anyone else could otherwise ask through them.
        return {
            member.pubkey
            for member in team.members
            if "owner" in member.roles or member.respond_to == "owners" or member.kind == "service"
        }
    return {member.pubkey for member in team.members}


def _addressed(event: Event, channel: Channel, pubkey: str, team: Team) -> Verdict | None:
    if pubkey in event.values("p"):
        return Verdict.MENTIONED
    if team.is_ours(event.pubkey):
        return None  # we tag exactly those whom we mean to wake
    if pubkey in linked_keys(event.content):
        return Verdict.MENTIONED
    if channel.direct and channel.members == frozenset((pubkey, event.pubkey)):
        return Verdict.DIRECT_MESSAGE
    return None

"""What the reactions to a post that asks for approval add up to. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..relay.dialects import Dialect
from ..relay.events import Event, Kind
from ..roster.team import Team

Vote = Literal["yes", "always", "no"]

YES, ALWAYS, NO = "✅", "🔓", "❌"

_VOTES: dict[str, Vote] = {
    **dict.fromkeys((YES, "✔", "☑", ":white_check_mark:", ":heavy_check_mark:"), "yes"),
    **dict.fromkeys((":ballot_box_with_check:", ":check_mark_button:", ":check_mark:"), "yes"),
    **dict.fromkeys((ALWAYS, ":unlock:", ":unlocked:"), "always"),
    **dict.fromkeys((NO, "✖", "❎", ":x:", ":cross_mark:"), "no"),
}


@dataclass(frozen=True)
class Ruling:
    state: Literal["open", "approved", "rejected", "expired", "withdrawn"]
    reaction: Event | None = None
    unentitled: Sequence[str] = ()
    """The keys of people who voted and may not."""


def vote_of(reaction: Event, post: Event) -> Vote | None:
    if reaction.kind != Kind.REACTION or reaction.values("e")[-1:] != [post.id]:
        return None
    return _VOTES.get(reaction.content.strip().rstrip("\ufe0e\ufe0f"))


def rule(
    post: Event,
    seen: Sequence[Event],
    dialect: Dialect,
    team: Team,
    *,
    grants: bool,
    expires_at: float,
    now: float,
) -> Ruling:
    """`seen` is the post and all that refers to it or its reactions. `grants` makes 🔓 a vote."""

    def is_deleted(event: Event) -> bool:
        return any(dialect.deletes(each, event.id, event.pubkey) for each in seen)

    # Buzz lets an agent's owner edit its posts, and an approver would then read other words.
    edits = (e for e in seen if e.kind == Kind.EDIT and post.id in e.values("e"))
    is_edited = any(e.pubkey == post.pubkey or dialect.name == "buzz" for e in edits)
    if post not in seen or is_deleted(post) or is_edited:
        return Ruling("withdrawn")
    approvers = {member.pubkey for member in team.approvers}
    counted: dict[Vote, Event] = {}
    unentitled = []
    for event in seen:
        vote = vote_of(event, post)
        if vote is None or (vote == "always" and not grants) or is_deleted(event):
            continue
        if event.pubkey not in approvers:
            unentitled += [] if team.is_ours(event.pubkey) else [event.pubkey]
        elif event.created_at <= expires_at:
            counted.setdefault(vote, event)
    if "no" in counted:
        return Ruling("rejected", counted["no"], unentitled)
    if reaction := counted.get("always") or counted.get("yes"):
        return Ruling("approved", reaction, unentitled)
    return Ruling("expired" if now >= expires_at else "open", None, unentitled)

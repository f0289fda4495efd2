"""What the reactions and replies to a post that asks for approval add up to. Pure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from ..relay.dialects import Dialect
from ..relay.events import MESSAGE_KINDS, Event, Kind
from ..roster.team import Team
from .commands import read_command

Vote = Literal["yes", "always", "no"]

YES, ALWAYS, NO = "✅", "🔓", "❌"
HOW_TO_REPLY = "Without reactions, reply `!approve` or `!reject`."

_POST_LEAD_S = 30  # our posts can be dated ahead of the clock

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
    was_ticked: bool = False
    """An approver said yes to a question that takes an answer in words."""


def vote_of(reaction: Event, post: Event) -> Vote | None:
    if reaction.kind != Kind.REACTION or reaction.values("e")[-1:] != [post.id]:
        return None
    return _VOTES.get(reaction.content.strip().rstrip("\ufe0e\ufe0f"))


def vote_in(event: Event, post: Event, team: Team) -> Vote | None:
    """Read a reaction to the post, or an `!approve` or `!reject` that is known to be about it."""
    if event.kind not in MESSAGE_KINDS:
        return vote_of(event, post)
    command = read_command(event.content, team)
    if command is None or event.value("h") != post.value("h"):
        return None
    if command.verb == "approve":
        return "always" if "always" in command.argument.casefold().split()[:2] else "yes"
    return "no" if command.verb == "reject" else None


def could_be_about(reply: Event, post: Event, approval_id: str) -> bool:
    """Say whether a signed reply names an approval, or follows its post in the same thread."""
    theirs, ours = ({*event.values("e"), *event.values("q")} for event in (reply, post))
    is_in_thread = bool(theirs & {post.id, *ours}) or not (theirs or ours)
    follows = is_in_thread and reply.created_at >= post.created_at - _POST_LEAD_S
    return follows or post.id in theirs or approval_id in reply.content.casefold()


def rule(
    post: Event,
    seen: Sequence[Event],
    dialect: Dialect,
    team: Team,
    *,
    grants: bool,
    expires_at: float,
    now: float,
    replies: Collection[str] = (),
    needs_words: bool = False,
) -> Ruling:
    """`seen` is the post, its reactions, the messages `replies`, and all that refers to these.

    `grants` makes 🔓 a vote. With `needs_words`, only a no is one.
    """

    def is_deleted(event: Event) -> bool:
        return any(dialect.deletes(each, event.id, event.pubkey) for each in seen)

    def is_edited(event: Event) -> bool:
        # Buzz lets an agent's owner edit its posts, and an approver would then read other words.
        edits = (e for e in seen if e.kind == Kind.EDIT and event.id in e.values("e"))
        return any(e.pubkey == event.pubkey or dialect.name == "buzz" for e in edits)

    if post not in seen or is_deleted(post) or is_edited(post):
        return Ruling("withdrawn")
    approvers = {member.pubkey for member in team.approvers}
    counted: dict[Vote, Event] = {}
    unentitled = []
    for event in seen:
        is_reply = event.id in replies and not is_edited(event)
        vote = vote_in(event, post, team) if is_reply else vote_of(event, post)
        if vote is None or (vote == "always" and not grants) or is_deleted(event):
            continue
        if event.pubkey not in approvers:
            unentitled += [] if team.is_ours(event.pubkey) else [event.pubkey]
        elif event.created_at <= expires_at or vote == "no":
            counted.setdefault(vote, event)
    if "no" in counted:
        return Ruling("rejected", counted["no"], unentitled)
    if (reaction := counted.get("always") or counted.get("yes")) and not needs_words:
        return Ruling("approved", reaction, unentitled)
    return Ruling("expired" if now >= expires_at else "open", None, unentitled, bool(reaction))

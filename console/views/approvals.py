"""What waits for a ✅ or an answer, and what was decided earlier."""

from dataclasses import dataclass

from ...bridge.approvals.agent_questions import answerers_of
from ...chat.approving import vote_in
from ...chat.threads import Thread
from ...ledger import approvals, drafts
from ...ledger.approvals import Approval
from ...ledger.drafts import Draft
from ..address import Address
from ..viewer import Place, Viewer

PAGE = 30

_HIDDEN = "In a channel that you are not in"
_KINDS = {
    "permission": "Permission",
    "question": "Question",
    "jira": "Jira draft",
    "pull_request": "Pull request",
}
_REASONS = {
    "expired": "Nobody decided in time.",
    "replaced": "A newer one took its place.",
    "withdrawn": "The work was stopped, or its post was changed.",
}


@dataclass(frozen=True)
class ApprovalCard:
    id: str
    kind: str
    agent: str
    title: str
    html: str
    """The whole post, since an approver must see all that they approve."""
    post: str
    channel: str
    place: Place | None
    asked_at: float
    expires_at: float
    outcome: str
    """Empty while it is open."""
    needs_reply: bool
    grants: bool
    may_decide: bool
    may_answer: bool


@dataclass(frozen=True)
class Decided:
    card: ApprovalCard
    status: str
    reason: str
    key: str | None = None
    """The issue in Jira."""
    url: str | None = None


@dataclass(frozen=True)
class Approvals:
    cards: list[ApprovalCard]
    earlier: list[Decided]
    more: int | None


async def read(viewer: Viewer, address: Address) -> Approvals:
    count = address.count("earlier", PAGE)
    latest = await viewer.ledger.read(approvals.latest, count + 1)
    filed = {each.approval.id: each for each in await viewer.ledger.read(drafts.latest, count)}
    earlier = [
        _decided(viewer, each, filed.get(each.id))
        for each in reversed(latest[-count:])
        if each.state != "open"
    ]
    return Approvals(await cards(viewer), earlier, count + PAGE if len(latest) > count else None)


async def cards(viewer: Viewer) -> list[ApprovalCard]:
    """The latest decided ones are among them, so that a page can keep such a card in its place."""
    ledger = viewer.ledger
    found = [*await ledger.read(approvals.live), *await ledger.read(approvals.latest, PAGE)]
    posted = {each.id: each for each in found if each.post_state == "delivered"}
    return [card_of(viewer, each) for each in sorted(posted.values(), key=lambda a: a.asked_at)]


def card_of(viewer: Viewer, approval: Approval) -> ApprovalCard:
    question, me = approval.question, viewer.me
    place = viewer.place(approval.thread, message=approval.post.id)
    needs_reply, is_shown = question.kind == "question", bool(place) or me is None
    return ApprovalCard(
        approval.id,
        _KINDS.get(question.kind) or question.kind.replace("_", " ").capitalize(),
        viewer.name_of(approval.agent),
        question.title if is_shown else _HIDDEN,
        viewer.html(approval.post.content if is_shown else _HIDDEN),
        approval.post.id,
        Thread.from_key(approval.thread).channel,
        place,
        approval.asked_at,
        question.expires_at,
        _outcome(viewer, approval),
        needs_reply,
        grants=question.scope is not None,
        may_decide=bool(place) and viewer.has_role("approver"),
        may_answer=bool(place and me and needs_reply and me.pubkey in answerers_of(approval)),
    )


def _outcome(viewer: Viewer, approval: Approval) -> str:
    state, reaction = approval.state, approval.reaction
    if state == "open":
        return ""
    if reaction is None or state not in ("approved", "used", "rejected"):
        return state.capitalize()
    by = viewer.name_of(reaction.pubkey)
    if state == "rejected":
        return f"Rejected by {by}"
    if approval.question.kind == "question":
        return f"Answered by {by}"
    is_grant = vote_in(reaction, approval.post, viewer.team) == "always"
    return f"Approved by {by}{', for this thread' * is_grant}"


def _decided(viewer: Viewer, approval: Approval, draft: Draft | None) -> Decided:
    card, reason = card_of(viewer, approval), _REASONS.get(approval.state, "")
    if draft is None or card.title == _HIDDEN:
        return Decided(card, card.outcome, reason)
    if draft.state == "waiting":
        return Decided(card, card.outcome, draft.problem or reason)
    jira, status = (
        viewer.roster.file.jira,
        f"{draft.state.capitalize()}, {card.outcome[:1].lower()}{card.outcome[1:]}",
    )
    url = jira.page_of(draft.key) if jira and draft.key else None
    return Decided(card, status, "" if draft.key else draft.problem or reason, draft.key, url)

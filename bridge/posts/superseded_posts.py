"""Takes out of the outbox what another ledger has said since, or has made needless.

A backup may hold the unsent posts of a turn. If the team ran on another ledger before the backup
was restored, the same requests have had a second turn, and the relay has that turn's posts.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ...chat import marks
from ...common import clock
from ...ledger import approvals, outbox, requests
from ...ledger.database import Ledger
from ...ledger.outbox import Pending
from ...relay.events import MESSAGE_KINDS, Event, Kind
from ...relay.keys import SecretKey
from ...relay.link import Link
from . import earlier_posts

_WHY = "the relay already shows the ending of its request"


class _TurnPost(NamedTuple):
    post: Pending
    asked_at: dict[str, int]
    """The date of each request that it ends or was sent for."""
    approval: str | None


async def drop(ledger: Ledger, link: Link, channel: str, numbers: Sequence[int]) -> None:
    """Compare these posts of a channel with the relay's, or raise InDoubt."""
    key = link.identity.key
    if posts := await ledger.read(_of_turns, key.pubkey, numbers):
        since = min(date for each in posts for date in each.asked_at.values())
        shown = await earlier_posts.read(
            link, channel, since, kinds=(*MESSAGE_KINDS, Kind.REACTION)
        )
        await ledger.write(_drop, key, numbers, shown, clock.now())


def _of_turns(db: Connection, agent: str, numbers: Sequence[int]) -> list[_TurnPost]:
    """A post with a `once` mark is left out, since the relay is always asked about that."""
    asking = {each.post.id: each for each in approvals.live(db, agent)}
    found = []
    for post in outbox.pending(db, agent):
        if post.seq in numbers and not marks.once_of(post.event):
            own, approval = marks.own_marks(post.event), asking.get(post.event.id)
            ids = {approval.request} if approval else own.closes | own.sent_during
            stored = filter(None, (requests.find(db, agent, id_) for id_ in ids))
            if asked_at := {request.id: request.created_at for request, _ in stored}:
                found.append(_TurnPost(post, asked_at, approval.id if approval else None))
    return found


def _drop(
    db: Connection, key: SecretKey, numbers: Sequence[int], shown: Iterable[Event], now: float
) -> None:
    posts, unknown = _of_turns(db, key.pubkey, numbers), {event.id: event for event in shown}
    unsent = [each for each in posts if each.post.event.id not in unknown]
    for thread in {each.post.thread for each in posts}:
        for known in outbox.events_in(db, thread):
            unknown.pop(known.id, None)
    endings = {id_: each for each in unknown.values() for id_ in marks.own_marks(each).closes}
    returned = {back for each in unknown.values() for back in marks.own_marks(each).returns}

    for post, asked_at, approval in unsent:
        own, ended = marks.own_marks(post.event), asked_at.keys() & endings.keys()
        # A ledger that did not know of a hand-off has ended its request without waking the giver.
        is_needless = ended == asked_at.keys() and returned.issuperset(own.returns)
        if copy := next((e for e in unknown.values() if e.draft == post.event.draft), None):
            outbox.settle_as(db, post, unknown.pop(copy.id), now)
        elif is_needless and own.closes:
            outbox.settle_as(db, post, endings[min(ended)], now)
        elif is_needless:
            outbox.settle(db, post, "refused", _WHY, now)
            if approval:
                approvals.decide(db, approval, "withdrawn", None, now)
        elif ended and own.closes:
            for_the_rest = marks.without(post.event.draft, ended, returned).sign(key)
            outbox.replace(db, post, for_the_rest, post.purpose, _WHY, now)

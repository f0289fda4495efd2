"""Reports an agent's notices, and whatever it sent that beekeep cannot show or do."""

from collections.abc import Callable

from sqlalchemy import Connection

from ...chat.marks import NoticeReason
from ...common import clock
from ...common.text import digest, one_line
from ...ledger import outbox, sightings
from ...ledger.database import Ledger
from ...runner.activity import UNSUPPORTED, Activity, File, Mode, Notice
from ...runner.stream import Reader
from ..posts import notices
from .admission import AdmittedTurn

_STEPS = 50
_POSTS = 5
"""For one turn, at most `_STEPS` are stored and `_POSTS` are posted."""


async def report(
    ledger: Ledger, reader: Reader, latest_turn: Callable[[], AdmittedTurn | None]
) -> None:
    """Store each for `beekeep why`. Post each error, and each unsupported feature, once."""
    counted_for, steps, posts = None, set[str](), 0
    async for item in reader.items:
        if (admitted := latest_turn()) is not counted_for:
            counted_for, steps, posts = admitted, set(), 0
        step = one_line(_in_words(item), 500)
        if admitted is None or step in steps:
            continue
        is_news = isinstance(item, Notice) and item.is_problem
        post = (
            notices.from_agent(admitted.author.name, step) if is_news and posts < _POSTS else None
        )
        if post or len(steps) < _STEPS:
            steps.add(step)
            posts += bool(post)
            await ledger.write(_store, admitted, step, post, clock.now())


def _in_words(item: Activity) -> str:
    if isinstance(item, File):
        return f"produced {item.name} {item.uri}"
    if isinstance(item, Mode):
        return f"is in mode {item.name}"
    assert isinstance(item, Notice)
    return item.text if item.severity == UNSUPPORTED else f"reports ({item.severity}): {item.text}"


def _store(
    db: Connection,
    admitted: AdmittedTurn,
    step: str,
    post: str | None,
    now: float,
) -> None:
    sightings.add_step(db, admitted.author.pubkey, admitted.replier.ids[-1:], "agent", step, now)
    if post:
        once = f"agent/{admitted.author.pubkey}/{admitted.thread.key}/{digest(step)}"
        outbox.add(db, admitted.replier.quietly().notice(NoticeReason.AGENT, post, once=once), now)

"""What a prompt shows from outside its thread: the canvas, nearby diff posts, linked messages."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import anyio

from ... import prompts
from ...chat import finding
from ...chat.finding import Found
from ...chat.message_links import MessageLink, links_in
from ...chat.threads import Thread
from ...common.text import digest
from ...common.units import DAY
from ...relay.canvas import Board
from ...relay.dialects import Dialect
from ...relay.errors import RelayError
from ...relay.events import Event
from ...relay.link import Link
from ..prompt_writer import PromptWriter

MAX_LINKS = 5
QUOTED_CHARS = 60_000
"""For the linked messages of one prompt together, and likewise for its diff posts."""
JUST_BEFORE_S = 1800
"""A diff post this close before a thread's first request is quoted. Others are only listed."""

_LISTED_FOR_S = 7 * DAY
_LINKS_WAIT_S = 10


class Surroundings(NamedTuple):
    canvas: Event | None
    diffs_quoted: list[Event]
    diffs_listed: list[Event]
    linked: Found
    links_unread: list[MessageLink]

    @property
    def posts(self) -> list[Event]:
        canvas = [self.canvas] if self.canvas else []
        return [*canvas, *self.diffs_quoted, *self.diffs_listed, *self.linked.posts]

    @property
    def told(self) -> list[str]:
        """Return the ids of what a session is told only once."""
        once = [self.canvas, *self.diffs_quoted, *self.diffs_listed]
        return [event.id for event in once if event]


def diffs_in(thread: Thread, board: Board, dialect: Dialect) -> set[str]:
    """Return the ids of the thread's latest diff posts, of which the ledger knows nothing."""
    return {d.id for d in board.diffs if thread.root in (None, d.id, dialect.lineage(d).root)}


async def gather(
    link: Link | None,
    thread: Thread,
    board: Board,
    dialect: Dialect,
    messages: Sequence[Event],
    shown: Collection[str],
) -> Surroundings:
    """`messages` are those whose links count, ending with a request. `shown` holds digests."""
    canvas = board.canvas
    if canvas and (digest(canvas.id) in shown or not (shown or canvas.content.strip())):
        canvas = None  # a blank page is news only to a session that may have seen it filled
    asked_at, inside = messages[-1].created_at, diffs_in(thread, board, dialect)
    diffs = [
        diff
        for diff in board.diffs
        if diff.id not in inside
        and digest(diff.id) not in shown
        and dialect.lineage(diff).root is None
        and asked_at - diff.created_at <= _LISTED_FOR_S
    ]
    quoted = [d for d in diffs if not shown and 0 <= asked_at - d.created_at <= JUST_BEFORE_S]
    listed = [diff for diff in diffs if diff not in quoted]

    present = {message.id for message in (*messages, *quoted)}
    pasted = (each for message in reversed(messages) for each in links_in(message.content))
    wanted = [each for each in dict.fromkeys(pasted) if each.id not in present][:MAX_LINKS]
    linked = await _follow(link, thread.channel, wanted)
    unread = [each for each in wanted if all(post.id != each.id for post in linked.posts)]
    return Surroundings(canvas, quoted, listed, linked, unread)


def notes_on(around: Surroundings, writer: PromptWriter) -> list[str]:
    notes = [writer.canvas(around.canvas)] if around.canvas else []
    if diffs := around.diffs_quoted:
        shown = writer.found(Found(diffs, {}), QUOTED_CHARS // len(diffs))
        notes.append(prompts.render("notes/diffs_quoted", messages=shown))
    if diffs := around.diffs_listed:
        notes.append(
            prompts.render("notes/diffs_listed", messages=writer.found(Found(diffs, {}), 0))
        )
    if posts := around.linked.posts:
        shown = writer.found(around.linked, QUOTED_CHARS // len(posts))
        notes.append(prompts.render("notes/linked", messages=shown))
    return notes + [prompts.render("notes/link_unread", link=each) for each in around.links_unread]


async def _follow(link: Link | None, asking: str, wanted: Sequence[MessageLink]) -> Found:
    if link and wanted:
        with suppress(RelayError), anyio.move_on_after(_LINKS_WAIT_S):
            return await finding.by_links(link, asking, wanted)
    return Found([], {})

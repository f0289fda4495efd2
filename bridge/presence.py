"""Keeps an agent visible: its profile, its directory entry and its presence."""

from typing import NoReturn

from ..chat.addressing import admitted
from ..chat.posts import thread_tags
from ..common import clock
from ..common.logs import log
from ..common.waiting import Bell
from ..relay import directory
from ..relay.connection import Connection
from ..relay.errors import Refused
from ..relay.events import Draft, Kind
from ..relay.link import Link
from .posts.replier import Replier
from .runtime import AgentRuntime

_PRESENCE_EVERY_S = 45  # older Buzz relays forget it after 90 s
_ONLINE = Draft(Kind.PRESENCE, (("status", "online"),), "online")


async def stay_visible(runtime: AgentRuntime, link: Link, round_done: Bell) -> NoReturn:
    listed: object = None
    announced = -float("inf")
    while True:
        await round_done.wait(_PRESENCE_EVERY_S / 3)  # by then it knows the channels to list
        is_due = clock.monotonic() - announced >= _PRESENCE_EVERY_S
        if link.dialect.shows_activity and is_due and runtime.connection.decorate(_ONLINE):
            announced = clock.monotonic()
        current = (set(runtime.channels), runtime.roster)
        if listed != current and not runtime.is_removed and await _publish(runtime, link):
            listed = current


async def _publish(runtime: AgentRuntime, link: Link) -> bool:
    """Publish the profile and the directory entry. Return False if it is worth another try."""
    table = runtime.agent.table
    name = table.display_name or runtime.name
    try:
        await directory.publish_profile(link, name, table.about)
        if link.dialect.name == "buzz":
            allowed = admitted(table.respond_to, runtime.roster.team)
            await directory.publish_listing(link, name, list(runtime.channels.values()), allowed)
    except Refused as refusal:
        # Many NIP-29 relays take only group events.
        log.info("profile.refused", agent=runtime.name, problem=str(refusal))
        return not refusal.passing
    return True


def show_typing(connection: Connection, replier: Replier) -> None:
    composer = replier.composer
    if composer.dialect.shows_activity:
        # Clients show it only where its tags place it, so it goes where the request was written.
        request, thread = composer.requests[-1], composer.thread
        is_reply = composer.dialect.lineage(request).parent is not None
        place = thread_tags(composer.dialect, thread, request if is_reply else None)
        connection.decorate(Draft(Kind.TYPING, place), repeating=True)

"""Reacts 👀 to each new request and, on Buzz, takes the reaction away when the request ends."""

from contextlib import suppress

from ...chat import marks
from ...common import clock
from ...common.waiting import Bell
from ...ledger import requests
from ...ledger.database import Ledger
from ...ledger.wakeups import Topic
from ...relay.connection import Connection
from ...relay.errors import Refused, RelayError
from ...relay.events import Draft, Event, Kind
from ...relay.link import Link

_RETRY_S = 5
_LEFT_OVER = 50  # the latest reactions, among which to look for those of an earlier link


class SeenReactions:
    """The agent's 👀 reactions, for as long as one link lasts. None of this delays an answer."""

    def __init__(self, ledger: Ledger, connection: Connection, link: Link) -> None:
        self._ledger = ledger
        self._connection = connection
        self._link = link
        self._showing: dict[str, Event] = {}
        """Each reaction that is still to be taken away, by the id of its request."""
        self._changed = Bell()

    def add(self, channel: str, new_requests: list[Event]) -> None:
        link, connection = self._link, self._connection
        link.quota.posts_due += len(new_requests)  # until the dispatcher counts them again
        for request in new_requests:
            sent = connection.decorate(link.dialect.reaction(channel, request, marks.SEEN))
            if sent and link.dialect.shows_activity:
                self._showing.setdefault(
                    request.id, sent
                )  # Buzz refuses a second, and keeps the first
                self._changed.ring()

    async def keep_removing(self) -> None:
        link, ledger, me = self._link, self._ledger, self._link.identity.key.pubkey
        if not link.dialect.shows_activity:
            return
        with suppress(RelayError):
            own = await link.query({"kinds": [Kind.REACTION], "authors": [me], "limit": _LEFT_OVER})
            seen = (each for each in own if each.content == marks.SEEN and each.value("e"))
            self._showing |= {each.values("e")[-1]: each for each in seen}
        with ledger.watch(Topic.DELIVERIES, agent=me, bell=self._changed):
            while True:
                if showing := list(self._showing):
                    still_open = await ledger.glance(requests.open_threads, me)
                    for request in reversed(showing):
                        if request not in still_open and await self._remove(self._showing[request]):
                            del self._showing[request]
                await self._changed.wait(_RETRY_S if self._showing else None)

    async def _remove(self, reaction: Event) -> bool:
        """Return False if it is worth another try."""
        link = self._link
        if not link.quota.has_spare_event(clock.monotonic()):
            return False
        deletion = Draft(Kind.DELETION, (*reaction.tags_named("h"), ("e", reaction.id)))
        try:
            await link.publish(deletion.sign(link.identity.key))
        except RelayError as error:
            return isinstance(error, Refused) and not error.passing
        return True

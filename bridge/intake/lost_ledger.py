"""Finds what an agent was asked before its ledger began, in case an earlier ledger was lost."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ...chat import marks
from ...relay import history
from ...relay.channels import Channel
from ...relay.events import MESSAGE_KINDS, Event, Kind
from ...relay.link import Link


@dataclass(frozen=True)
class EarlierService:
    """What the relay shows of a bridge that served this key before the ledger's first start."""

    since: int
    reacted_to: frozenset[str]

    def covers(self, message: Event) -> bool:
        """Say whether the message came while that bridge was responsible for answering it."""
        return message.created_at >= self.since or message.id in self.reacted_to


class Search:
    """Looks once in each channel for what the agent sent before the ledger's first start."""

    def __init__(self, link: Link, first_start: int) -> None:
        self._link = link
        self._first_start = first_start
        self._searched: set[str] = set()
        self._events: list[Event] = []
        self.found: EarlierService | None = None

    async def look_in(self, channels: Iterable[Channel]) -> bool:
        """Say whether the relay has now given a certain answer for all of these."""
        if not (new := [each for each in channels if each.id not in self._searched]):
            return True
        own = await _own_events(self._link, new, self._first_start)
        if own.certain:
            self._searched |= {each.id for each in new}
            self._events += own.events
            self.found = shown_by(self._events)
        return own.certain

    def forget(self, channel_id: str) -> None:
        """Look there again: a channel seems empty while the agent may not read it."""
        self._searched.discard(channel_id)


async def _own_events(link: Link, channels: Collection[Channel], first_start: int) -> history.Page:
    """Read the agent's last posts and reactions from before the ledger's first start."""
    own = {
        "kinds": [*MESSAGE_KINDS, Kind.REACTION],
        "authors": [link.identity.key.pubkey],
        "until": first_start,
        "limit": link.dialect.page_size,
    }
    # The roster may name a channel that the relay has no records of. That one can prove nothing.
    witness = next((link.dialect.witness(each.id) for each in channels if each.members), None)
    return await history.read_across(link, [each.id for each in channels], own, witness)


def shown_by(own_events: Sequence[Event]) -> EarlierService | None:
    """Only what follows the key's last message without our tags counts.

    Another program, such as buzz-acp, wrote that one, and nothing shows which requests it answered.
    """
    foreign = (e for e in own_events if e.kind in MESSAGE_KINDS and not e.value(marks.TAG))
    after = max((event.created_at for event in foreign), default=-1)
    ours = [
        event
        for event in own_events
        if event.created_at > after
        and (event.kind in MESSAGE_KINDS or event.content in (marks.SEEN, marks.FINISHED))
    ]
    if not ours:
        return None
    targets = (id_ for e in ours if e.kind == Kind.REACTION for id_ in e.values("e")[-1:])
    return EarlierService(min(event.created_at for event in ours), frozenset(targets))

"""Follows one message to its end, from what the relay shows: its answers and its hand-offs."""

from ..relay.events import MESSAGE_KINDS, Event
from ..roster.team import Team
from .addressing import admitted
from .marks import marks_of


class Exchange:
    def __init__(self, question: Event, team: Team) -> None:
        self.events: list[Event] = []
        self.waiting_for: set[tuple[str, str]] = set()
        """The pairs of an agent and a request that it has yet to end."""
        self.refusing: set[str] = set()
        """The agents that were mentioned by someone to whom they do not respond."""
        self.acknowledged = False
        """Some agent has reacted or replied."""
        self._team = team
        self._question = question
        self._requests = {question.id}
        self._threads = {question.id, *question.values("e")}
        self._unplaced: dict[str, Event] = {}
        self._seen = {question.id}
        self._expect(question)

    def add(self, event: Event) -> list[Event]:
        """Return the events that this one shows to be part of the exchange, itself included."""
        if event.id not in self._seen and self._team.is_a("agent", event.pubkey):
            self._seen.add(event.id)
            self._unplaced[event.id] = event
            self.acknowledged |= self._question.id in event.values("e") or self._belongs(event)
        placed = []
        # A teammate's answer can arrive before the hand-off that asked for it.
        while next_one := next(filter(self._belongs, self._unplaced.values()), None):
            del self._unplaced[next_one.id]
            closed = marks_of(next_one, self._team).closes
            self.waiting_for -= {(next_one.pubkey, request) for request in closed}
            self._expect(next_one)
            placed.append(next_one)
        self.events += placed
        return placed

    def _belongs(self, event: Event) -> bool:
        marks = marks_of(event, self._team)
        if marks.notice and not marks.closes:
            in_thread = not self._threads.isdisjoint(event.values("e"))
            return in_thread and event.created_at >= self._question.created_at
        return not self._requests.isdisjoint(marks.closes | marks.sent_during)

    def _expect(self, message: Event) -> None:
        if message.kind not in MESSAGE_KINDS or marks_of(message, self._team).notice:
            return
        for agent in self._team.agents:
            if agent.pubkey in message.values("p") and agent.pubkey != message.pubkey:
                allowed = admitted(agent.respond_to or "people", self._team)
                if allowed is None or message.pubkey in allowed:
                    self._requests.add(message.id)
                    self.waiting_for.add((agent.pubkey, message.id))
                else:
                    self.refusing.add(agent.pubkey)

"""Follows one message to its end, from what the relay shows: its answers and its hand-offs."""

from ..relay.events import MESSAGE_KINDS, Event, Kind
from ..roster.team import Team
from .addressing import admitted
from .marks import marks_of

ANYONE = "the team"
"""Stands for whoever takes up a message that tags no agent: a follow-up, a DM or a command."""


class Exchange:
    def __init__(self, question: Event, team: Team, *, is_command: bool = False) -> None:
        self.events: list[Event] = []
        self.waiting_for: set[tuple[str, str]] = set()
        """The pairs of an agent and a request that it has yet to end."""
        self.refusing: set[str] = set()
        """The agents that were mentioned by someone to whom they do not respond."""
        self.acknowledged = False
        """Some agent has reacted or replied."""
        self.is_command = is_command
        self._team = team
        self._question = question
        self._requests = {question.id}
        self._threads = {question.id, *question.values("e")}
        self._unplaced: dict[str, Event] = {}
        self._seen = {question.id}
        if not is_command:
            self._expect(question)
        if not self.waiting_for and not self.refusing:
            self.waiting_for.add((ANYONE, question.id))

    def expect_nobody_unnamed(self) -> None:
        self.waiting_for.discard((ANYONE, self._question.id))

    def add(self, event: Event) -> list[Event]:
        """Return the events that this one shows to be part of the exchange, itself included."""
        if event.id not in self._seen and self._team.is_a("agent", event.pubkey):
            self._seen.add(event.id)
            self._unplaced[event.id] = event
            self.acknowledged |= self._question.id in event.values("e") or self._belongs(event)
            self._see_who_takes_it(event)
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

    def _see_who_takes_it(self, event: Event) -> None:
        question, marks = self._question.id, marks_of(event, self._team)
        is_seen = event.kind == Kind.REACTION and event.values("e")[-1:] == [question]
        if (ANYONE, question) in self.waiting_for and (
            is_seen or question in marks.closes | marks.sent_during
        ):
            self.expect_nobody_unnamed()
            if marks.notice != "command":
                self.waiting_for.add((event.pubkey, question))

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

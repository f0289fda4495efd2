"""The roster that a running process goes by."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..common.redaction import Redactor
from .loading import Roster


class RosterHandle:
    """Each part of a process reads `current` when it needs it, so a reload reaches them all."""

    def __init__(self, roster: Roster, redact: Redactor | None = None) -> None:
        self.current = roster
        self.redact = redact or Redactor(roster.secrets())
        """Masks the secrets of every roster that this process has had."""
        self._callbacks: list[Callable[[], None]] = []
        self._agents: set[tuple[str, str]] = set()
        self._latest: dict[tuple[str, str], Roster] = {}

    def replace(self, roster: Roster) -> None:
        self.redact.add(roster.secrets())
        self._latest |= dict.fromkeys(_agents_of(self.current), self.current)
        self._agents, self.current = _agents_of(roster), roster
        for callback in list(self._callbacks):
            callback()

    def latest_with(self, name: str, pubkey: str) -> Roster:
        """Return the newest roster in which this agent has this key."""
        self._agents = self._agents or _agents_of(self.current)
        return self.current if (name, pubkey) in self._agents else self._latest[name, pubkey]

    @contextmanager
    def on_change(self, callback: Callable[[], None]) -> Iterator[None]:
        """Call `callback` after each reload during the block."""
        self._callbacks.append(callback)
        try:
            yield
        finally:
            self._callbacks.remove(callback)


def _agents_of(roster: Roster) -> set[tuple[str, str]]:
    return {(agent.name, agent.pubkey) for agent in roster.team.agents}

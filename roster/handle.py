"""The roster that a running process goes by."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..common.redaction import Redactor
from .loading import Agent, Roster
from .team import Member


class RosterHandle:
    """Each part of a process reads `current` when it needs it, so a reload reaches them all."""

    def __init__(self, roster: Roster, redact: Redactor | None = None) -> None:
        self.current = roster
        self.redact = redact or Redactor(roster.secrets())
        """Masks the secrets of every roster that this process has had."""
        self._callbacks: list[Callable[[], None]] = []
        self._earlier: dict[tuple[str, str], tuple[Agent, Member]] = {}
        """The last entry of each agent of an earlier roster, by name and public key."""
        self._views: dict[tuple[str, str], Roster] = {}

    def replace(self, roster: Roster) -> list[Exception]:
        """Make `roster` the current one. Return what the callbacks raised: each is still called."""
        self.redact.add(roster.secrets())
        for member in self.current.team.agents:
            self._earlier[member.name, member.pubkey] = self.current.agents[member.name], member
        self.current, self._views, errors = roster, {}, []
        for callback in list(self._callbacks):
            try:
                callback()
            except Exception as error:
                errors.append(error)
        return errors

    def including(self, name: str, pubkey: str) -> Roster:
        """Return the current roster, for an agent whose bridge runs with this name and key.

        An agent that has been renamed or removed may still be finishing its work. Its roster is
        then the current one with the agent put back, so that new people and rules apply to it.
        """
        if (name, pubkey) not in self._views:
            self._views[name, pubkey] = self._view(name, pubkey)
        return self._views[name, pubkey]

    @contextmanager
    def on_change(self, callback: Callable[[], None]) -> Iterator[None]:
        """Call `callback` after each reload during the block."""
        self._callbacks.append(callback)
        try:
            yield
        finally:
            self._callbacks.remove(callback)

    def _view(self, name: str, pubkey: str) -> Roster:
        roster = self.current
        by_key = (each for each in roster.team.agents if each.pubkey == pubkey)
        by_name = (each for each in roster.team.agents if each.name == name)
        successor = next(by_key, None) or next(by_name, None)
        if successor and (successor.name, successor.pubkey) == (name, pubkey):
            return roster
        agent, member = self._earlier[name, pubkey]
        if successor:
            agent = replace(roster.agents[successor.name], name=name, slot=agent.slot)
        return roster.with_agent(agent, member)

"""Tells work that nobody prompted from the other updates that come between prompts."""

from ..extensions import Signal
from ..frames import Message, dig
from ..quirks import Quirks

QUIET_S = 5.0
"""Such work has ended after this much silence, if the agent gives no signal of its own."""

QUESTIONS = ("session/request_permission", "elicitation/create")

# Not `tool_call_update`: a command of an earlier turn may still be printing.
_WORK = ("agent_message_chunk", "agent_thought_chunk", "tool_call", "plan", "compaction_update")


def starts_work(message: Message, quirks: Quirks) -> bool:
    """Say whether a message that no prompt accounts for shows that the model is running."""
    if message.get("method") in QUESTIONS:
        return True
    kind = dig(message, "params", "update", "sessionUpdate")
    is_update = message.get("method") == "session/update"
    return is_update and (kind in _WORK or signals_work(message, quirks))


def signals_work(message: Message, quirks: Quirks) -> bool:
    """Before a session's first prompt only this counts: other updates may be a late replay."""
    update = dig(message, "params", "update")
    return isinstance(update, dict) and quirks.signal(update) is Signal.WORKING


class BackgroundJobs:
    """Knows whether an agent has left something running that will wake it."""

    def __init__(self) -> None:
        self.are_pending = False
        self._running = 0
        self._wake_up = 0.0

    def take(self, message: Message, quirks: Quirks) -> None:
        if (running := quirks.background_jobs(message)) is not None:
            self._running = running
            self.are_pending |= running > 0
        if (at := quirks.wake_up(dig(message, "params", "update"))) is not None:
            self._wake_up, self.are_pending = at, True

    def on_turn_end(self, unix_time: float) -> None:
        """Only now is a finished job over: its result takes a turn to arrive."""
        self.are_pending = self._running > 0 or self._wake_up > unix_time

"""What the client is told when a turn ends in a way that the agent's own response does not show."""

from .. import frames
from ..frames import Message
from ..guards import wording
from ..guards.classify import Outcome
from ..guards.turn import Ending

DELIVERED = (Outcome.ANSWERED, Outcome.SILENT, Outcome.CANCELLED)

# These have a stop reason that fits. The guards' other findings are errors.
_STOP_REASONS = {
    Outcome.EMPTY: "end_turn",
    Outcome.TOOLS_ONLY: "end_turn",
    Outcome.LOOP: "max_turn_requests",
    Outcome.BUDGET: "max_turn_requests",
}
_ERRORS = (Outcome.CRASHED, Outcome.STALLED, Outcome.UNSENT)


def explain(ending: Ending, what: str = "the agent gave no answer") -> str:
    text = f"beekeep: {what}: {wording.why(ending)}."
    if ending.budget:
        flag = "--" + ending.budget.setting.replace("_", "-")
        return f"{text} {wording.way_on(ending.budget, flag)}"
    return f"{text} ({ending.detail})" if ending.outcome is Outcome.CRASHED else text


def unprompted_stopped(ending: Ending, session: str) -> Message:
    text = explain(ending, "work that nobody prompted was stopped")
    return frames.agent_text(session, f"\n\n⚠️ {text}")


def in_place_of(
    response: Message | None, ending: Ending, request_id: object, session: str, *, shows_text: bool
) -> list[Message] | None:
    """Return the messages that end the prompt, or None if the agent's response will do."""
    outcome = ending.outcome
    if outcome is Outcome.CANCELLED:
        return None if response else [frames.result(request_id, {"stopReason": "cancelled"})]
    if outcome in DELIVERED:
        return None
    facts = {"beekeep": {"outcome": outcome}}
    if outcome in _STOP_REASONS and shows_text:
        result = frames.dig(response, "result")
        kept = result if isinstance(result, dict) else {}
        stopped = {**kept, "stopReason": _STOP_REASONS[outcome], "_meta": facts}
        notice = frames.agent_text(session, f"\n\n⚠️ {explain(ending)}")
        return [notice, frames.result(request_id, stopped)]
    looks_fine = response is None or response.get("error") is None
    if outcome in _ERRORS or outcome in _STOP_REASONS or (looks_fine and not shows_text):
        return [frames.error(request_id, frames.INTERNAL_ERROR, explain(ending), facts)]
    return None

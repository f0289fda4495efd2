"""The sentences that tell a person why a turn gave no answer. None repeats an agent's raw error."""

from ...common.budgets import SCOPES, Gauge
from .classify import Outcome
from .turn import Ending

_WHY = {
    Outcome.EMPTY: "its model returned nothing, even when asked again",
    Outcome.TOOLS_ONLY: "it used tools but never said what came of them, so check its work",
    Outcome.REFUSED: "its model declined the request",
    Outcome.CUT_OFF: "its model reached the length limit before writing an answer",
    Outcome.CANCELLED: "its turn was cancelled",
    Outcome.PROVIDER_ERROR: "its model provider returned an error",
    Outcome.OUT_OF_QUOTA: "its model account is out of quota",
    Outcome.LOGGED_OUT: "it is logged out of its model account",
    Outcome.OVERFLOW: "the request does not fit its model's context",
    Outcome.BROKEN: "it failed with an internal error",
    Outcome.CRASHED: "its process ended in the middle of the turn",
    Outcome.WAITING: "nobody has decided on what it asked",
    Outcome.UNSENT: "it never sent its answer, even when reminded",
}


def why(ending: Ending) -> str:
    """Return a clause to follow "gave no answer:"."""
    if ending.budget:
        return f"{ending.budget} is used up (spent: {ending.budget.spent})"
    if ending.outcome in (Outcome.LOOP, Outcome.STALLED, Outcome.FORBIDDEN):
        return f"it was stopped because {ending.detail}"
    if ending.outcome is Outcome.REFUSED and ending.detail:  # by beekeep, and not by the model
        return ending.detail
    return _WHY[ending.outcome]


def way_on(budget: Gauge, setting: str) -> str:
    """Say how to go on. `setting` is how the reader would raise that budget."""
    renews = SCOPES[budget.scope].renews
    other = f"wait until {renews}" if renews else "start a new thread"
    return f"To go on, {other}, or raise {setting}."


def warning(budget: Gauge) -> str:
    mark = " (estimated)" if budget.measure == "cost" and budget.spent.estimated else ""
    return f"{budget.used / budget.limit:.0%} of {budget} is used{mark}. Work stops at 100%."

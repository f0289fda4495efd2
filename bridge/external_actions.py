"""Does something outside the chat at most once, such as filing a ticket.

Whatever we create carries a marker by which it can be found again. `act_once` looks for that
marker, stores the intent, and only then acts. It looks even if the ledger shows no earlier try,
because the ledger may have been restored from a backup.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol


class ActionError(Exception):
    """A call to the outside service failed. The text is fit to post."""


class Rejected(ActionError):
    """The service did nothing, and would refuse the same call again."""


class NotNow(ActionError):
    """The service did nothing, and may do it later."""


class Unclear(ActionError):
    """The service may have done it. The caller must look for the marker, and not send again."""


@dataclass(frozen=True)
class Done:
    reference: str
    """How the service names what was made, such as an issue's key."""


class Action(Protocol):
    """One thing to do outside. Any method may raise an `ActionError`."""

    @property
    def was_tried(self) -> bool:
        """The ledger shows an earlier try that may have reached the service."""

    async def find_marker(self) -> str | None:
        """Return the reference of what an earlier try made, if the service shows it."""

    async def prepare(self) -> Callable[[], Awaitable[str]]:
        """Do all reading, and return the one call that writes. That returns the reference."""

    async def store_intent(self) -> bool:
        """Commit that the call is about to be made. Return False if it is no longer wanted."""


async def act_once(action: Action) -> Done | Rejected | NotNow | Unclear | None:
    """Return what became of the action, or None if it was no longer wanted."""
    try:
        if reference := await _find(action):
            return Done(reference)
        send = await action.prepare()
    except Rejected as error:
        return error
    except ActionError as error:
        return NotNow(str(error))  # only reads were made, so even a lost reply changed nothing
    if not await action.store_intent():
        return None
    try:
        return Done(await send())
    except (Rejected, NotNow, Unclear) as error:
        return error


async def _find(action: Action) -> str | None:
    try:
        return await action.find_marker()
    except Rejected:
        if action.was_tried:
            raise
        return None  # an account that may create but not search must still be able to act

"""Lets the relay check a jump of the wall clock, before the jump is believed.

A relay refuses a login that is dated wrongly. So a jump that lasts ends the link, and while the new
login is refused, the jump stays in doubt. If the machine has slept, the login succeeds.
"""

from typing import NoReturn

from ..common import clock, steady_clock
from .errors import Unreachable

_LOOK_EVERY_S = steady_clock.SETTLE_S / 4
_JUMP_S = 60  # a relay would not notice less


async def end_link_after_a_jump() -> NoReturn:
    """Raise once two looks in a row find that the clock has jumped since the login."""
    at_login, looks = _offset(), 0
    while looks < 2:
        await clock.sleep(_LOOK_EVERY_S)
        looks = looks + 1 if abs(_offset() - at_login) > _JUMP_S else 0
    raise Unreachable("this host's clock has jumped, so the login has to be made again")


def _offset() -> float:
    return clock.now() - clock.monotonic()

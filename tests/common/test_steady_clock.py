"""A jump of the wall clock is believed only once it has lasted."""

import pytest

from beekeep.common import clock, steady_clock
from beekeep.common.units import HOUR
from tests.support.restoring import wrong_clock


@pytest.mark.parametrize("jump", [2 * HOUR, -2 * HOUR])
def test_the_present_is_in_doubt_until_a_jump_has_lasted(jump):
    def span():
        return [at - clock.now() for at in (steady_clock.earliest(), steady_clock.latest())]

    with wrong_clock(jump):
        assert span() == pytest.approx(sorted([0, -jump]), abs=5)
        clock.advance(steady_clock.SETTLE_S)
        assert span() == pytest.approx([0, 0], abs=5)

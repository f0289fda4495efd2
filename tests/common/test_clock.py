import asyncio

from beekeep.common import clock
from beekeep.common.waiting import Bell


async def test_a_jump_ends_the_waits_that_are_then_over_and_no_others():
    before = clock.now(), clock.monotonic()
    hour, day = asyncio.create_task(clock.sleep(3600)), asyncio.create_task(Bell().wait(86_400))
    await asyncio.sleep(0)

    clock.advance(3600)

    await hour
    assert not day.done()
    assert min(clock.now() - before[0], clock.monotonic() - before[1]) >= 3600
    clock.advance(86_400)
    await day


async def test_a_timer_fires_once_after_a_jump_and_never_after_its_block():
    fired = []
    with clock.Timer(0, lambda: fired.append("left")):
        pass
    with clock.Timer(3600, lambda: fired.append("due")):
        for _ in range(2):
            clock.advance(3600)
            await asyncio.sleep(0.01)

    assert fired == ["due"]

"""A new ledger finds a request's ending, wherever its date puts it in the channel's history."""

import shutil

import pytest

from beekeep.common import clock
from beekeep.common.units import DAY
from beekeep.relay.history import SMALLEST_PAGE
from tests.support.restoring import all_sent
from tests.support.tools import eventually

pytestmark = pytest.mark.sqlite_only

FAST_S = 120


async def answered_then_lost(world):
    """The asker's clock is fast, so the answer is dated before the request."""
    puppet = world.puppet()
    await world.start()
    await world.answer("first")
    request = await world.ask(at=clock.now() + FAST_S)
    await world.ending(request)
    await world.stop()
    shutil.rmtree(world.folder / "state")
    return puppet, request


async def test_at_the_start_of_catch_up(world):
    puppet, request = await answered_then_lost(world)
    clock.advance(DAY + FAST_S / 2)

    await world.start()
    await eventually(lambda: world.is_done(request))
    await all_sent(world)

    assert (len(puppet.prompts), len(await world.endings(request))) == (2, 1)


async def test_on_a_page_that_the_relay_fails_to_give(world, buzz, monkeypatch):
    buzz.page_limit = SMALLEST_PAGE
    puppet, request = await answered_then_lost(world)
    clock.advance(2 * FAST_S)
    for number in range(SMALLEST_PAGE - 1):
        await world.me.post(world.channel, f"chatter {number}")
    whole_page = buzz._page

    def fail_after_the_newest(client, wanted):
        page = whole_page(client, wanted)
        buzz.faults.failing_queries |= len(page) == SMALLEST_PAGE
        return page

    with monkeypatch.context() as patch:
        patch.setattr(buzz, "_page", fail_after_the_newest)
        await world.start()
    buzz.faults.failing_queries, buzz.page_limit = False, 10 * SMALLEST_PAGE
    await eventually(lambda: world.is_done(request))
    await all_sent(world)

    assert (len(puppet.prompts), len(await world.endings(request))) == (2, 1)

"""A new or restored ledger finds a request's ending, wherever it is in the channel's history."""

import shutil
from contextlib import contextmanager

import pytest

from beekeep.bridge.intake import listener
from beekeep.common import clock
from beekeep.common.units import DAY
from beekeep.relay.history import SMALLEST_PAGE
from tests.support.restoring import all_sent, backup, restore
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


async def chatter(world, count):
    for number in range(count):
        await world.me.post(world.channel, f"chatter {number}")


@contextmanager
def only_the_newest_page(buzz):
    """Fail every query after the first full page. Afterwards the relay gives long pages."""
    whole_page = buzz._page

    def page_then_failures(client, wanted):
        page = whole_page(client, wanted)
        buzz.faults.failing_queries |= len(page) == SMALLEST_PAGE
        return page

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(buzz, "_page", page_then_failures)
        yield
    buzz.faults.failing_queries, buzz.page_limit = False, 10 * SMALLEST_PAGE


async def test_at_the_start_of_catch_up(world):
    puppet, request = await answered_then_lost(world)
    clock.advance(DAY + FAST_S / 2)

    await world.start()
    await eventually(lambda: world.is_done(request))
    await all_sent(world)

    assert (len(puppet.prompts), len(await world.endings(request))) == (2, 1)


async def test_on_a_page_that_the_relay_fails_to_give(world, buzz):
    buzz.page_limit = SMALLEST_PAGE
    puppet, request = await answered_then_lost(world)
    clock.advance(2 * FAST_S)
    await chatter(world, SMALLEST_PAGE - 1)

    with only_the_newest_page(buzz):
        await world.start()
    await eventually(lambda: world.is_done(request))
    await all_sent(world)

    assert (len(puppet.prompts), len(await world.endings(request))) == (2, 1)


async def test_on_the_only_page_that_the_relay_gives(world, buzz, monkeypatch):
    monkeypatch.setattr(listener, "_REREADS", 0)
    buzz.page_limit = SMALLEST_PAGE
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    request = await world.ask()
    await eventually(lambda: puppet.prompts)
    backup(world)
    await chatter(world, SMALLEST_PAGE)
    clock.advance(5)
    puppet.release()
    await world.ending(request)
    await restore(world)

    with only_the_newest_page(buzz):
        await world.start()
        await eventually(lambda: world.is_done(request))

    assert (len(puppet.prompts), len(await world.endings(request))) == (1, 1)

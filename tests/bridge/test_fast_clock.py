"""A wall clock that is fast by more than `catch_up` makes nothing too old."""

import json
import time

import pytest

from beekeep.common.units import DAY
from beekeep.relay.events import Draft
from tests.support.restoring import wrong_clock
from tests.support.tools import eventually


@pytest.fixture
async def puppet(world, buzz):
    puppet = world.puppet()
    await world.start()
    return puppet


async def test_a_request_and_a_command_are_taken_up(world, buzz, puppet):
    def plant(text):
        tags = (("h", world.channel), ("p", world.pubkey()))
        event = Draft(9, tags, text).sign(world.me.key, time.time())
        return buzz.plant(json.loads(event.to_json()), world.channel)

    with wrong_clock(2 * DAY):
        await plant("!help")
        await plant("Hello?")
        await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE outcome IS NOT NULL"))

    assert len(puppet.prompts) == 1
    await world.notice("command")

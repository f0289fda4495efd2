"""The relay's login checks a jump of the wall clock."""

import asyncio

import anyio
import pytest

from beekeep.common import clock, steady_clock
from beekeep.common.units import HOUR
from beekeep.relay.connection import Connection
from beekeep.relay.detection import Relay
from beekeep.relay.keys import SecretKey
from beekeep.relay.wire import Identity
from tests.support.restoring import wrong_clock
from tests.support.tools import eventually


@pytest.fixture
async def problems(buzz):
    """Keep a key connected, and return the list of what ends or prevents its links."""
    connection, problems = Connection(Relay(buzz.url), Identity("scout", SecretKey.generate())), []

    async def note(problem):
        problems.append(problem)

    task = asyncio.create_task(connection.run(lambda link: anyio.sleep_forever(), note))
    await connection.link()
    yield problems
    task.cancel()


async def let_a_minute_pass(problems):
    """That ends the link."""
    for _ in range(2):
        steady_clock.earliest()
        await anyio.wait_all_tasks_blocked()
        clock.advance(30)
    await eventually(lambda: problems)
    assert "clock has jumped" in problems[0]


async def test_a_jump_is_not_believed_while_the_relay_refuses_the_login(buzz, problems):
    right = buzz.now = clock.now

    with wrong_clock(2 * HOUR):
        await let_a_minute_pass(problems)
        for _ in range(5):
            problems.clear()
            clock.advance(30)  # as long as the longest wait to try again
            await eventually(lambda: problems)

        assert steady_clock.earliest() == pytest.approx(right(), abs=5)
    assert "login refused" in problems[-1]


async def test_a_sleep_is_believed_since_the_relay_takes_the_new_login(buzz, problems):
    buzz.now = lambda: clock.now()

    with wrong_clock(2 * HOUR):
        await let_a_minute_pass(problems)
        clock.advance(steady_clock.SETTLE_S - 60)
        await eventually(lambda: len(buzz.logins) == 2)

        assert steady_clock.earliest() == pytest.approx(clock.now(), abs=5)

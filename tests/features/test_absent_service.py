"""A schedule comes due while the service is not in its channel."""

from structlog.testing import capture_logs

from beekeep.common import clock
from tests.features.test_wrong_clocks import Schedule
from tests.support.tools import eventually


async def test_it_runs_once_the_service_is_added_again(world):
    await (schedule := Schedule(world, is_digest=False)).start()
    await world.me.remove(world.channel, schedule.service.pubkey)
    with capture_logs() as logs:
        clock.advance(schedule.due - clock.now())
        await eventually(lambda: "not in its channel" in str(logs) or clock.advance(5))

    await world.me.add(world.channel, schedule.service.pubkey)

    assert len(await schedule.runs()) == 1

"""The ledger or the lease is lost while an agent works. That is no bug, so it has no traceback."""

import pytest
from structlog.testing import capture_logs

from beekeep.ledger import outbox, sessions
from beekeep.ledger.leases import LeaseLost
from tests.support.tools import eventually


def lose_the_lease(*arguments):
    raise LeaseLost("scout")


async def test_a_chat_tool_tells_the_agent(world, monkeypatch):
    monkeypatch.setattr(outbox, "any_refused", lose_the_lease)
    puppet = world.puppet([["send", "On it."], ["sleep", 600]])
    await world.start()

    await world.ask()

    (result,) = await eventually(lambda: puppet.tool_texts)
    assert "has lost its ledger" in result


@pytest.mark.sqlite_only
async def test_background_work_that_cannot_be_recorded_is_not_logged_as_a_fault(world, monkeypatch):
    work = [["open_tool", "make"], ["sleep", 600]]
    puppet = world.puppet([["background", "go", work], ["say", "Started."]])
    await world.start()
    await world.answer()
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 2)
    monkeypatch.setattr(sessions, "set_cost", lose_the_lease)

    with capture_logs() as logs:
        await world.stop(drain=False)

    assert [line for line in logs if line["log_level"] == "error"] == []

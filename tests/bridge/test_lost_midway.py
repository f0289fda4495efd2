"""The bridge stops, or loses its ledger or lease, while an agent works. No traceback follows."""

import sqlite3

import pytest
from structlog.testing import capture_logs

from beekeep.ledger import outbox, sessions
from beekeep.ledger.leases import LeaseLost
from tests.support.tools import eventually


def lose_the_lease(*arguments):
    raise LeaseLost("scout")


@pytest.mark.sqlite_only
async def test_a_tool_call_that_meets_a_damaged_ledger(world, monkeypatch, caplog):
    calls = []

    def damaged(*arguments):
        calls.append(arguments)
        error = sqlite3.DatabaseError("database disk image is malformed")
        error.sqlite_errorname = "SQLITE_CORRUPT"
        raise error

    monkeypatch.setattr(outbox, "any_refused", damaged)
    world.puppet([["send", "On it."], ["sleep", 600]])
    await world.start()
    await world.ask()
    await eventually(lambda: calls)

    await world.stop(drain=False)

    assert not any(record.exc_info for record in caplog.records)


async def test_a_tool_call_that_still_waits_when_the_bridge_stops(world, buzz, caplog):
    world.puppet([["send", "On it."]])
    await world.start()
    buzz.faults.refuse_messages = "error: not now"
    await world.ask()
    await eventually(lambda: world.sql("SELECT 1 FROM outbox"))

    await world.stop(drain=False)

    assert not any(record.exc_info for record in caplog.records)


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

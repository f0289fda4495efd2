"""The bridge stops, or loses its ledger or lease, while an agent works. No traceback follows."""

import sqlite3

import pytest
from structlog.testing import capture_logs

from beekeep.bridge.turns import prompted_turn
from beekeep.common.errors import BusyError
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


def with_a_traceback(logs):
    return [line["event"] for line in logs if line.get("exc_info")]


@pytest.mark.sqlite_only
async def test_a_ledger_that_is_deleted_while_a_prompt_is_written(world, monkeypatch):
    write_prompt = prompted_turn.prompt_for

    async def delete_and_write(runtime, *arguments):
        runtime.ledger.backend.path.unlink()
        await runtime.ledger.read(lambda db: None)
        return await write_prompt(runtime, *arguments)

    monkeypatch.setattr(prompted_turn, "prompt_for", delete_and_write)
    world.puppet()
    await world.start()

    with capture_logs() as logs, pytest.raises(BusyError, match="deleted or replaced"):
        await world.answer()

    assert with_a_traceback(logs) == []


async def test_a_real_fault_in_a_turn_keeps_its_traceback(world, monkeypatch):
    monkeypatch.setattr(prompted_turn, "prompt_for", lambda *arguments: 1 / 0)
    world.puppet()
    await world.start()

    with capture_logs() as logs:
        await world.ask()
        await eventually(lambda: with_a_traceback(logs))

    assert set(with_a_traceback(logs)) == {"turn.fault"}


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

"""`beekeep doctor` and `beekeep backup`."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support import real_agents
from tests.support.tools import eventually


async def healthy(world, **agent):
    puppet = world.agent(**agent) if agent else world.puppet()
    service = world.service_key()
    await world.start()
    await world.me.add(world.channel, world.pubkey(), role="bot")
    await world.me.add(world.channel, service.pubkey)
    await world.me.create_channel("ops", [service.pubkey])
    await eventually(lambda: any(event["kind"] == 10100 for event in world.relay.events))
    return puppet


async def examine(world, *options):
    done = await world.command("doctor", "--json", *options)
    checks = json.loads(done.stdout)["checks"]
    failures = {check["check"]: check for check in checks if check["status"] == "fail"}
    assert done.returncode == bool(failures)
    assert all(check["fix"] for check in checks if check["status"] != "ok")
    return checks, failures


async def test_a_sound_team_passes_every_check_and_a_real_round_trip(world):
    await healthy(world)

    checks, failures = await examine(world, "--round-trip", "general")

    passed = {check["check"] for check in checks if check["status"] == "ok"}
    assert failures == {}
    assert passed == {
        *("key files", "clock", "relay login", "channels", "name offered", "bot role"),
        *("agent start", "model login", "runs unasked", "budgets", "round trip"),
    }
    assert len(await world.posts()) == 1


async def test_real_goose_starts_and_answers(world, tmp_path, model_url):
    command, env = real_agents.set_up("goose", tmp_path / "agent-home", model_url)
    await healthy(world, command=command, env=env)

    printed = await world.command("doctor")

    assert printed.returncode == 0, printed.stdout
    assert "goose 1.52.0" in printed.stdout
    assert "its model answers" in printed.stdout


async def test_no_model_sends_no_prompt(world):
    puppet = await healthy(world)

    await examine(world, "--no-model")

    assert (len(puppet.calls("session/new")), puppet.prompts, puppet.alive) == (1, [], set())


async def break_it(fault, world, puppet):
    relay = world.relay
    if fault == "key mode":
        (world.folder / "keys/scout").chmod(0o644)
    elif fault == "model key mode":
        (world.folder / "secrets").mkdir()
        (world.folder / "secrets/scout.env").touch()
        (world.folder / "secrets/scout.env").chmod(0o644)
    elif fault == "clock":
        relay.date = "Mon, 01 Jan 2024 00:00:00 GMT"
    elif fault == "not a member":
        relay.faults.refuse_login = "restricted: not a relay member"
    elif fault == "bad login":
        relay.faults.refuse_login = "auth-required: verification failed"
    elif fault == "no channel":
        await world.stop()
        await world.me.remove(world.channel, world.pubkey())
    elif fault == "no profile":
        relay.delete(next(event["id"] for event in relay.events if event["kind"] == 0))
    elif fault == "no start":
        puppet.script(fail={"initialize": "exit"})
    else:
        puppet.script([["error", -32000, "Authentication required"]], name="goose")


@pytest.mark.parametrize(
    ("fault", "check", "fix"),
    [
        ("key mode", "key files", "chmod 600 "),
        ("model key mode", "key files", "scout.env"),
        ("clock", "clock", "timedatectl set-ntp true"),
        ("not a member", "relay membership", "buzz-admin add-member --pubkey "),
        ("bad login", "relay login", "timedatectl"),
        ("no channel", "channels", "buzz channels add-member "),
        ("no profile", "name offered", " run scout"),
        ("no start", "agent start", "puppet.py"),
        ("logged out", "model login", "goose configure"),
    ],
)
async def test_each_fault_is_found_with_the_command_that_mends_it(world, fault, check, fix):
    await break_it(fault, world, await healthy(world))

    _, failures = await examine(world)

    assert fix in failures[check]["fix"]


async def test_a_round_trip_fails_when_no_bridge_runs(world):
    world.limits(start_timeout="2s")
    await healthy(world)
    await world.stop()

    _, failures = await examine(world, "--round-trip", "general", "--no-model")

    assert " why " in failures["round trip"]["fix"]


@pytest.mark.sqlite_only
async def test_a_backup_is_whole_and_private_while_a_writer_is_at_work_and_never_overwrites(world):
    world.puppet()
    await world.start()
    await world.answer()
    copy = world.folder / "backups/monday"

    with closing(sqlite3.connect(world.folder / "state/ledger.db")) as writer:
        writer.execute("DELETE FROM requests")
        done = await world.command("backup", copy)
    again = await world.command("backup", copy)

    assert (done.returncode, again.returncode) == (0, 1)
    assert (copy / "ledger.db").stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(copy / "ledger.db")) as kept:
        assert kept.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert kept.execute("SELECT count(*) FROM requests").fetchone() == (1,)

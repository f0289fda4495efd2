"""A ledger file that is damaged, read-only, deleted, replaced or copied back."""

import asyncio
import fcntl
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from beekeep.common import clock
from beekeep.common.errors import BusyError, ConfigError
from beekeep.ledger import agents, backups, sqlite
from beekeep.ledger.database import Ledger
from beekeep.ledger.sqlite import Sqlite
from tests.support.restoring import backup, copy_back
from tests.support.tools import BEEKEEP, clean_env

pytestmark = pytest.mark.sqlite_only

PAGE = 4096


def spoil_table(path, table):
    with closing(sqlite3.connect(path)) as db:
        pages = db.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", [table])
        pages = pages.fetchall()
    with path.open("r+b") as file:
        for (page,) in pages:
            file.seek((page - 1) * PAGE)
            file.write(b"\xff" * PAGE)


DAMAGE = {
    "a page": lambda path: spoil_table(path, "agents"),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE + 100]),
    "not a database": lambda path: path.write_text("roster = 1\n" * 500),
}


@pytest.fixture
async def ledger_file(world):
    world.puppet()
    await world.prepare()
    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(agents.start, world.pubkey(), "scout", clock.now())
    return ledger.backend.path


async def names_in(path):
    async with Ledger.on(Sqlite(path)) as ledger:
        query = "SELECT name FROM agents ORDER BY name"
        return await ledger.read(lambda db: db.exec_driver_sql(query).scalars().all())


@pytest.mark.parametrize(
    ("damage", "command"),
    [
        *(("a page", command) for command in (["run"], ["status"], ["backup", "copy"])),
        ("truncated", ["status"]),
        ("not a database", ["run"]),
    ],
)
async def test_a_damaged_ledger_gets_the_remedy_and_no_traceback(
    world, ledger_file, damage, command
):
    DAMAGE[damage](ledger_file)

    done = await world.command(*command)

    assert done.returncode == 78
    assert "is damaged. Stop the team, and copy a backup's files over it" in done.stderr
    assert "Traceback" not in done.stderr


async def test_damage_that_only_a_later_request_meets_stops_the_bridge(world, ledger_file):
    spoil_table(ledger_file, "sessions")
    bridge = await world.run_process()

    await world.ask()

    assert await asyncio.to_thread(bridge.wait, 60) == 78
    assert "is damaged" in world.log.splitlines()[-1]
    assert "Traceback" not in world.log


@pytest.mark.parametrize(
    ("pragma", "kind", "remedy"),
    [
        ("query_only = ON", ConfigError, "not read-only"),
        ("max_page_count = 1", BusyError, "Make room"),
    ],
)
async def test_a_ledger_that_cannot_be_written_gets_the_remedy(ledger_file, pragma, kind, remedy):
    def work(db):
        db.exec_driver_sql(f"PRAGMA {pragma}")
        agents.start(db, "key", "x" * 100_000, 0)

    with pytest.raises(kind, match=remedy):
        async with Ledger.on(Sqlite(ledger_file)) as ledger:
            ledger.backend.write(work)


async def test_a_bridge_whose_state_dir_is_deleted_stops_rather_than_answer(world):
    puppet = world.puppet()
    bridge = await world.run_process()
    await world.answer()

    shutil.rmtree(world.folder / "state")
    await world.ask("Still there?")

    assert await asyncio.to_thread(bridge.wait, 60) == 75
    assert "was deleted or replaced" in world.log.splitlines()[-1]
    assert (len(puppet.prompts), "Traceback" in world.log) == (1, False)


@pytest.mark.parametrize("step", ["lock", "connect", "hold"])
@pytest.mark.parametrize("remade", [False, True], ids=["gone", "remade by another process"])
async def test_a_state_dir_that_is_deleted_during_a_start_is_no_mistake_in_the_set_up(
    tmp_path, monkeypatch, step, remade
):
    folder = tmp_path / "state"
    owner, name = {
        "lock": (fcntl, "flock"),
        "connect": (backups, "adopt"),
        "hold": (Sqlite, "hold"),
    }[step]
    original = getattr(owner, name)

    def delete_and_go_on(*arguments):
        if (folder / "locks").exists():
            shutil.rmtree(folder)
            if remade:
                folder.mkdir()
        return original(*arguments)

    monkeypatch.setattr(owner, name, delete_and_go_on)

    if remade and step != "hold":
        assert await names_in(folder / "ledger.db") == []
    else:
        with pytest.raises(BusyError, match="deleted or replaced"):
            await names_in(folder / "ledger.db")


async def test_a_folder_in_the_ledgers_place_is_a_mistake_in_the_set_up(tmp_path):
    (tmp_path / "ledger.db").mkdir()

    with pytest.raises(ConfigError, match="`state_dir`"):
        await names_in(tmp_path / "ledger.db")


@pytest.mark.parametrize("name", ["ledger.db", "ledger.db-wal"])
async def test_an_idle_process_notices_that_a_file_of_its_ledger_is_gone(ledger_file, name):
    async with Ledger.on(Sqlite(ledger_file)) as ledger:
        listening = asyncio.create_task(ledger.listen())
        ledger_file.with_name(name).unlink()
        for _ in range(100):
            clock.advance(10)
            await asyncio.sleep(0)

        with pytest.RaisesGroup(pytest.RaisesExc(BusyError, match="deleted or replaced")):
            await asyncio.wait_for(listening, 30)


async def test_a_backup_that_is_copied_over_an_open_ledger_stays_whole(world, ledger_file):
    backup(world)

    async with Ledger.on(Sqlite(ledger_file)) as ledger:
        await ledger.write(agents.start, "key", "later", 0)
        copy_back(world)
        with pytest.raises(BusyError, match="deleted or replaced"):
            await ledger.write(agents.start, "other", "latest", 0)

    assert await names_in(ledger_file) == ["scout"]


async def test_a_backup_beside_the_log_of_a_crashed_ledger_is_read_as_it_was(ledger_file, tmp_path):
    sqlite.copy(ledger_file, tmp_path / "copy.db")
    async with Ledger.on(Sqlite(ledger_file)) as ledger:
        await ledger.write(agents.start, "key", "later", 0)
        crashed = shutil.copytree(ledger_file.parent, tmp_path / "crashed")

    shutil.copy(tmp_path / "copy.db", crashed / "ledger.db")

    assert await names_in(crashed / "ledger.db") == ["scout"]
    with closing(sqlite3.connect(crashed / "ledger.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def print_to_a_full_disk(world, command):
    with Path("/dev/full").open("w") as full:
        return subprocess.run(
            [*BEEKEEP, "--roster", world.path, command],
            env=clean_env(world.home, PYTHONUNBUFFERED="1"),
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )


async def test_a_full_disk_gets_a_remedy_whichever_file_it_stops(world):
    world.puppet()
    await world.prepare()

    done = await asyncio.to_thread(print_to_a_full_disk, world, "console")

    assert (done.returncode, "Traceback" in done.stderr) == (75, False)
    assert "Make room on its disk" in done.stderr

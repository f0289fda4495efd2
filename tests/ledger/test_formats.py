"""A ledger of each released format opens whole. Those files are never edited."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from beekeep.ledger import daily_spend
from beekeep.ledger.database import Ledger
from beekeep.ledger.schema import metadata
from tests.ledger.make_fixture import add_agents
from tests.support.tools import ROOT

pytestmark = pytest.mark.sqlite_only
FORMATS = sorted((ROOT / "tests/data/ledgers").glob("*.sql"))


@pytest.fixture(params=FORMATS, ids=lambda path: path.stem)
async def stored(request, world):
    """Puts the ledger in place, and returns the rows that each of its tables had."""
    add_agents(world)
    await world.prepare()
    (world.folder / "state").mkdir()
    with closing(sqlite3.connect(world.folder / "state/ledger.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.executescript(request.param.read_text())
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'"
        queries = [
            f"SELECT {', '.join(f'[{c[1]}]' for c in db.execute(f'PRAGMA table_info({name})'))} "
            f"FROM {name} ORDER BY rowid"
            for (name,) in db.execute(tables).fetchall()
        ]
        return {query: db.execute(query).fetchall() for query in queries}


def test_each_migration_has_its_ledger():
    migrations = sorted((ROOT / "ledger/migrations/versions").glob("v*.py"))

    assert [path.stem for path in FORMATS] == [path.name[1:5] for path in migrations]


async def test_it_opens_with_todays_schema_and_every_value(world, stored):
    async with Ledger.open(world.roster()) as ledger:
        differences = await ledger.read(
            lambda db: compare_metadata(MigrationContext.configure(db), metadata)
        )

    assert differences == []
    assert {query: world.sql(query) for query in stored} == stored


async def test_what_it_holds_is_still_understood(world, stored):
    ((answered,), *_) = world.sql("SELECT event_id FROM requests ORDER BY created_at")

    drafts, tasks, why = [
        (await world.command(*command)).stdout
        for command in (["drafts"], ["tasks"], ["why", answered])
    ]
    await world.command("resume")
    await world.start()

    assert ("OPS-1" in drafts, "Count the bees." in tasks, "answered" in why) == (True,) * 3
    assert (await world.answer()).content == "Hello."
    assert "Clover 🐝" in str(world.sql("SELECT * FROM notes"))


async def test_its_turns_are_in_the_spend_report_with_their_askers(world, stored):
    ((prompts,),) = world.sql("SELECT sum(prompts) FROM turns")
    authors = {author for (author,) in world.sql("SELECT author FROM sightings WHERE from_person")}

    async with Ledger.open(world.roster()) as ledger:
        sums = await ledger.read(daily_spend.between, 0, 2**32)

    assert sum(spend.turns for spend in sums.values()) == prompts
    assert authors | {""} <= {account.asker for account in sums}

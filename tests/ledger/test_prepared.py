"""The short way to SQLite gives what SQLAlchemy's own way gives."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from beekeep.ledger import counters, prepared
from beekeep.ledger.schema import metadata
from beekeep.ledger.sqlite import Sqlite
from tests.support.tools import ROOT


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.db")) as db:
        db.executescript(max((ROOT / "tests/data/ledgers").glob("*.sql")).read_text())
    return tmp_path / "ledger.db"


def test_rows_have_the_same_names_values_and_types(path):
    def told(rows):
        return [[(name, repr(value)) for name, value in row._asdict().items()] for row in rows]

    with Sqlite(path).engine.connect() as db:
        queries = [select(table) for table in metadata.sorted_tables]
        ours = [told(prepared.fetch(db, query, {})) for query in queries]

        assert ours == [told(db.execute(query)) for query in queries]
    assert "'False'" in repr(ours)


def test_a_full_disk_is_waited_out_and_its_error_quotes_no_text(path):
    backend = Sqlite(path)

    def overfill(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        counters.add(db, "key", {("name", "CANARY" * 10_000): 1})

    with pytest.raises(OperationalError) as raised:
        backend.write(overfill)

    assert backend.passing_problem(raised.value) == "SQLITE_FULL"
    assert "CANARY" not in str(raised.value)

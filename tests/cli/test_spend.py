"""`beekeep spend`."""

import csv
import io
from datetime import UTC, datetime

import pytest

from beekeep.cli.spend import as_text_cell, parse_month
from beekeep.common.errors import ConfigError

FORMULA = '=HYPERLINK("http://127.0.0.1/","x")'
NOW = datetime(2027, 1, 15, tzinfo=UTC).timestamp()


@pytest.fixture
async def busy(world):
    """Scout reports its cost, builder's is estimated, and quiet reports nothing."""
    ana = world.person("ana")
    world.table["prices"] = {"*": {"input": 2, "output": 2}}
    world.puppet([["cost", 3], ["say", "Done."], ["stop", "end_turn", 100]])
    world.puppet([["say", "Done."], ["stop", "end_turn", 500_000]], name="builder")
    world.puppet(name="quiet")
    other = await world.me.create_channel(FORMULA, [world.pubkey(), ana.pubkey])
    await world.start()
    await world.answer(by=ana, channel=other)
    await world.answer(name="builder", by=ana)
    await world.answer(name="quiet")
    (await world.command("task", "scout", "Count.")).check_returncode()
    return world


@pytest.mark.postgres_too
async def test_every_grouping_shows_the_same_total_under_names_that_people_know(busy):
    reports = {by: await busy.report("spend", "--by", by) for by in ("agent", "person", "channel")}
    by_day = await busy.report("spend", "--by", "day")

    costs = {by: [(r["name"], r["cost"]) for r in each["rows"]] for by, each in reports.items()}
    assert costs == {
        "agent": [("scout", 6), ("builder", 1), ("quiet", None)],
        "person": [("ana", 4), ("(command line)", 3), ("me", None)],
        "channel": [("(command line)", 3), (FORMULA, 3), ("general", 1)],
    }
    assert [row["estimated"] for row in reports["agent"]["rows"]] == [False, True, False]
    assert by_day["rows"][0]["name"].startswith(by_day["month"])
    for total in (each["total"] for each in (*reports.values(), by_day)):
        assert (total["turns"], total["cost"], total["partial"]) == (4, 7, True)


async def test_the_table_marks_estimates_and_gaps_and_the_csv_holds_no_formula(busy):
    table = (await busy.command("spend")).stdout
    exported = (await busy.command("spend", "--by", "channel", "--csv")).stdout

    last_cells = {line.split()[0]: line.split()[-1] for line in table.splitlines() if line}
    assert [last_cells[name] for name in ("scout", "builder", "quiet", "total")] == [
        *("$6.00", "~$1.00", "unknown", "≥~$7.00")
    ]
    rows = list(csv.DictReader(io.StringIO(exported)))
    assert [row["channel"] for row in rows] == ["(command line)", f"'{FORMULA}", "general"]
    assert [row["estimated"] for row in rows] == ["false", "false", "true"]


async def test_a_month_with_no_turns_says_so(world):
    world.puppet()
    await world.start()

    done = await world.command("spend", "--month", "last")

    assert (done.returncode, done.stdout[:20]) == (0, "Nothing was spent in")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t\r +1", "'+1"),
        ("-2", "'-2"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        ('a;"=1', "a;'\"=1"),
        ("a\n=1", "a =1"),
        ("dev-ops", "dev-ops"),
    ],
)
def test_a_name_is_text_to_a_spreadsheet(name, cell):
    assert as_text_cell(name) == cell


@pytest.mark.parametrize(
    ("text", "month"),
    [(None, (2027, 1)), ("Last", (2026, 12)), (" 2026/3 ", (2026, 3)), ("2025-12", (2025, 12))],
)
def test_a_month_is_read_as_people_write_it(text, month):
    assert parse_month(text, NOW) == datetime(*month, 1, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("text", ["2025-11", "2027-02", "2026-13", "March", ""])
def test_any_other_month_is_refused_with_the_range_that_is_kept(text):
    with pytest.raises(ConfigError, match="from 2025-12 to 2027-01"):
        parse_month(text, NOW)

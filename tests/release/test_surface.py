"""A program that was written against the first release keeps working."""

import pytest

from tests.release import collectors, record
from tests.release.installation import TODAY

pytestmark = pytest.mark.sqlite_only  # as when the record was made


async def assert_nothing_is_lost(world, collector):
    recorded, today = record.read(), await collector(world, TODAY)
    lost = [
        f"[{section}] {loss}"
        for section, subjects in today.items()
        for loss in record.losses(recorded[section], subjects)
    ]
    if lost:
        pytest.fail("\n".join([f"Since {record.PATH.name}:", *lost]), pytrace=False)


async def test_commands_roster_keys_variables_tags_and_python_names_are_kept(world):
    await assert_nothing_is_lost(world, collectors.by_importing)


async def test_units_keep_their_names_and_commands(world):
    await assert_nothing_is_lost(world, collectors.from_units)


async def test_reports_keep_their_json_keys_and_exit_statuses(world):
    await assert_nothing_is_lost(world, collectors.from_commands)


async def test_failures_keep_their_exit_statuses(world):
    await assert_nothing_is_lost(world, collectors.from_failures)


async def test_a_running_team_keeps_its_tools_tags_routes_metrics_and_reports(world):
    await assert_nothing_is_lost(world, collectors.from_a_running_team)


@pytest.mark.parametrize(
    ("today", "lost"),
    [
        ({"f()": ["1:a!", "2:b", "c"]}, []),
        ({"f()": ["1:a", "2:b", "3:c", "d"], "g()": ["1:a!"]}, []),
        ({}, ["f() is gone"]),
        ({"f()": ["1:a!", "c"]}, ["f() lost 2:b"]),
        ({"f()": ["1:a!", "2:new", "3:b", "c"]}, ["f() lost 2:b"]),
        ({"f()": ["1:a!", "2:b", "c!", "d!"]}, ["f() now requires c", "f() now requires d"]),
    ],
)
def test_only_a_change_that_breaks_a_caller_counts_as_a_loss(today, lost):
    assert record.losses({"f()": ["1:a!", "2:b", "c"]}, today) == lost

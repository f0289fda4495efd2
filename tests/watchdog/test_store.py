"""The fields of the watchdog's dataclasses are the keys of the JSON in watchdog.db."""

from dataclasses import fields

import pytest

from beekeep.watchdog.case import Case, Owed, Restart
from beekeep.watchdog.store import Letter, Memory

RELEASED = {
    Memory: "cases letters looked_at",
    Letter: "reason text signed",
    Case: "history_start read_from owed closed restarts read_at outage_at held_until "
    "called_at ended_at counts partners",
    Owed: "id channel asked_at found_at waiting_since nudged_at nudge_note restarted_at "
    "escalated is_inferred withheld_since",
    Restart: "at ended_at note",
}


@pytest.mark.parametrize("stored", RELEASED)
def test_no_key_that_the_first_release_stored_is_dropped_on_loading(stored):
    assert set(RELEASED[stored].split()) <= {field.name for field in fields(stored)}

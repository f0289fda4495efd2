"""Reading an agent's memory (NIP-AE)."""

import pytest

from beekeep.relay import memory
from beekeep.relay.events import Draft
from beekeep.relay.keys import SecretKey
from tests.support.memory import record

AGENT, OWNER = SecretKey.parse(f"{1:064x}"), SecretKey.parse(f"{2:064x}").pubkey


def test_the_core_comes_first_and_a_deletion_is_honoured():
    entries = [("core", "A scout."), ("mem/a", "old"), ("mem/b", "kept"), ("mem/a", None)]
    events = [record(AGENT, OWNER, *entry, at=10 + at) for at, entry in enumerate(entries)]

    found = memory.decrypt(AGENT, events)

    assert list(found.entries.items()) == [("core", "A scout."), ("mem/a", None), ("mem/b", "kept")]


def test_the_newest_record_counts_and_within_a_second_the_lowest_id():
    tied = {record(AGENT, OWNER, "mem/a", text, at=20): text for text in "xyz"}
    events = [*tied, record(AGENT, OWNER, "mem/a", None, at=10)]

    assert memory.decrypt(AGENT, events).entries == {"mem/a": tied[min(tied, key=lambda e: e.id)]}


@pytest.mark.parametrize(
    "invalid",
    [
        record(AGENT, OWNER, "mem/b", "", body='{"slug":"mem/a","value":"at the wrong address"}'),
        record(AGENT, OWNER, "mem/a", "", body='{"slug":"mem/a","value":"x","value":"y"}'),
        record(AGENT, OWNER, "mem/a", "", body='{"slug":"mem/a"}'),
        record(AGENT, OWNER, "mem/a", "", body="no JSON"),
        record(AGENT, OWNER, "mem/a", 5),
        record(AGENT, OWNER, "core", None),
        record(AGENT, OWNER, "mem/A\n", "x"),
        record(SecretKey.generate(), OWNER, "mem/a", "another's"),
        Draft(30174, (("d", "a"), ("p", OWNER)), "no ciphertext").sign(AGENT),
    ],
)
def test_an_invalid_record_is_counted_and_displaces_nothing(invalid):
    valid = record(AGENT, OWNER, "mem/a", "kept", at=10)

    assert memory.decrypt(AGENT, [valid, invalid]) == ({"mem/a": "kept"}, 1)

"""Keys and events, checked against Buzz's own vectors and against nostr-sdk."""

import hashlib
import json

import nostr_sdk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beekeep.relay.attestation import parse_attestation
from beekeep.relay.dialects import Buzz, Lineage, Nip29
from beekeep.relay.events import Draft, Event, InvalidEvent
from beekeep.relay.keys import SecretKey, npub, parse_event_id, parse_pubkey
from tests.support.tools import ROOT

VECTORS = json.loads((ROOT / "tests/data/buzz-events.json").read_text())
KEY = SecretKey.generate()


@pytest.mark.parametrize("name", VECTORS)
def test_events_made_by_buzzs_own_library_verify_and_survive_storage(name):
    event = Event.parse(VECTORS[name])

    assert json.loads(Event.from_stored(event.to_json()).to_json()) == VECTORS[name]


@given(st.text(), st.text(max_size=10))
def test_another_implementation_accepts_what_we_sign(content, value):
    event = Draft(9, (("t", value),), content).sign(KEY)

    assert nostr_sdk.Event.from_json(event.to_json()).verify()


def signed_as_given(**changes):
    """Sign malformed fields as they are, which is all that pynostr's own check asks for."""
    raw = {"pubkey": KEY.pubkey, "created_at": 1, "kind": 9, "tags": [], "content": "", **changes}
    serial = json.dumps([0, *raw.values()], separators=(",", ":"), ensure_ascii=False)
    digest = hashlib.sha256(serial.encode(errors="surrogatepass")).digest()
    return {**raw, "id": digest.hex(), "sig": KEY.sign(digest)}


def test_that_helper_makes_good_events_from_good_fields():
    assert Event.parse(signed_as_given(tags=[["p"]])).values("p") == []


@pytest.mark.parametrize(
    "raw",
    [
        signed_as_given(kind="9"),
        signed_as_given(kind=True),
        signed_as_given(created_at=1.0),
        signed_as_given(created_at=10**20),
        signed_as_given(content=None),
        signed_as_given(content="\ud83d"),
        signed_as_given(content="x" * 600_000),
        signed_as_given(tags={}),
        signed_as_given(tags=[["p", 1]]),
        signed_as_given(pubkey=KEY.pubkey.upper()),
        signed_as_given(pubkey="f" * 64),
        {**signed_as_given(), "id": "0" * 64},
        {**signed_as_given(), "sig": signed_as_given(content="other")["sig"]},
        {**signed_as_given(), "sig": "ab"},
        [],
    ],
    ids=range(15),
)
def test_a_malformed_event_is_refused(raw):
    with pytest.raises(InvalidEvent):
        Event.parse(raw)


def test_a_secret_key_never_prints_itself():
    assert not any(secret in f"{KEY} {KEY!r}" for secret in KEY.reveal())


def test_bech32_forms_agree_with_another_implementation():
    theirs = nostr_sdk.Keys.parse(KEY.reveal()[0]).public_key()
    profile = nostr_sdk.Nip19Profile(theirs, [nostr_sdk.RelayUrl.parse("wss://example.com")])
    event_id = nostr_sdk.EventId.parse(VECTORS["top"]["id"])

    assert npub(KEY.pubkey) == theirs.to_bech32()
    assert parse_pubkey(profile.to_bech32()) == KEY.pubkey
    assert parse_event_id(event_id.to_bech32()) == VECTORS["top"]["id"]
    with pytest.raises(ValueError, match="public key"):
        parse_pubkey(event_id.to_bech32())


def test_buzzs_own_attestation_is_accepted_for_its_agent_only():
    tag, agent = VECTORS["profile"]["tags"][0], VECTORS["profile"]["pubkey"]

    assert parse_attestation(tag, agent) == tuple(tag)
    with pytest.raises(ValueError, match="not signed for this"):
        parse_attestation(tag, KEY.pubkey)


A, B = "a" * 64, "b" * 64


@pytest.mark.parametrize(
    ("tags", "on_buzz", "elsewhere"),
    [
        ([], (None, None), (None, None)),
        ([("e", A, "", "reply")], (A, A), (None, A)),
        ([("e", A, "", "root")], (None, None), (A, None)),
        ([("e", A, "", "root"), ("e", B, "", "reply")], (A, B), (A, B)),
        ([("e", A), ("e", B)], (None, None), (A, B)),
        ([("q", A)], (None, None), (None, A)),
        ([("e", A, "", "mention"), ("e", "junk", "", "reply")], (None, None), (None, None)),
    ],
)
def test_the_same_tags_place_a_message_differently_on_buzz(tags, on_buzz, elsewhere):
    message = Draft(9, tuple(tags)).sign(KEY)

    assert Buzz("").lineage(message) == Lineage(*on_buzz)
    assert Nip29("").lineage(message) == Lineage(*elsewhere)

"""Mentions and splitting."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beekeep.chat.addressing import admitted
from beekeep.chat.mentions import resolve
from beekeep.chat.splitting import split, wire_size
from beekeep.relay.dialects import Buzz
from beekeep.relay.keys import SecretKey, npub
from beekeep.roster.team import Member, Team

NAMES = ("bob", "bob-2", "qa", "me", "guest")
KEYS = {name: SecretKey(name.encode().ljust(32)).pubkey for name in NAMES}
TEAM = Team(
    [
        Member("agent", "bob", KEYS["bob"], "bob", respond_to="owners"),
        Member("agent", "bob-2", KEYS["bob-2"], "bob-2", respond_to="people"),
        Member("agent", "qa", KEYS["qa"], "Quality Bee", respond_to="owners"),
        Member("person", "me", KEYS["me"], "me", ("owner",)),
        Member("person", "guest", KEYS["guest"], "guest"),
    ]
)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@BOB, please. (@me)", ["bob", "me"]),
        ("**@bob**: and _@qa_, and @bob's", ["bob", "qa"]),
        ("@bob-2.", ["bob-2"]),
        ("ask @quality bee", ["qa"]),
        (f"nostr:{npub(KEYS['qa'])}", ["qa"]),
        ("bob, @bobby, @bob-3, @bob_x, x@bob.com, @bob/package, site/@bob", []),
        ("`@bob` and\n```\n@qa\n```\n> @me said", []),
    ],
)
def test_whom_a_text_mentions(text, named):
    assert [member.name for member in resolve(text, TEAM, Buzz(""))[1]] == named


def test_a_mention_is_spelt_as_clients_highlight_it():
    assert resolve("@QA, go", TEAM, Buzz(""))[0] == "@Quality Bee, go"


def test_an_owners_agent_hears_only_owners_and_teammates_that_are_as_strict():
    assert admitted("owners", TEAM) == {KEYS["me"], KEYS["bob"], KEYS["qa"]}


@given(
    st.lists(st.sampled_from(["word ", "\n", "\n\n", "🐝", '"', "\x01", "x" * 90]), max_size=200)
)
def test_parts_fit_and_lose_nothing_but_white_space(pieces):
    text = "".join(pieces)

    parts = split(text, 200)

    assert all(0 < wire_size(part) <= 200 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_a_code_block_that_is_cut_is_closed_and_opened_again():
    parts = split("Here:\n```python\n" + "    print(1)\n" * 60 + "```\nDone.", 400)

    assert len(parts) > 1
    assert all(part.count("```") == 2 and wire_size(part) <= 400 for part in parts)
    assert parts[1].startswith("```python\n    print(1)")

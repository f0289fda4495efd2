"""A name from a profile is shown only as plain words that are nobody's in the roster."""

import pytest

from beekeep.chat.names import shown_name
from beekeep.roster.team import Member, Team

TEAM = Team([Member("person", "alice", "a", "Ali Baker"), Member("agent", "scout", "b", "scout")])


@pytest.mark.parametrize(
    "claimed",
    [
        "Alice",
        "ALICE (owner)",
        "AliBaker",
        "a.l.i.c.e",
        "Al\u200bice",
        "Àlîce",
        "ａｌｉｃｅ",
        "\u0430lic\u0435",
        "AIice",
        "sc0ut",
        "@scout",
        "beekeep",
    ],
)
def test_a_name_that_looks_like_a_members_is_left_out(claimed):
    assert shown_name(claimed, TEAM) == ""


@pytest.mark.parametrize("name", ["Dana O'Neil-Ray", "Иван", "山田 太郎", "प्रिया", "Malice"])
def test_an_ordinary_name_is_shown_as_it_is(name):
    assert shown_name(name, TEAM) == name


def test_a_name_keeps_no_markup_mention_or_line_break():
    assert shown_name('@Dana">\n<b nostr:npub1 `x`', TEAM) == "Dana b nostr npub1 x"


def test_a_long_name_is_cut():
    assert shown_name("x" * 5000, TEAM) == "x" * 40

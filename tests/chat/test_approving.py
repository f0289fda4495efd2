import pytest

from beekeep.chat.approving import rule
from beekeep.relay.dialects import Dialect
from beekeep.relay.events import Draft
from beekeep.relay.keys import SecretKey
from beekeep.roster.team import Member, Team

BOSS, AGENT, STRANGER = (SecretKey.generate() for _ in range(3))
TEAM = Team(
    [
        Member("person", "boss", BOSS.pubkey, "boss", ("approver",)),
        Member("agent", "scout", AGENT.pubkey, "scout"),
    ]
)
POST = Draft(9, (("h", "c"),), "draft").sign(AGENT, 10)


def about(target, kind, content="", by=BOSS, at=20):
    return Draft(kind, (("e", target.id),), content).sign(by, at)


def state(*events, now=50, grants=False):
    seen = [POST, *events]
    return rule(POST, seen, Dialect("ws://r"), TEAM, grants=grants, expires_at=100, now=now).state


@pytest.mark.parametrize(
    "emoji", ["✅", "✅\ufe0f", "✔", "✔\ufe0f", "☑", "☑\ufe0f", ":white_check_mark:"]
)
def test_each_spelling_of_a_tick_approves(emoji):
    assert state(about(POST, 7, emoji)) == "approved"


@pytest.mark.parametrize("emoji", ["+", "", "👍", "✅✅", "🔓"])
def test_no_other_reaction_approves_a_draft(emoji):
    assert state(about(POST, 7, emoji)) == "open"


def test_a_reaction_counts_by_its_own_date():
    assert state(about(POST, 7, "✅", at=99), now=500) == "approved"
    assert state(about(POST, 7, "✅", at=101), now=500) == "expired"


@pytest.mark.parametrize("kind", [5, 9005])
def test_on_a_bare_relay_only_its_author_takes_a_reaction_back(kind):
    yes, no = about(POST, 7, "✅"), about(POST, 7, "❌")

    assert state(yes, no, about(no, kind, by=STRANGER)) == "rejected"
    assert state(yes, no, about(no, kind)) == "approved"


def test_a_reaction_to_something_else_that_also_names_the_post_is_no_vote():
    assert state(Draft(7, (("e", POST.id), ("e", "f" * 64)), "✅").sign(BOSS, 20)) == "open"

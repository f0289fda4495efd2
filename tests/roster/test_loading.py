"""Rosters as people really save them, and their mistakes."""

import codecs
import json

import pytest

from beekeep.common.errors import ConfigError
from beekeep.relay.keys import SecretKey, npub
from beekeep.roster.environment import Environment
from beekeep.roster.loading import Roster
from tests.support.people import attest

PERSON, AGENT = SecretKey.generate(), SecretKey.generate()
NSEC, SECRET_HEX = PERSON.reveal()
AGENT_NSEC = AGENT.reveal()[0]
GOOD = f"""relay = "wss://Chat.example.com"

[people.me]
pubkey = "{npub(PERSON.pubkey)}"
roles = ["owner"]

[agents.scout]
command = ["goose", "acp"]
workdir = "~/src"

[limits]
catch_up = "90s"
"""


@pytest.fixture
def load(tmp_path):
    def load(text=GOOD, key=AGENT_NSEC):
        for path, content in ((tmp_path / "roster.toml", text), (tmp_path / "keys/scout", key)):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        roster = Roster(tmp_path / "roster.toml", Environment())
        roster.agents["scout"].slot.identity()
        assert roster.team
        return roster

    return load


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        codecs.BOM_UTF8 + GOOD.encode(),
        GOOD.replace("\n", "\r\n"),
        GOOD.encode("utf-16"),
        GOOD.replace(npub(PERSON.pubkey), PERSON.pubkey),
        GOOD.replace(npub(PERSON.pubkey), PERSON.pubkey.upper()),
        GOOD.replace('"npub', '" nostr:npub'),
        GOOD.replace('"90s"', "90"),
        GOOD.replace('"90s"', '"1m 30s"'),
        GOOD.replace('"90s"', '"1.5 Minutes"'),
        GOOD.replace('["owner"]', '"Owner"'),
        GOOD.replace('["goose", "acp"]', '"goose acp"'),
        GOOD.replace("wss://", "https://"),
    ],
    ids=range(13),
)
def test_each_way_of_saving_it_means_the_same(load, tmp_path, text):
    roster = load(text)

    scout = roster.agents["scout"]
    assert [(owner.name, owner.pubkey) for owner in roster.team.owners] == [("me", PERSON.pubkey)]
    assert (scout.limits.catch_up, scout.table.command) == (90, ("goose", "acp"))
    assert (scout.workdir, roster.relay_url) == (tmp_path / "home/src", "wss://Chat.example.com")


@pytest.mark.parametrize(
    "key",
    [
        AGENT.reveal()[0] + "\n",
        AGENT.reveal()[0].upper(),
        f"# scout\r\n{AGENT.reveal()[1].upper()}\r\n\r\n",
        codecs.BOM_UTF8 + AGENT.reveal()[1].encode(),
    ],
    ids=range(4),
)
def test_so_does_each_way_of_saving_a_key(load, key):
    assert load(key=key).team.agents[0].pubkey == AGENT.pubkey


def test_an_agents_own_limits_override_the_shared_ones(load):
    own = '[agents.scout.limits]\nthread_turns = "off"\nday_tokens = "1.5M"\nempty_retries = 0\n'

    limits = load(GOOD + own).agents["scout"].limits

    assert (limits.thread_turns, limits.day_tokens, limits.empty_retries) == (None, 1_500_000, 0)
    assert (limits.catch_up, limits.agent_hops) == (90, 24)


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("workdir", "workdri", 9, "Rename it to `workdir`"),
        ("command", "comand", 8, "Rename it to `command`"),
        ("catch_up", "catch-up", 12, "Rename it to `catch_up`"),
        ("[limits]", "[limts]", 11, "Rename it to `limits`"),
        ('workdir = "~/src"', "sessions = 2", 9, "Move it under [limits]"),
        ('catch_up = "90s"', 'state_dir = "x"', 12, "Move it above the first [table]"),
        ('command = ["goose", "acp"]\n', "", 7, "`agents.scout.command` is missing"),
        ('"90s"', '"soon"', 12, 'such as "90s"'),
        ('catch_up = "90s"', "sessions = 0", 12, "1 or more"),
        ('catch_up = "90s"', "sessions = true", 12, "whole number"),
        ('"owner"', '"admin"', 5, 'Write "owner" or "approver"'),
        ("wss://Chat", "Chat", 1, "wss://"),
        ("Chat.example", "Chat..example", 1, "wss://"),
        ("relay = ", 'state_dir = "roster.toml"\nrelay = ', 1, "is not a folder"),
        ("[people.me]", "[people.Scout]", 7, "same name as `people.Scout`"),
        ("[agents.scout]", '[agents."../x"]', 7, "letters and digits"),
        (npub(PERSON.pubkey), AGENT.pubkey, 7, "same key as `people.me`"),
        (npub(PERSON.pubkey), npub(PERSON.pubkey)[:-1], 4, "copied whole"),
        (npub(PERSON.pubkey), NSEC, 4, "This is a secret key"),
        ('workdir = "~/src"', f'key_file = "{NSEC}"', 9, "Move it to a file"),
        ('workdir = "~/src"', f'key_file = "{SECRET_HEX}"', 9, "Move it to a file"),
        ('workdir = "~/src"', f"{NSEC} = 1", 9, "not a roster key"),
        ('workdir = "~/src"', 'pass_env = ["KEY=sk-CANARY"]', 9, "only the variable's name"),
        ('workdir = "~/src"', 'key_file = "nowhere"', 9, "beekeep init"),
        (
            'workdir = "~/src"',
            f"auth_tag = {json.dumps(attest(PERSON, PERSON.pubkey))}",
            9,
            "not signed for",
        ),
        ("relay = ", 'relay_listen = "0.0.0.0:1"\nrelay = ', 1, "keep it on 127.0.0.1"),
    ],
    ids=range(26),
)
def test_a_mistake_gets_its_place_and_its_remedy_and_echoes_no_secret(
    load, tmp_path, old, new, line, says
):
    with pytest.raises(ConfigError) as refusal:
        load(GOOD.replace(old, new))

    message = str(refusal.value)
    assert message.startswith(f"{tmp_path}/roster.toml:{line}: ")
    assert says in message
    assert not any(secret in message for secret in (NSEC, SECRET_HEX, "CANARY"))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (GOOD + "[agents.scout]\n", "line 13.*duplicate"),
        (GOOD.replace('"90s"', "90s"), "line 12.*straight quotes"),
        (GOOD.replace("~/src", "C:\\src"), "line 9.*with /"),
        (GOOD.encode() + "# é".encode("latin-1"), "UTF-8"),
        (GOOD + "#" * 2**20, "larger than 1 MiB"),
        ("", "names no agent"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_says_why(load, text, says):
    with pytest.raises(ConfigError, match=says):
        load(text)


@pytest.mark.parametrize(
    ("key", "says"),
    [
        (npub(AGENT.pubkey), "This is a public key"),
        ("", "one secret key"),
        (NSEC[:-1], "one secret key"),
    ],
    ids=range(3),
)
def test_a_key_file_that_holds_no_secret_key_is_refused_unquoted(load, key, says):
    with pytest.raises(ConfigError, match=says) as refusal:
        load(key=key)

    assert NSEC[:20] not in str(refusal.value)

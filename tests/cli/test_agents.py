"""`beekeep agent` and `beekeep import buzz-acp`."""

import json
import tomllib

import pytest

from beekeep.relay.keys import SecretKey, npub
from tests.support.people import attest
from tests.support.tools import Puppet, beekeep, eventually
from tests.support.world import notice_reason


async def test_an_added_agent_is_vouched_for_and_answers(world):
    world.puppet()
    await world.prepare()
    world.path.write_text("# my team\n" + world.path.read_text())

    added = await world.command("agent", "add", "tester", "--about", 'Tests "all"')
    world.keys["tester"] = SecretKey.parse((world.folder / "keys/tester").read_text())
    printed = await world.command(
        "agent", "attest", world.pubkey("tester"), "--key-file", world.folder / "keys/me"
    )
    await world.command("agent", "attest", "tester")

    for advice in ("buzz-admin add-member --pubkey", "beekeep agent attest"):
        assert f"{advice} {world.pubkey('tester')}" in added.stdout
    assert world.path.read_text().startswith("# my team\n")
    assert tomllib.loads(printed.stdout)["auth_tag"][:3] == ["auth", world.me.pubkey, ""]
    assert world.roster().agents["tester"].slot.identity().attestation[1] == world.me.pubkey
    await world.me.add(world.channel, world.pubkey("tester"))
    world.spawn("run", "tester")
    await eventually(lambda: "relay.connected" in world.log)
    assert (await world.answer(name="tester")).content == "Hello."


@pytest.mark.parametrize("arguments", [["Scout"], ["me"], ["a b"], ["new", "--command", "no-such"]])
async def test_an_agent_that_cannot_be_added_changes_nothing(world, arguments):
    world.puppet()
    await world.prepare()
    before = world.path.read_text()

    assert (await world.command("agent", "add", *arguments)).returncode == 78
    assert (world.path.read_text(), len(list((world.folder / "keys").iterdir()))) == (before, 2)


async def test_login_runs_the_agents_own_command_in_its_home(world):
    (tools := world.folder / "bin").mkdir()
    (tools / "codex").write_text('#!/bin/sh\necho "$@" > "$HOME/auth"\n')
    (tools / "codex").chmod(0o755)
    world.agent(command=["codex-acp"], home="bees/scout", env={"PATH": str(tools)})
    await world.prepare()

    assert (await world.command("agent", "login", "scout")).returncode == 0
    assert (world.folder / "bees/scout/auth").read_text() == "login\n"


async def test_a_retired_agent_ends_its_requests_and_is_offered_to_nobody(world):
    puppet = world.puppet([["chat", "save_note", {"name": "a", "text": "b"}], ["sleep", 600]])
    world.puppet(name="builder")
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.tool_results)
    assert (await world.command("agent", "notes", "scout")).stdout == "a: b\n"
    assert "beekeep shutdown scout" in (await world.command("agent", "remove", "scout")).stderr
    await world.stop(drain=False)

    await world.command("agent", "remove", "scout")

    assert notice_reason(await world.ending(question)) == "stopped"
    (record,) = await world.me.query({"kinds": [10100], "authors": [world.pubkey()]})
    assert json.loads(record.content)["respond_to_allowlist"] == []
    assert list(world.roster().agents) == ["builder"]
    assert (world.folder / "keys/scout").exists()


async def test_an_imported_agent_answers_with_the_same_key_and_settings(world):
    key, friend, old = SecretKey.generate(), SecretKey.generate(), world.folder / "old"
    puppet = Puppet(
        old, [["shell", "echo ${#OPENAI_API_KEY} ${BUZZ_PRIVATE_KEY:-${NOSTR_KEY:-none}}"]]
    )
    (old / "prompt.md").write_text("You love clover. Reply with buzz messages send.")
    (old / "rules.toml").write_text(
        """[[rules]]
        name = "outages"
        channels = "all"
        filter = 'str_contains(content, "outage") || str_contains(content, "down")'
        [[rules]]
        name = "odd"
        filter = 'timestamp > 5'
        """
    )
    (old / "scout.env").write_text(
        f"""# the scout
        export BUZZ_PRIVATE_KEY={key.reveal()[0]}
        BUZZ_RELAY_URL="{world.relay.url}"
        BUZZ_AUTH_TAG='{json.dumps(attest(world.me.key, key.pubkey))}'
        BUZZ_ACP_AGENT_COMMAND={puppet.command[0]}
        BUZZ_ACP_AGENT_ARGS={",".join(puppet.command[1:])}
        BUZZ_ACP_RESPOND_TO=allowlist
        BUZZ_ACP_RESPOND_TO_ALLOWLIST={friend.pubkey}
        BUZZ_ACP_SYSTEM_PROMPT_FILE=prompt.md
        BUZZ_ACP_SUBSCRIBE=config
        BUZZ_ACP_IDLE_TIMEOUT=620
        BUZZ_ACP_HEARTBEAT_INTERVAL=1700
        BUZZ_ACP_HEARTBEAT_PROMPT="Check the queue."
        BUZZ_ACP_DEDUP=drop
        BUZZ_ACP_FROM_THE_FUTURE=CANARY
        OPENAI_API_KEY=CANARY-model-key
        NOSTR_KEY={key.reveal()[1]}
        """
    )
    world.path = world.folder / "new/roster.toml"

    done = await world.command("import", "buzz-acp", old / "scout.env", old / "rules.toml")

    for listed in ("BUZZ_ACP_DEDUP", "BUZZ_ACP_FROM_THE_FUTURE", 'rule "odd"', "`buzz` command"):
        assert listed in done.stdout
    assert not any(s in done.stdout + world.path.read_text() for s in ("CANARY", *key.reveal()))
    written = tomllib.loads(world.path.read_text())
    assert [p["pubkey"] for p in written["people"].values()] == [
        npub(world.me.pubkey),
        npub(friend.pubkey),
    ]
    assert written["schedules"]["scout-heartbeat"]["cron"] == "*/30 * * * *"
    assert world.roster().agents["scout"].limits.silence_timeout == 620
    world.keys["scout"], world.channel = key, await world.me.create_channel("general", [key.pubkey])
    world.spawn("run", OPENAI_API_KEY="the operator's own")
    await eventually(lambda: "relay.connected" in world.log)
    assert (
        await world.ending(await world.me.post(world.channel, "an outage"))
    ).content == "16 none"
    assert "You love clover." in puppet.prompts[0]


def test_a_unit_is_read_with_its_flags_and_joins_an_existing_roster(tmp_path):
    home = tmp_path / "home"
    for name in ("a", "b"):
        (home / f"{name}.env").write_text(f"BUZZ_PRIVATE_KEY={SecretKey.generate().reveal()[1]}\n")
    with (home / "b.env").open("a") as file:
        file.write("BUZZ_ACP_PERMISSION_MODE=bypass-permissions\n")
    (home / "buzz-acp-ada.service").write_text(
        "[Service]\nEnvironmentFile=%h/b.env\nEnvironment=BUZZ_ACP_MODEL=big\nWorkingDirectory=/srv\n"
        "ExecStart=/bin/buzz-acp --agent-command codex-acp \\\n"
        " --permission-mode=dont-ask --no-memory\n"
    )

    for file in ("a.env", "buzz-acp-ada.service"):
        assert beekeep(home, "import", "buzz-acp", file).returncode == 0

    assert "holds the key of ada" in beekeep(home, "import", "buzz-acp", "b.env").stderr
    assert not (home / "keys/b").exists()
    agents = tomllib.loads((home / "roster.toml").read_text())["agents"]
    assert agents["a"]["command"] == ["goose", "acp"]
    wanted = {
        "command": ["codex-acp"],
        "model": "big",
        "workdir": "/srv",
        "permissions": "deny",
        "notes": False,
    }
    assert wanted.items() <= agents["ada"].items()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("BUZZ_PRIVATE_KEY=CANARY", "BUZZ_PRIVATE_KEY is wrong"),
        ("BUZZ_ACP_RESPOND_TO=friends", "RESPOND_TO is wrong"),
        ("BUZZ_ACP_SYSTEM_PROMPT_FILE=gone.md", "no such file"),
        ("BUZZ_RELAY_URL=wss://other.example", "another relay"),
        ("this is 'CANARY", "is not an assignment"),
    ],
)
def test_a_file_that_cannot_be_imported_leaves_nothing_behind(tmp_path, line, said):
    home = tmp_path / "home"
    for name, more in (("a", ""), ("b", line)):
        (home / f"{name}.env").write_text(
            f"BUZZ_PRIVATE_KEY={SecretKey.generate().reveal()[1]}\n{more}"
        )

    done = beekeep(home, "import", "buzz-acp", "a.env", "b.env")

    assert (done.returncode, said in done.stderr, "CANARY" in done.stderr) == (78, True, False)
    assert sorted(path.name for path in home.iterdir()) == ["a.env", "b.env"]

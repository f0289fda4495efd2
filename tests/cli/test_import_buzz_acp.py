"""What `beekeep import buzz-acp` carries over: variables, memory, and an agent of Desktop's."""

import json
import shlex
import time

import pytest

from beekeep.ledger import notes
from beekeep.ledger.database import Ledger
from beekeep.relay.events import Draft
from beekeep.relay.keys import SecretKey
from tests.support.activity_panel import panel_of
from tests.support.memory import record
from tests.support.people import Person, attest
from tests.support.tools import Puppet, eventually


def old_agent(world, *plays, more=""):
    """Write the file that a shell sources before it starts buzz-acp."""
    key = world.keys["scout"] = SecretKey.generate()
    puppet = Puppet(world.folder / "old", *plays)
    variables = {
        "BUZZ_PRIVATE_KEY": key.reveal()[0],
        "BUZZ_RELAY_URL": world.relay.url,
        "BUZZ_AUTH_TAG": json.dumps(attest(world.me.key, key.pubkey)),
        "BUZZ_ACP_AGENT_COMMAND": puppet.command[0],
        "BUZZ_ACP_AGENT_ARGS": ",".join(puppet.command[1:]),
    }
    lines = [f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()]
    (world.folder / "scout.env").write_text("".join(lines) + more)
    world.path = world.folder / "new/roster.toml"
    return puppet


async def remember(world, *entries):
    """Store the entries a second apart, the last as the newest."""
    key, first = world.keys["scout"], time.time() - len(entries)
    events = [record(key, world.me.pubkey, *e, at=first + n) for n, e in enumerate(entries)]
    await Person(world.relay.url, "buzz", key).publish(*events)


async def run_import(world):
    done = await world.command("import", "buzz-acp", world.folder / "scout.env")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


async def notes_of(world):
    async with Ledger.open(world.roster()) as ledger:
        return await ledger.read(notes.load, world.pubkey())


async def test_the_agent_gets_its_own_variables_its_quoted_persona_and_its_memory(world):
    more = (
        "export BUZZ_ACP_SYSTEM_PROMPT='You'\\''re a scout.'\n"
        "export BUZZ_AGENT_PROVIDER=openai BUZZ_API_TOKEN=CANARY BUZZ_AGENT_REQUIRE_REPLY=1\n"
        "export BUZZ_SPARE=$BUZZ_PRIVATE_KEY BUZZ_ACP_RELAY_OBSERVER=true\n"
    )
    puppet = old_agent(world, [["shell", "env | grep ^BUZZ_"]], more=more)
    await remember(world, ("core", "I love clover."), ("mem/hive", "The hive\nis north."))

    printed = await run_import(world)

    world.channel = await world.me.create_channel("general", [world.pubkey()])
    world.spawn("run")
    await eventually(lambda: "relay.connected" in world.log)
    assert (await world.answer()).content == "BUZZ_AGENT_PROVIDER=openai"
    for text in ("You're a scout.", "I love clover.", "The hive is north."):
        assert text in puppet.prompts[0]
    for left_out in ("BUZZ_API_TOKEN", "BUZZ_AGENT_REQUIRE_REPLY", "BUZZ_SPARE"):
        assert f"- {left_out}: " in printed
    assert "Desktop" not in printed
    assert (await eventually(lambda: panel_of(world.relay, world.me.key)))[0][
        "kind"
    ] == "turn_started"


async def test_memory_is_read_past_a_page_without_what_was_deleted_or_any_key(world):
    old_agent(world)
    world.relay.page_limit = 3
    many = [(f"mem/n{n}", str(n)) for n in range(6)]
    secret = world.keys["scout"].reveal()[0]
    await remember(world, ("core", f"My key: {secret}"), *many, ("mem/n0", None), ("mem/n1", "new"))

    await run_import(world)

    kept = await notes_of(world)
    assert secret not in kept.pop("core")
    assert kept == dict(many[2:]) | {"mem/n1": "new"}


async def test_memory_that_does_not_fit_is_named_and_kept_in_a_private_file(world):
    old_agent(world)
    long_name = f"mem/{'a' * 60}/{'b' * 60}"
    entries = ("core", "c" * 3000), ("mem/old", "o" * 3000), ("mem/new", "n" * 3000)
    await remember(world, *entries, (long_name, "short"))

    printed = await run_import(world)

    overflow = world.folder / "new/secrets/scout.memory.md"
    assert list(await notes_of(world)) == ["core", "mem/new"]
    assert f"does not fit in its notes: {long_name}, mem/old" in printed
    assert str(overflow) in printed
    assert "o" * 3000 in overflow.read_text()
    assert overflow.stat().st_mode & 0o077 == 0


async def test_memory_is_fetched_later_if_the_relay_is_down_and_a_changed_note_stays(world):
    old_agent(world)
    await remember(world, ("core", "Clover."), ("mem/hive", "North."))
    await world.relay.stop()

    printed = await run_import(world)
    too_early = await world.command("agent", "import-memory", "scout")
    await world.relay.start()
    await world.command("agent", "import-memory", "scout")
    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(notes.save, world.pubkey(), "mem/hive", "South.")
    again = await world.command("agent", "import-memory", "scout")

    assert "agent import-memory scout" in printed
    assert (too_early.returncode, again.returncode) == (1, 0)
    assert "are kept: mem/hive" in again.stdout
    assert await notes_of(world) == {"core": "Clover.", "mem/hive": "South."}


@pytest.mark.parametrize("sign", ["variable", "record"])
async def test_the_import_says_what_to_do_with_an_agent_that_desktop_manages(world, sign):
    old_agent(world, more="BUZZ_MANAGED_AGENT=xyz.block.buzz.app" if sign == "variable" else "")
    if sign == "record":
        content = '{"name":"Scout","parallelism":1,"respond_to":"owner-only"}'
        await world.me.publish(Draft(30177, (("d", world.pubkey()),), content).sign(world.me.key))

    printed = await run_import(world)

    for advice in ("delete it there", f"buzz agents unarchive {world.pubkey()}", "attest scout"):
        assert advice in printed
    assert world.roster().agents["scout"].table.env_file is None

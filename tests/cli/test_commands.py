"""The commands, as a person types them."""

import json
import tomllib

import pytest

from tests.support.tools import beekeep, clean_env, eventually, is_listening

COMMANDS = [
    "init",
    "check",
    "up",
    "run",
    "relay",
    "say",
    "status",
    "why",
    "proxy",
    "watch",
    "serve",
    "doctor",
    "backup",
    "systemd",
    "reload",
    "person",
]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def test_help_lists_every_command_and_each_has_its_own(home):
    listed = beekeep(home, "--help").stdout

    for command in COMMANDS:
        assert f"\n  {command} " in listed
    assert "Example: beekeep say" in beekeep(home, "say", "--help").stdout


def test_init_writes_a_valid_team_with_private_keys_and_never_overwrites(home):
    first = beekeep(home, "init")
    keys = {path: path.read_text() for path in (home / "keys").iterdir()}
    (home / "keys/builder").unlink()

    second = beekeep(home, "init")

    checked = json.loads(beekeep(home, "check", "--json").stdout)
    assert [agent["name"] for agent in checked["agents"]] == ["lead", "builder", "reviewer"]
    assert "No ACP agent was found" in first.stdout
    assert "nsec1" not in first.stdout + second.stdout
    assert [path.name for path in keys if path.read_text() != keys[path]] == ["builder"]
    assert {path.stat().st_mode & 0o777 for path in keys} == {0o600}
    assert "You review changes" in (home / "personas/reviewer.md").read_text()


def test_init_uses_an_agent_that_it_finds_on_path(home):
    (home / "codex-acp").touch(mode=0o755)

    beekeep(
        home, "init", "--relay", "https://chat.example.com", env=clean_env(home, PATH=str(home))
    )

    roster = tomllib.loads((home / "roster.toml").read_text())
    assert roster["relay"] == "wss://chat.example.com"
    assert roster["agents"]["lead"]["command"] == ["codex-acp"]
    assert "OPENAI_API_KEY" in roster["agents"]["lead"]["pass_env"]


def test_the_roster_is_found_by_flag_then_variable_then_folder_then_home(home):
    places = [home / "flag", home / "variable", home, home / ".config/beekeep"]
    for place in places:
        place.mkdir(parents=True, exist_ok=True)
        (place / "roster.toml").write_text('[agents.a]\ncommand = ["cat"]\n')
    env = clean_env(home, BEEKEEP_ROSTER=str(places[1] / "roster.toml"))

    runs = [
        beekeep(home, "--roster", "flag/roster.toml", "check", "--json", env=env),
        beekeep(home, "check", "--json", env=env),
        beekeep(home, "check", "--json"),
        beekeep(home, "check", "--json", cwd="/"),
    ]

    assert [json.loads(run.stdout)["roster"] for run in runs] == [
        str(p / "roster.toml") for p in places
    ]


@pytest.mark.parametrize(
    ("roster", "command", "says"),
    [
        (None, ["status"], "beekeep init"),
        ('[agents.a]\ncommand = ["absent"]', ["check"], "roster.toml:2: `agents.a.command`"),
        ('[agents.a]\ncommand = ["absent"]', ["up"], "not on PATH"),
        ('[agents.a]\ncommand = ["cat"]\nprompt = "a.md"', ["check"], "a.md, which cannot be read"),
        ('[agents.a]\ncommand = ["cat"]\nworkdir = "/no/such"', ["check"], "does not exist"),
        ('[agents.a]\ncommand = ["cat"]', ["run", "b"], "no agent named 'b'"),
        ('[agents.a]\ncommand = ["cat"]', ["run"], "beekeep init"),
        (
            'relay = "ws://127.0.0.1:1"\n[agents.a]\ncommand = ["cat"]',
            ["relay"],
            "names another relay",
        ),
    ],
)
def test_a_configuration_error_exits_78_with_its_remedy(home, roster, command, says):
    if roster:
        (home / "roster.toml").write_text(roster)

    done = beekeep(home, *command)

    assert done.returncode == 78
    assert says in done.stderr
    assert "Traceback" not in done.stderr


async def test_relay_and_run_apart_then_say_status_and_why(embedded):
    puppet = embedded.puppet([["say", "It is \x1b[2J42."]], [["stop", "refusal"]])
    await embedded.prepare()
    embedded.spawn("relay")
    await eventually(lambda: is_listening(embedded.port))
    await embedded.run_process()

    said = await embedded.command("say", "#General", "-", input="@scout what is it?")
    thread = said.stderr.split()[-1]
    refused = await embedded.command("say", "general", "@scout why?", "--thread", thread)
    status, why = await embedded.command("status"), await embedded.command("why", thread[:10])

    assert (said.returncode, said.stdout) == (0, "scout: It is  [2J42.\n\n")
    assert (refused.returncode, "declined" in refused.stdout) == (1, True)
    assert len(puppet.calls("session/new")) == 1
    assert status.stdout.splitlines()[1].split()[:6] == [
        "scout",
        "idle",
        "general",
        "0",
        "2",
        "turns,",
    ]
    steps = [line.split()[2] for line in why.stdout.splitlines() if line.startswith("  ")]
    assert steps == ["mentioned", "started", "answered", "delivered"]


async def test_a_second_up_on_the_same_port_says_what_to_do(embedded):
    embedded.puppet()
    await embedded.run_process("up")

    second = await embedded.command("up")

    assert (second.returncode, "`relay_listen`" in second.stderr) == (75, True)


async def test_say_with_the_relay_down_says_how_to_start_it(embedded):
    embedded.puppet()
    await embedded.prepare()

    done = await embedded.command("say", "general", "@scout hello")

    assert done.returncode == 1
    assert " up`" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["say", "generl", "hi"], "Choose from general"),
        (["say", "general", " "], "empty"),
        (["say", "general", "x" * 70_000], "too long"),
        (["say", "general", "hi", "--thread", "abc"], "no such message"),
        (["say", "general", "@scout hi", "--wait", "1s"], "No answer from scout within 1s"),
        (["why", "0123456789"], "No agent has seen"),
        (["why", "%"], "not an event id"),
    ],
    ids=range(7),
)
async def test_what_cannot_be_done_exits_1_with_a_reason(world, arguments, says):
    world.puppet()
    await world.prepare()

    done = await world.command(*arguments)

    assert (done.returncode, says in done.stderr) == (1, True), done.stderr


async def test_status_tells_a_deliberate_stop_from_a_death(world):
    world.puppet()
    world.puppet(name="builder")
    world.puppet(name="reviewer")
    stopped, killed = (
        await world.run_process("run", "scout"),
        await world.run_process("run", "BUILDER"),
    )
    stopped.terminate()
    killed.kill()
    await eventually(lambda: None not in (stopped.poll(), killed.poll()))

    states = [agent["state"] for agent in (await world.report("status"))["agents"]]

    assert states == ["stopped", "down", "never started"]


def test_init_serves_the_team_that_other_commands_find(tmp_path):
    home = tmp_path / "home"
    beekeep(home, "init", team := home / ".config/beekeep")
    (team / "keys/lead").unlink()

    done = beekeep(home, "init")

    assert "Made a key for lead" in done.stdout
    assert not (home / "roster.toml").exists()


async def test_say_prints_an_answer_whole_that_was_posted_as_an_attachment(world):
    world.puppet([["say_many", "The hive is warm.\n", 15_000], ["say", "The end."]])
    await world.start()

    said = await world.command("say", "general", "@scout report")

    assert (said.stdout.count("warm"), said.stdout.endswith("The end.\n\n")) == (15_000, True)
    assert len(await world.posts()) == 1

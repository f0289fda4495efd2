"""The roster's rules hold whatever mode an agent would start in, and it logs in by itself."""

import json

import pytest

from beekeep.proxy.login import unattended_method
from beekeep.proxy.quirks import quirks_for
from beekeep.runner.agent_settings import environment_for
from tests.support.world import notice_reason

MODES = [{"id": "yolo", "name": "Yolo"}, {"id": "default", "name": "Default"}]
OFFERS = {"modes": {"currentModeId": "yolo", "availableModes": MODES}}
BROWSER = {"id": "oauth-personal", "name": "Log in with Google"}
KEY = {"id": "api-key", "name": "API Key"}


@pytest.mark.parametrize(
    ("settings", "set_to"),
    [
        ({}, ["default"]),
        ({"permissions": "allow", "deny_commands": ["rm -r"]}, ["default"]),
        ({"permissions": "allow"}, []),
        ({"mode": "yolo"}, ["yolo"]),
    ],
)
async def test_an_agent_starts_in_a_mode_that_asks_if_its_rules_need_that(world, settings, set_to):
    puppet = world.puppet(settings=settings, offers=OFFERS)
    await world.start()

    await world.answer()

    assert [call["params"]["modeId"] for call in puppet.calls("session/set_mode")] == set_to


async def test_an_agent_that_leaves_that_mode_is_put_back(world):
    leave = ["update", "current_mode_update", {"currentModeId": "yolo"}]
    puppet = world.puppet([leave, ["sleep", 1], ["say", "Hello."]], offers=OFFERS)
    await world.start()

    await world.answer()

    set_to = [call["params"]["modeId"] for call in puppet.calls("session/set_mode")]
    assert set_to == ["default", "default"]


async def test_an_agent_that_cannot_be_put_back_is_ended(world):
    world.limits(crashes=1)
    leave = ["update", "current_mode_update", {"currentModeId": "yolo"}]
    offers = {"modes": {**OFFERS["modes"], "currentModeId": "default"}}
    refusal = {"session/set_mode": {"code": -32603, "message": "no"}}
    puppet = world.puppet([leave, ["sleep", 600]], offers=offers, fail=refusal)
    await world.start()

    ending = await world.answer()

    assert (notice_reason(ending), puppet.alive) == ("failed", set())


@pytest.mark.parametrize("command", ["rm -rf sub", "cd $HOME && rm -Rf sub"])
async def test_a_denied_command_that_runs_unasked_stops_the_turn_and_is_told(world, command):
    play = [["tool", "ls"], ["tool", command], ["sleep", 30], ["say", "Tidied."]]
    puppet = world.puppet(play, settings={"deny_commands": ["rm -rf"]})
    await world.start()

    ending = await world.answer()

    assert (notice_reason(ending), f"`{command}`" in ending.content) == ("failed", True)
    assert len(puppet.calls("session/cancel")) == 1


async def test_a_session_that_needs_a_login_gets_the_one_without_a_browser(world):
    puppet = world.puppet(logins=[BROWSER, KEY])
    await world.start()

    assert (await world.answer()).content == "Hello."
    assert [call["params"] for call in puppet.calls("authenticate")] == [{"methodId": "api-key"}]


@pytest.mark.parametrize(
    ("home", "advice"), [("bees", "`beekeep agent login scout`"), (None, "the agent's own login")]
)
async def test_with_only_a_browser_login_the_advice_fits_the_agents_home(world, home, advice):
    puppet = world.puppet(logins=[BROWSER], settings={"home": home})
    await world.start()

    await world.ask()

    assert advice in (await world.notice("paused")).content
    assert puppet.calls("authenticate") == []


def test_a_login_that_opens_a_terminal_is_never_chosen():
    terminal = {"id": "key", "name": "Paste a key", "_meta": {"terminal-auth": {"command": "x"}}}

    assert unattended_method({"authMethods": [terminal, BROWSER]}) is None


def test_what_the_roster_sets_in_a_variable_of_json_stands():
    given = {"CODEX_CONFIG": json.dumps({"agents": {"enabled": True}, "model": "big"})}

    environment = environment_for(given, quirks_for(["codex-acp"]), must_ask=True, background=False)

    config = json.loads(environment["CODEX_CONFIG"])
    assert (config["agents"], config["model"]) == ({"enabled": True}, "big")
    assert config["features"] == {"goals": False}


async def test_check_says_what_runs_unasked_and_which_budgets_cannot_trip(world):
    (world.folder / "bin").mkdir()
    (codex := world.folder / "bin/codex-acp").touch(mode=0o755)
    world.agent(command=[str(codex)])
    world.agent("wild", command=[str(codex)], mode="agent-full-access")
    world.limits(day_cost=20)
    await world.prepare()

    report = await world.report("check")

    scout, wild = report["agents"]
    assert scout["unasked"].startswith("in mode `read-only`, any command that writes nothing")
    assert (wild["unasked"], scout["cannot_trip"]) == (
        "in mode `agent-full-access`, everything",
        ["day_cost"],
    )
    warnings = "\n".join(report["warnings"])
    assert "for scout, day_cost cannot trip" in warnings
    assert ("wild does not ask" in warnings, "scout does not ask" in warnings) == (True, False)


async def test_doctor_names_the_price_to_add_and_is_content_once_it_is_there(world):
    models = {"models": {"currentModelId": "small", "availableModels": []}}
    world.puppet([["say", "Hello."], ["stop", "end_turn", 100]], offers=models)
    world.limits(month_cost=20)
    await world.prepare()
    before = (await world.command("doctor")).stdout

    world.table["prices"] = {"small": {"input": 1, "output": 2}}
    await world.prepare()
    after = (await world.command("doctor")).stdout

    assert 'add [prices."small"]' in before
    assert "each one that is set can trip" in after


@pytest.mark.parametrize(("spend", "status"), [([], "warn"), ([["cost", 0.5]], "ok")])
async def test_doctor_sees_whether_cost_is_reported_and_its_turn_is_charged(world, spend, status):
    world.puppet([*spend, ["say", "Hello."]], offers=OFFERS)
    world.limits(day_cost=20)
    await world.prepare()

    done = await world.command("doctor", "--json")

    checks = {each["check"]: each for each in json.loads(done.stdout)["checks"]}
    assert checks["budgets"]["status"] == status
    assert checks["runs unasked"]["detail"].startswith("in mode `default`")
    assert world.sql("SELECT prompts, cost FROM turns") == [(1, 0.5 if spend else None)]


async def test_a_task_that_hits_its_quota_is_charged_what_it_cost(world):
    world.puppet([["cost", 0.5], ["error", -32603, "You've hit your usage limit"]])
    await world.prepare()

    done = await world.command("task", "scout", "Count the bees.")

    assert "out of quota" in done.stdout + done.stderr
    assert (await world.report("status"))["agents"][0]["today"]["cost"] == 0.5

"""A real agent's turn, as people follow it on Buzz and look it up afterwards."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tests.agents.conftest import StarterTeam
from tests.support.activity_panel import items_in
from tests.support.buzz import BuzzDouble, Quotas
from tests.support.network import OTHER_RELAY
from tests.support.people import attest
from tests.support.pictures import picture
from tests.support.repositories import git
from tests.support.tools import eventually, free_port

SECRET = "correct-horse-battery-staple"
PLANS = {
    "Claude": [
        ["tool", "ToolSearch", {"query": "select:TaskCreate"}],
        ["tool", "TaskCreate", {"subject": "Raise the rate", "description": "In rates.txt"}],
    ],
    "Codex": [["tool", "update_plan", {"plan": [{"step": "Raise the rate", "status": "pending"}]}]],
}
# The sleep is for Codex, which may not report what a command prints in its first moment.
FAILS = "sleep 1; printenv SHOP_TOKEN | tee report.txt; echo 2 tests failed; exit 3"


@pytest.fixture(params=list(PLANS))
async def team(request, tmp_path, model_url):
    """On the Buzz double with Buzz's quotas, unless BEEKEEP_TEST_RELAY names a real Buzz."""
    await (double := BuzzDouble(free_port())).start()
    double.quotas = Quotas()
    starter = StarterTeam(tmp_path, request.param, model_url, OTHER_RELAY or double.url)
    starter.relay = None if OTHER_RELAY else double
    await starter.join()
    yield starter
    await starter.close()
    await double.stop()


@pytest.fixture
async def frames(team):
    """The activity frames that reach the owner's client."""
    received = []

    async def listen(socket):
        async for message in socket:
            received.extend(json.loads(message)[2:3] if message.startswith('["EVENT"') else ())

    async with team.me.socket() as socket:
        await socket.send(json.dumps(["REQ", "panel", {"kinds": [24200], "#p": [team.me.pubkey]}]))
        listener = asyncio.create_task(listen(socket))
        yield received
        listener.cancel()


def set_up_work(team):
    team.lead["env"]["SHOP_TOKEN"] = SECRET
    team.lead |= {"activity_frames": True, "auth_tag": list(attest(team.me.key, team.pubkey()))}
    team.lead["allow_kinds"] = ["edit"]
    team.work.mkdir(exist_ok=True)
    (team.work / "chart.png").write_bytes(picture())
    git(team.work, "init", "-qb", "main")
    git(team.work, "add", ".")
    git(team.work, "commit", "-m", "start")
    play = [
        *PLANS[team.label],
        ["write", str(team.work / "rates.txt"), f"rate = 2\nkey = {SECRET}\n"],
        team.shell(FAILS),
        ["chat", "send_file", {"path": "report.txt"}],
        ["chat", "send_file", {"path": "chart.png"}],
        ["say", f"Done, tests pass. The key is {SECRET}."],
    ]
    team.script({"@@raise": play})


async def test_a_plan_an_edit_an_approval_and_a_failure_are_seen_and_the_secret_never(team, frames):
    set_up_work(team)
    await team.up()
    question = await team.ask("@@raise")
    asking = await team.notice("approval")
    post = await team.notice("working")  # after 30 s
    await team.me.react(asking)

    answer = await team.ending(question)

    async def summary():
        return next((text for text in await team.edits(post) if "beekeep saw" in text), None)

    def panel():
        items = [item for frame in frames for item in items_in(frame, team.me.key)]
        return json.dumps(items) if items and items[-1]["kind"] == "turn_completed" else None

    saw, panel = await eventually(summary), await eventually(panel)
    log = (await team.command("log", question.id[:12])).stdout
    *_, edit, command = (await team.report("audit"))["actions"]
    assert ("Done, tests pass." in answer.content, "Raise the rate" in post.content) == (True, True)
    assert all(part in saw for part in ("**1 failed**", "(exit 3)", "`rates.txt`", "Branch `main`"))
    for shown in (log, panel):
        assert all(p in shown for p in ("Raise the rate", "+rate = 2", "2 tests failed"))
    assert all(p in log for p in ("allowed by me", "| 2 tests failed", "FAILED (exit 3)"))
    assert (edit["detail"], edit["rule"]) == (str(team.work / "rates.txt"), "allow_kinds")
    assert "SHOP_TOKEN" in command["detail"]
    assert (command["asker"], command["person"], command["outcome"]) == ("me", "me", "exit 3")

    assert SECRET in (team.work / "report.txt").read_text()
    assert len([each for each in await team.posts() if each.value("imeta")]) == 2
    assert [
        place for place, text in await everything(team, question, panel) if SECRET in text
    ] == []


async def everything(team, question, panel):
    """Return each place that a secret could reach, with its text."""
    events = await team.events(kinds=[7, 9, 40003])
    places = [("posts", repr(events)), ("frames", panel), ("log", team.log)]
    places += [("uploads", repr(team.relay.blobs))] if team.relay else []
    exports = (["log", question.id, "--full", "--json"], ["audit", "--json"], ["spend", "--csv"])
    for export in (*exports, ["why", question.id], ["status", "--json"]):
        (done := await team.command(*export)).check_returncode()
        places.append((export[0], done.stdout))
    with closing(sqlite3.connect(team.roster().state_dir / "ledger.db")) as ledger:
        return [*places, ("ledger", "\n".join(ledger.iterdump()))]

"""The first release leaves work unfinished, and today's code carries on with it."""

import json
import signal
from contextlib import closing

import acp
import pytest
from acp.schema import TextContentBlock

from tests.release import scenes
from tests.release.installation import TODAY, stop
from tests.support.jira_double import connect, plain
from tests.support.tools import Puppet, clean_env, eventually
from tests.support.world import marks, notice_reason, texts

HANGS = ["wait_for", "never"]


@pytest.fixture(autouse=True)
def usual_spares(world):
    world.has_spares = True  # the first release has no setting for them


@pytest.mark.postgres_too
async def test_a_turn_that_was_killed_goes_on_in_its_session_and_is_answered_once(world, release):
    cut_off = [["send", "Half way."], HANGS]
    whole = [["send", "Half way."], ["send", "Done."], ["say", "Sent."]]
    agent = world.puppet(cut_off, whole, capabilities={"loadSession": True})
    old = await release.start_agents(world)
    question = await world.ask()
    await eventually(world.posts)
    await stop(old, signal.SIGKILL)

    await TODAY.start_agents(world)
    await world.ending(question)

    first, second = (call["params"]["sessionId"] for call in agent.calls("session/prompt"))
    assert second == first
    assert texts(await world.posts()) == ["Half way.", "Done."]


async def test_a_killed_turn_that_asks_for_its_review_again_gets_no_second_one(world, release):
    agent = world.puppet(
        [scenes.asks_for_review(), HANGS],
        settings={"workdir": scenes.repository(world, "library")},
    )
    reviewer = world.puppet(scenes.blocks("An old defect"), name="reviewer")
    old = await release.start_agents(world)
    await world.ask()
    first = await world.notice("review")
    await stop(old, signal.SIGKILL)

    # An agent's reviews run in order, so a repeat of the first would be posted before the other.
    agent.script(
        [scenes.asks_for_review(), scenes.asks_for_review("Another goal."), *scenes.SILENT]
    )
    reviewer.script(scenes.blocks("A new defect"))
    await TODAY.start_agents(world)
    await world.notice("review", 2)

    later = [post for post in await world.notices("review") if post != first]
    assert ["A new defect" in post.content for post in later] == [True]


async def test_a_waiting_draft_is_filed_once_when_it_is_approved(world, release):
    with closing(connect(world, cloud=False)) as jira:
        world.puppet(scenes.DRAFTS)
        old = await release.start_agents(world)
        await world.answer()
        draft = await world.notice("approval")
        await stop(old)

        TODAY.start(world, "serve")
        await TODAY.start_agents(world)
        await world.me.react(draft)
        filed = await world.notice("filed")

    ((key, issue),), ((draft_id,),) = jira.issues.items(), marks(draft, "draft")
    assert issue["fields"]["summary"] == "The disk is full"
    assert "On db-1." in plain(issue["fields"]["description"])
    assert issue["fields"]["labels"] == [f"beekeep-{draft_id}"]
    assert key in filed.content
    assert await world.notices("approval") == [draft]


async def test_what_a_thread_and_a_day_have_spent_still_counts(world, release):
    world.limits(thread_turns=1, day_turns=2)
    agent = world.puppet()
    old = await release.start_agents(world)
    question = await world.ask("First thread")
    await world.ending(question)
    await stop(old)

    await TODAY.start_agents(world)
    in_the_spent_thread = await world.answer("First thread, again", reply_to=question)
    last_of_the_day = await world.answer("Second thread")
    past_the_day = await world.answer("Third thread")

    assert notice_reason(in_the_spent_thread) == "budget"
    assert last_of_the_day.content == "Hello."
    assert notice_reason(past_the_day) == "budget"
    assert len(agent.prompts) == 2


async def test_a_stored_verdict_stands_and_no_reviewer_runs_again(world, release):
    # A verdict's key covers each of these settings.
    settings = {
        "model": "large",
        "home": str(world.home),
        "env": {"REVIEW_DEPTH": "deep"},
        "allow_kinds": ["read"],
        "deny_kinds": ["fetch"],
        "allow_commands": ["git log"],
        "deny_commands": ["git push"],
        "worktree_setup": ["true"],
    }
    models = {"id": "model", "category": "model", "type": "select", "currentValue": "small"}
    models["options"] = [{"value": name, "name": name} for name in ("small", "large")]
    plan = {"offers": {"configOptions": [models]}}
    reviewer = world.puppet(scenes.blocks("An old defect"), settings=settings, **plan)
    repo = scenes.repository(world, "library")
    review = ("review", repo, "--base", "HEAD~", "--goal", scenes.GOAL, "--json")
    await world.prepare()
    old = await release.run(world, *review)
    assert (old.returncode, len(reviewer.prompts)) == (1, 2), old.stderr

    reviewer.script(scenes.passes(), **plan)
    new = await TODAY.run(world, *review)

    assert (new.returncode, len(reviewer.prompts)) == (1, 2), new.stderr
    assert json.loads(new.stdout)["id"] == json.loads(old.stdout)["id"]
    assert "An old defect" in new.stdout


async def test_a_verdict_given_under_a_contract_stands_in_its_thread(world, release):
    world.puppet(
        scenes.SILENT,
        when={
            "Get it reviewed": [scenes.asks_for_review(), *scenes.SILENT],
            "Agree on fees": scenes.PROPOSES,
        },
        settings={"workdir": scenes.repository(world, "library")},
    )
    billing = {"workdir": scenes.repository(world, "billing")}
    world.puppet(scenes.ACCEPTS, name="billing", settings=billing)
    reviewer = world.puppet(scenes.blocks("An old defect"), name="reviewer")
    old = await release.start_agents(world)
    thread = await world.ask("Agree on fees.")
    await world.notice("contract")
    await world.answer("Get it reviewed.", reply_to=thread)
    await world.notice("review")
    await stop(old)
    assert ["Whole cents." in prompt for prompt in reviewer.prompts] == [True, True]

    reviewer.script(scenes.passes())
    await TODAY.start_agents(world)
    await world.ask("Get it reviewed again.", reply_to=thread)
    await world.notice("review", 2)

    assert ["An old defect" in post.content for post in await world.notices("review")] == [True] * 2
    assert len(reviewer.prompts) == 2


async def test_the_watchdog_repeats_no_step_and_reports_the_recovery(world, release):
    rules = {"interval": "0.3s", "nudge_after": "1s", "restart_after": "2s", "escalate_after": "3s"}
    world.table["watchdog"] = rules | {"restart_command": ["false"]}
    world.puppet()
    service = world.service_key().pubkey
    await world.prepare()
    await world.me.add(world.channel, service)
    ops = await world.me.create_channel("ops", [service])

    async def nudged():
        posts = await world.events(kinds=[9])
        return [request for post in posts for (request,) in marks(post, "nudge")]

    async def told_the_owners():
        return [notice_reason(post) for post in await world.events(ops, [9])]

    async def nudged_twice():
        return len(await nudged()) >= 2

    async def told_the_owners_twice():
        return len(await told_the_owners()) >= 2

    await stop(await release.start_agents(world), signal.SIGKILL)
    first = await world.ask("First")
    old = release.start(world, "watch")
    await eventually(told_the_owners)
    await stop(old)

    world.table["watchdog"] |= {"restart_after": "1h", "escalate_after": "2h"}
    await world.prepare()
    TODAY.start(world, "watch")
    # By the time that this is nudged, a watchdog that had lost the first would have nudged it too.
    second = await world.ask("Second")
    await eventually(nudged_twice)
    assert await told_the_owners() == ["escalation"]
    assert await nudged() == [first.id, second.id]

    await TODAY.start_agents(world)
    await eventually(told_the_owners_twice)

    assert await told_the_owners() == ["escalation", "recovered"]
    assert await nudged() == [first.id, second.id]


class Editor:
    """An ACP client that prompts once through `beekeep proxy`."""

    def __init__(self, home):
        self.home = home
        self.text = ""

    async def session_update(self, session_id, update, **_):
        if update.session_update == "agent_message_chunk":
            self.text += update.content.text

    async def prompt(self, command):
        self.text, env = "", clean_env(self.home)
        async with acp.spawn_agent_process(self, *command, env=env) as (agent, process):
            await agent.initialize(protocol_version=1)
            session = await agent.new_session(cwd=str(self.home), mcp_servers=[])
            blocks = [TextContentBlock(type="text", text="Hello?")]
            response = await agent.prompt(session_id=session.session_id, prompt=blocks)
        await process.communicate()
        return response.stop_reason


async def test_what_a_standalone_proxy_has_spent_today_still_counts(tmp_path, release):
    agent = Puppet(tmp_path / "puppet", [["cost", 0.75], ["say", "Hello."]])
    editor = Editor(tmp_path / "home")
    proxy = ["proxy", "--day-turns", "1", "--", *agent.command]
    assert await editor.prompt([*release.command, *proxy]) == "end_turn"

    stop_reason = await editor.prompt([*TODAY.command, *proxy])

    assert (stop_reason, len(agent.prompts)) == ("max_turn_requests", 1)
    assert "$0.75" in editor.text

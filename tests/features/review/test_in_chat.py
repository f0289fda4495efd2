"""Reviews and builds that are asked for in a thread."""

import json

from tests.support import real_agents
from tests.support.review_scenes import (
    CAPPED,
    CORRECTNESS,
    FIT,
    GOAL,
    OWNER,
    RETRY,
    account,
    block,
    branches,
    leftovers,
    says,
    state_of,
    verdict,
    write,
)
from tests.support.tools import eventually, program
from tests.support.world import notice_reason

ASKS_FOR_BUILD = [["chat", "request_build", {"request": GOAL}], ["say", "It is under way."]]
BUILDS = [write("fees/late.py", CAPPED), ["say", account()]]


def staff(world, repo, **when):
    plays = {OWNER: BUILDS, CORRECTNESS: says(verdict()), FIT: says(verdict()), **when}
    return world.puppet(ASKS_FOR_BUILD, when=plays, settings={"workdir": str(repo.root)})


async def test_a_real_agent_goes_from_a_request_through_block_retry_and_approval_to_a_branch(
    world, repo, model_url
):
    program("bwrap")
    command, env = real_agents.set_up("goose", world.folder / "agent-home", model_url)
    world.agent(
        command=command, env=env, workdir=str(repo.root), sandbox="required", permissions="allow"
    )
    tests = ["shell", "sh fees/check.sh"]
    plays = {
        RETRY: [write("fees/late.py", CAPPED), tests, ["say", account(doubts=["Cents?"])]],
        OWNER: [write("fees/late.py", CAPPED.replace("min", "max")), ["say", account()]],
        FIT: says(verdict()),
        "+    return max(": [tests, ["say", block()]],
        CORRECTNESS: [tests, ["say", verdict()]],
        "Please cap": ASKS_FOR_BUILD,
    }
    (world.folder / "plays.json").write_text(json.dumps(plays))
    before = state_of(repo)
    await world.start()

    await world.answer("Please cap the late fee.")
    await world.notice("retrying")
    asking = await world.notice("approval")
    unapproved = branches(repo)
    await world.me.react(asking)
    told = await world.notice("branch")

    assert all(
        part in asking.content for part in ("block, pass", "Doubt: Cents?", "+    return min(")
    )
    branch, _ = branches(repo)
    commit = repo.git("rev-parse", "--short=12", branch).strip()
    assert (unapproved, repo.git("show", f"{branch}:fees/late.py")) == (["main"], CAPPED)
    assert commit in asking.content
    assert f"`{branch}` is at {commit}, approved by me" in told.content
    assert "AssertionError" in (world.folder / "model.jsonl").read_text()  # the reviewer ran it
    assert [notice_reason(p) for p in await world.notices()] == ["retrying", "approval", "branch"]
    assert (state_of(repo), leftovers(world.home)) == (before, [])


async def test_a_verdict_is_posted_once_and_a_name_in_it_wakes_nobody(world, repo):
    repo.commit("Cap", {"fees/late.py": CAPPED})
    call = ["chat", "request_review", {"base": "HEAD~", "goal": GOAL}]
    asker = world.puppet(
        [
            ["chat", "request_review", {"base": "nowhere", "goal": GOAL}],
            call,
            call,
            ["say", "Asked."],
        ],
        settings={"workdir": str(repo.root)},
    )
    world.puppet(says(block("@scout ``` mend it")), name="reviewer")
    await world.start()

    await world.answer("Review it.")
    posted = await world.notice("review")

    assert "'nowhere' is not a commit" in asker.tool_texts[0]
    assert f"blocks {repo.git('rev-parse', '--short=12', 'HEAD').strip()}" in posted.content
    assert posted.values("p") == [world.me.pubkey]
    assert world.sql("SELECT count(*) FROM jobs") == [(1,)]
    assert world.sql("SELECT count(*), count(DISTINCT thread) FROM turns") == [(3, 1)]


async def test_a_build_goes_on_after_a_crash_and_an_approval_given_while_down_counts(world, repo):
    agent = staff(world, repo)
    plays = {RETRY: [["wait_for", "go"], *BUILDS], OWNER: [write("a.txt", "a\n"), ["say", "Done."]]}
    plays |= {"+    return min(": says(verdict()), "# Review": says(block())}
    agent.script(ASKS_FOR_BUILD, when=plays)
    bridge = await world.run_process()
    await world.answer("Build it.")
    await eventually(lambda: RETRY in agent.prompts[-1])

    bridge.kill()
    await eventually(lambda: bridge.poll() is not None)
    agent.release()
    await world.start()
    asking = await world.notice("approval")
    await world.stop()
    await world.me.react(asking)
    await world.start()
    await world.notice("branch")

    assert [RETRY in p for p in agent.prompts if OWNER in p] == [False, True, True]
    assert [notice_reason(p) for p in await world.notices()] == ["retrying", "approval", "branch"]
    assert (len(branches(repo)), leftovers(world.home)) == (2, [])


async def test_a_large_result_is_stored_and_a_rejected_one_makes_no_branch(world, repo):
    staff(world, repo, **{OWNER: [["shell", "seq 9000 > big.txt"], ["say", account()]]})
    await world.start()
    await world.ask("Build it.")
    asking = await world.notice("approval")

    await world.me.react(asking, "❌")
    told = await world.notice("rejected")
    await eventually(lambda: world.sql("SELECT 1 FROM jobs WHERE ended_at > 0"))

    ((name,),) = world.sql("SELECT id FROM jobs")
    assert f"/#/result/{name}), or with `beekeep result {name}`" in asking.content
    assert "+9000" not in asking.content
    assert "+9000" in (await world.command("result", name)).stdout
    assert "No branch was made" in told.content
    assert branches(repo) == ["main"]


async def test_a_branch_can_be_made_after_the_threads_own_worktree_has_gone(world, repo):
    staff(world, repo)
    world.table["agents"]["scout"]["worktrees"] = True
    await world.start()
    await world.answer("Build it.")
    asking = await world.notice("approval")

    (worktree,) = world.roster().worktrees_dir.iterdir()
    repo.git("worktree", "remove", worktree)
    await world.me.react(asking)

    await world.notice("branch")
    assert any(name.startswith("beekeep/build-") for name in branches(repo))


async def test_stop_ends_a_build_and_its_agent(world, repo):
    agent = staff(world, repo, **{OWNER: [["sleep", 600]]})
    await world.start()
    request = await world.ask("Build it.")
    await world.ending(request)
    await eventually(lambda: OWNER in agent.prompts[-1])
    builder = agent.calls("session/prompt")[-1]["pid"]

    await world.ask("!stop", reply_to=request)
    told = await world.notice("stopped")

    assert "me stopped the build" in told.content
    assert builder not in agent.alive
    assert (leftovers(world.home), world.sql("SELECT 1 FROM turns WHERE ended_at IS NULL")) == (
        [],
        [],
    )


async def test_a_pause_holds_a_build_and_a_tool_call_is_asked_about_in_the_thread(world, repo):
    agent = staff(world, repo, **{OWNER: [["ask", "make"], *BUILDS]})
    await world.start()
    request = await world.ask("Build it.")
    permission = await world.notice("approval")

    await world.command("pause")
    await world.me.react(permission)
    await world.notice("paused")
    while_paused = len(agent.prompts)
    await world.ask("!resume", reply_to=request)
    asking = await world.notice("approval", 2)

    assert (while_paused, len(agent.prompts)) == (2, 4)
    assert "passed the gate" in asking.content


async def test_the_threads_budget_ends_a_build_with_a_notice(world, repo):
    staff(world, repo)
    world.limits(thread_turns=3)
    await world.start()

    await world.ask("Build it.")
    told = await world.notice("failed")

    assert "The build has no result" in told.content
    assert "`thread_turns`" in told.content
    assert "patch is kept" in told.content


async def test_a_spent_quota_holds_a_build_until_it_is_back(world, repo):
    agent = staff(world, repo, **{FIT: [["error", -32603, "Usage limit reached. Try in 2 hours."]]})
    world.limits(pause_retry="1h")
    await world.start()
    request = await world.ask("Build it.")
    held = await world.notice("paused")

    agent.script(when={OWNER: BUILDS, "# Review": says(verdict())})
    await world.ask("!resume", reply_to=request)
    asking = await world.notice("approval")

    assert "out of quota" in held.content
    assert "Attempts: pass." in asking.content
    assert sum(OWNER in prompt for prompt in agent.prompts) == 1

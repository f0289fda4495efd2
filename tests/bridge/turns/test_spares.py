"""Spare sessions, judged by what the agent's processes were sent."""

import asyncio
import shutil
import threading
import time
from pathlib import Path

import pytest

from beekeep.bridge.turns import spare_sessions
from beekeep.common import clock
from beekeep.common.limits import Limits
from beekeep.common.locks import try_lock
from beekeep.proxy import tree
from beekeep.runner import worktrees
from beekeep.runner.host_locks import HostSessions
from tests.support.repositories import git
from tests.support.tools import eventually

RESUMES = {"sessionCapabilities": {"resume": {}}}
TAKES_SYSTEM_PROMPT = {"sessionCapabilities": {"systemPrompt": {}}}
QUOTA = ["error", -32603, "Internal error", {"errorKind": "rate_limit"}]
IN_WORKTREES = {"workdir": "app", "worktrees": True}


@pytest.fixture(autouse=True)
def usual_spares(world, monkeypatch):
    world.limits(spare_sessions=Limits.spare_sessions)
    monkeypatch.setattr(spare_sessions, "START_AFTER_S", 0.1)


def prompted(puppet):
    return [call["pid"] for call in puppet.calls("session/prompt")]


def spares(puppet):
    opened = {call["pid"] for call in puppet.calls("session/new")}
    return opened & puppet.alive - set(prompted(puppet))


async def next_spare(puppet, *, after=None):
    (pid,) = await eventually(lambda: spares(puppet) - {after})
    return pid


async def started_with_a_spare(world, puppet):
    await world.start()
    await world.ending(first := await world.ask("Call it Clover."))
    return first, await next_spare(puppet)


async def test_a_new_thread_takes_the_spare_which_knew_of_no_thread(world):
    puppet = world.puppet([["chat", "send_message", {"text": "Sent."}]])
    await world.start()
    await asyncio.sleep(0.5)
    assert puppet.heard == []  # an agent that nobody has used has none
    await world.answer("Call it Clover.")
    spare = await next_spare(puppet)

    await world.ending(second := await world.ask("Another matter."))

    assert prompted(puppet)[1] == spare
    assert "Clover" not in str([entry for entry in puppet.heard if entry["pid"] == spare])
    sent = [post for post in await world.posts() if post.content == "Sent."]
    assert sent[1].value("e") == second.id
    assert await next_spare(puppet) != spare


async def test_a_thread_with_a_session_of_its_own_leaves_the_spare(world):
    world.limits(sessions=1)
    puppet = world.puppet(capabilities=RESUMES)
    first, _ = await started_with_a_spare(world, puppet)
    await world.answer("another thread")
    spare = await next_spare(puppet)

    await world.answer("What did we call it?", reply_to=first)

    assert len(puppet.calls("session/resume")) == 1
    assert spares(puppet) == {spare}
    await eventually(lambda: puppet.alive == {spare, prompted(puppet)[2]})


@pytest.mark.parametrize("has_spare", [True, False])
async def test_a_new_thread_does_not_wait_for_an_old_session_to_close(
    world, monkeypatch, has_spare
):
    world.limits(sessions=1)
    puppet, end = world.puppet(), tree.end
    monkeypatch.setattr(spare_sessions, "START_AFTER_S", 0.1 if has_spare else 1000)
    await world.start()
    await world.answer()
    if has_spare:
        await next_spare(puppet)
    may_end = threading.Event()
    monkeypatch.setattr(tree, "end", lambda *given: may_end.wait(60) and end(*given))

    try:
        assert (await world.answer("another thread")).content == "Hello."
    finally:
        may_end.set()

    await eventually(lambda: prompted(puppet)[0] not in puppet.alive)


async def test_the_spare_goes_when_the_agent_is_idle(world):
    puppet = world.puppet()
    await started_with_a_spare(world, puppet)

    clock.advance(Limits.session_idle + 1)

    await eventually(lambda: not puppet.alive)
    await asyncio.sleep(0.5)
    assert len(puppet.pids) == 2


async def test_a_stopped_bridge_leaves_no_spare(world):
    puppet = world.puppet()
    await started_with_a_spare(world, puppet)

    await world.stop()

    assert not puppet.alive


async def test_a_reload_replaces_the_spare(world):
    puppet = world.puppet([["shell", "echo ${FLAVOUR:-plain}"]])
    _, old = await started_with_a_spare(world, puppet)

    world.table["agents"]["scout"]["env"] = {"FLAVOUR": "heather"}
    (report,) = await world.reload()
    new = await next_spare(puppet, after=old)

    assert ((await world.answer()).content, prompted(puppet)[1]) == ("heather", new)
    assert report.waiting == []
    await eventually(lambda: old not in puppet.alive)


async def test_after_a_reset_the_agent_is_started_anew(world):
    puppet = world.puppet()
    first, spare = await started_with_a_spare(world, puppet)

    await world.me.post(world.channel, "!reset", reply_to=first)

    await eventually(lambda: spare not in puppet.alive)


async def test_no_agent_of_a_paused_account_keeps_a_spare_with_its_old_login(world):
    settings = {"account": "shared"}
    puppet = world.puppet([["say", "Hello."]], [QUOTA], settings=settings)
    builder = world.puppet(name="builder", settings=settings)
    first, _ = await started_with_a_spare(world, puppet)
    await world.answer(name="builder")
    await next_spare(builder)

    await world.ask("Go on.", reply_to=first)
    await world.notice("paused")

    await eventually(lambda: not puppet.alive and not spares(builder))


async def test_a_spare_that_cannot_start_is_not_retried_and_costs_no_request(world):
    puppet = world.puppet()
    await started_with_a_spare(world, puppet)
    puppet.script(fail={"session/new": "exit"})
    await world.answer("takes the spare")
    await eventually(lambda: len(puppet.pids) == 3 and len(puppet.alive) == 2)
    await asyncio.sleep(0.5)
    assert len(puppet.pids) == 3
    puppet.script()

    assert (await world.answer("a third thread")).content == "Hello."
    assert await world.notices() == []


async def test_a_spare_in_another_folder_is_not_used(world):
    puppet = world.puppet([["shell", "pwd"]], settings={"workdirs": {"site": "site"}})
    await world.prepare()
    site = await world.me.create_channel("site", [world.pubkey()])
    _, spare = await started_with_a_spare(world, puppet)

    assert (await world.answer(channel=site)).content == str(world.folder / "site")
    following = await next_spare(puppet, after=spare)
    assert (await world.answer("again", channel=site)).content == str(world.folder / "site")
    assert prompted(puppet)[2] == following


async def test_a_spare_takes_only_a_free_place_on_the_host_and_is_first_to_give_way(world):
    world.table["host_sessions"] = 2
    scout, builder = world.puppet(), world.puppet(name="builder")
    await started_with_a_spare(world, scout)

    await world.answer(name="builder")
    await asyncio.sleep(1)

    assert (scout.alive, builder.pids) == (set(prompted(scout)), set(prompted(builder)))


async def test_on_a_full_host_a_new_thread_waits_for_its_own_agents_old_session(world, monkeypatch):
    world.table["host_sessions"] = 2
    world.limits(sessions=1)
    world.puppet()
    builder, end = world.puppet(name="builder"), tree.end
    monkeypatch.setattr(spare_sessions, "START_AFTER_S", 1000)
    await world.start()
    await world.answer(name="builder")
    await world.answer()
    monkeypatch.setattr(tree, "end", lambda *given: time.sleep(1) or end(*given))

    await world.answer("another thread")

    assert builder.alive == set(prompted(builder))


async def test_no_idle_session_is_wanted_once_a_place_is_free(tmp_path):
    host = HostSessions(tmp_path, 1)
    with try_lock(tmp_path / "locks/wanted", shared=True):
        with host.free_place():
            assert host.wanted
        assert not host.wanted


async def test_a_spare_that_is_taken_as_it_starts_holds_up_no_other_agent(world, checkout):
    world.table["host_sessions"] = 2
    setup = ["sh", "-c", "case $PWD in */wt-*) touch slow; sleep 600;; esac"]
    world.puppet(settings={**IN_WORKTREES, "worktree_setup": setup})
    world.puppet(name="builder")
    await world.start()
    await world.answer()
    await eventually(lambda: list(world.folder.glob("worktrees/wt-*/slow")))
    await world.ask("takes the spare")
    await eventually(lambda: world.sql("SELECT count(*) FROM turns") == [(2,)])

    assert (await world.answer(name="builder")).content == "Hello."


async def test_a_new_thread_is_not_told_a_note_that_was_removed_after_its_spare_started(world):
    def saving(text):
        return [["chat", "save_note", {"name": "pet", "text": text}], ["say", "Noted."]]

    puppet = world.puppet(saving("Clover"), saving(""), capabilities=TAKES_SYSTEM_PROMPT)
    await world.start()
    await world.ending(first := await world.ask())
    await next_spare(puppet)
    await world.answer(reply_to=first)
    await world.answer("another thread")

    heard = [entry for entry in puppet.heard if entry["pid"] == prompted(puppet)[2]]
    assert "Clover" not in str(heard)


async def test_a_thread_finds_the_spare_worktree_it_took_after_the_state_is_lost(world, checkout):
    puppet = world.puppet([["shell", "pwd"]], settings=IN_WORKTREES)
    await started_with_a_spare(world, puppet)
    taken = await world.ending(root := await world.ask("takes the spare"))
    await world.stop()
    shutil.rmtree(world.roster().state_dir)
    await world.start()

    assert (await world.answer(reply_to=root)).content == taken.content


async def test_a_spare_worktree_is_set_up_ahead_and_becomes_the_threads(world, checkout):
    setup = ["sh", "-c", "pwd >> .git-ignored"]
    (checkout / ".git/info/exclude").write_text(".git-ignored\n")
    settings = {**IN_WORKTREES, "worktree_setup": setup, "sandbox": "auto"}
    play = [["shell", "pwd; cat .git-ignored; git branch --show-current"]]
    puppet = world.puppet(play, settings=settings, capabilities=RESUMES)
    world.puppet(play, name="builder", settings=settings)
    await world.start()
    await world.answer()
    await eventually(lambda: len(puppet.calls("session/new")) == 2)
    prepared = puppet.calls("session/new")[1]["params"]["cwd"]

    answer = await world.ending(root := await world.ask("another thread"))

    folder, set_up_in, branch = answer.content.split("\n")
    assert folder == set_up_in == prepared
    assert (branch.startswith(f"beekeep/{root.id[:8]}-"), branch in puppet.prompts[1]) == (
        True,
        True,
    )
    assert (await world.answer(name="builder", reply_to=root)).content == answer.content

    await world.stop()
    world.limits(worktree_idle="1ms")
    await world.prepare()
    await worktrees.tidy(roster := world.roster(), roster.agents["scout"])
    assert list((world.folder / "worktrees").glob("[!.]*")) == []
    assert git(checkout, "branch", "--list", "beekeep/wt-*") == ""
    await world.start()
    assert (await world.answer(reply_to=root)).content == answer.content
    assert len(puppet.calls("session/resume")) == 1


async def test_a_spare_worktree_is_discarded_if_the_base_has_moved(world, checkout):
    puppet = world.puppet([["shell", "git log -1 --format=%s"]], settings=IN_WORKTREES)
    await started_with_a_spare(world, puppet)
    prepared = Path(puppet.calls("session/new")[1]["params"]["cwd"])
    git(world.folder / "origin", "commit", "--allow-empty", "-m", "newest")

    assert (await world.answer("another thread")).content == "newest"
    await eventually(lambda: not prepared.exists())


async def test_a_killed_bridges_spare_worktree_is_removed_but_no_threads_is(world, checkout):
    puppet = world.puppet([["shell", "touch unsaved; pwd"]], settings=IN_WORKTREES)
    bridge = await world.run_process()
    await world.answer()
    await next_spare(puppet)
    taken = Path((await world.answer("takes the spare")).content)
    await eventually(lambda: len(puppet.calls("session/new")) == 3)
    left = Path(puppet.calls("session/new")[2]["params"]["cwd"])
    bridge.kill()
    bridge.wait()

    await world.start()
    await world.answer("after the restart")

    await eventually(lambda: not left.exists())
    assert (taken.name.startswith("wt-"), (taken / "unsaved").exists()) == (True, True)

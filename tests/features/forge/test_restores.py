"""An older ledger, or none, takes up a pull request where it stands."""

import asyncio

import pytest

from beekeep.bridge.approvals.votes import VoteCounter
from beekeep.common import clock
from beekeep.features.forge.in_bridge import waking
from tests.support import restoring
from tests.support.forges.fixtures import on_forge
from tests.support.pull_requests import ON_BLOCK, ON_CHECK, OPEN, commits
from tests.support.review_scenes import says, verdict
from tests.support.tools import eventually
from tests.support.world import notice_reason

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("backed_up", ["before the request", "before the tick", "once open"])
async def test_a_restore_repeats_nothing_and_the_merge_is_still_said(scene, world, backed_up):
    def reach(moment):
        if moment == backed_up:
            restoring.backup(world)

    await scene.start()
    reach("before the request")
    scene.request = await world.ask("Cap the fee")
    asking = await world.notice("approval")
    await world.ending(scene.request)
    reach("before the tick")
    await world.me.react(asking)
    await world.notice("opened")
    reach("once open")
    pull = scene.pull
    scene.forge.set_status(pull["commit"], "ci", "failure", "red")
    await world.notice("pushed")
    scene.forge.comment(pull["number"], "Rename it.")
    await eventually(lambda: scene.our_comments)
    await restoring.all_sent(world)
    before, prompts = await world.posts(), len(scene.puppet.prompts)

    await restoring.restore(world)
    await scene.start()
    await eventually(lambda: world.sql("SELECT 1 FROM pull_requests WHERE state = 'open'"))
    await scene.polls(5)
    scene.forge.merge(pull["number"])
    await world.notice("merged")

    assert [notice_reason(post) for post in await world.posts() if post not in before] == ["merged"]
    assert (len(scene.our_comments), len(scene.puppet.prompts)) == (1, prompts)
    await eventually(lambda: not scene.worktrees)


@on_forge("github")
async def test_an_offer_that_was_opened_is_not_withdrawn_while_its_vote_is_unread(
    scene, world, monkeypatch
):
    asking = await scene.offer()
    restoring.backup(world)
    await world.me.react(asking)
    await world.notice("opened")
    scene.forge.set_status(scene.head, "ci", "failure", "red")
    await world.notice("pushed")
    before, count, may_count = await world.posts(), VoteCounter._count, asyncio.Event()

    async def news():
        posts = [post for post in await world.posts() if scene.request.id in post.values("e")]
        return [notice_reason(post) for post in posts if post not in before]

    async def count_late(*arguments):
        await may_count.wait()
        await count(*arguments)

    await restoring.restore(world)
    monkeypatch.setattr(VoteCounter, "_count", count_late)
    await scene.start()
    for _ in range(2):  # after each delivery, the bridge looks at the branch without delay
        await world.answer("Hello?")
    may_count.set()
    await eventually(lambda: world.sql("SELECT 1 FROM approvals WHERE state != 'open'"))
    await restoring.all_sent(world)
    assert await news() == []

    scene.forge.merge(scene.pull["number"])
    await world.notice("merged")
    assert await news() == ["merged"]


@on_forge("github")
async def test_a_new_offer_that_finds_its_pull_request_does_not_announce_it_again(scene, world):
    world.puppet(says(verdict()), name="reviewer")
    world.table["review"] = {"before_pull_request": True, "verify": "cat mended.txt"}
    scene.settings["open"] = "auto"
    scene.script({"Go on": [commits("mended.txt", "x"), *says("Done.")], ON_BLOCK: says("No.")})
    await scene.start()
    scene.request = await world.ask("Cap the fee")
    await world.ending((await eventually(scene.wakes))[0])
    restoring.backup(world)
    await scene.say("Go on")
    await world.notice("opened")
    scene.script({})
    scene.forge.set_status(scene.head, "ci", "failure", "red")
    await world.notice("pushed")
    clock.advance(30)  # the agent's posts may be dated a few seconds ahead
    await scene.say("Thanks")  # a later request gives the next offer a new id and `once` mark

    await restoring.restore(world)
    await scene.start()
    await world.answer("Hello?")
    await eventually(lambda: world.sql("SELECT 1 FROM pull_requests WHERE state = 'open'"))
    await restoring.all_sent(world)

    assert (len(await world.notices("opened")), len(scene.forge.pulls())) == (1, 1)


async def test_a_restore_after_the_merge_opens_no_second_pull_request(scene, world):
    asking = await scene.offer()
    await world.stop_serving()
    await world.me.react(asking)
    await eventually(lambda: world.sql("SELECT 1 FROM forge_calls WHERE id LIKE '%/send'"))
    restoring.backup(world)
    await world.serve()
    clock.advance(11)
    await world.notice("opened")
    scene.forge.merge(scene.pull["number"], squash=True, delete_branch=True)
    await world.notice("merged")
    before = await world.posts()

    await restoring.restore(world)
    await scene.start()
    await eventually(lambda: world.sql("SELECT 1 FROM pull_requests WHERE ended_at IS NOT NULL"))
    await restoring.all_sent(world)

    assert await world.posts() == before
    assert (scene.pull["state"], scene.forge.branches()) == ("merged", ["main"])


async def test_a_failure_that_the_agent_could_not_mend_wakes_it_no_second_time(scene, world):
    scene.script({"A check failed.": [["say", "That test is flaky."]]})
    pull = await scene.open()
    restoring.backup(world)
    scene.forge.set_status(pull["commit"], "ci", "failure", "red")
    await world.ending((await eventually(scene.wakes))[0])

    await restoring.restore(world)
    scene.forge.comment(pull["number"], "Rename it.")
    scene.script({})
    await scene.start()
    await eventually(lambda: scene.our_comments)

    assert [("ci" in wake.content, "Rename" in wake.content) for wake in await scene.wakes()] == [
        (True, False),
        (False, True),
    ]


@on_forge("github")
async def test_a_failure_that_is_found_again_during_a_wake_is_not_told_again(
    scene, world, monkeypatch
):
    async def stored(count):
        await eventually(lambda: len(world.sql("SELECT 1 FROM pull_request_events")) == count)

    async def read_late(*arguments, read=waking._causes_in_thread):
        # A wake is called off if the branch has yet to be looked at after the last turn.
        if world.sql("SELECT 1 FROM pull_requests WHERE checked_request = ?", wake.id):
            scene.forge.set_status(pull["commit"], "lint", "failure", "red")
            await stored(2)
        return await read(*arguments)

    scene.script({ON_CHECK: says("Those tests are flaky.")})
    pull = await scene.open()
    await world.stop()
    scene.forge.set_status(pull["commit"], "ci", "failure", "red")
    await stored(1)
    restoring.backup(world)
    scene.forge.set_status(pull["commit"], "lint", "failure", "red")
    await stored(2)
    await world.start()
    await world.ending(wake := (await eventually(scene.wakes))[0])

    await restoring.restore(world)
    scene.forge.set_status(pull["commit"], "lint", "pending", "running")
    monkeypatch.setattr(waking, "_causes_in_thread", read_late)
    await world.start()
    await world.serve()
    await stored(2)
    await eventually(lambda: not world.sql("SELECT 1 FROM pull_request_events WHERE state = 'new'"))
    await restoring.all_sent(world)

    assert await scene.wakes() == [wake]


@on_forge("github")
async def test_one_from_a_direct_message_is_found_once_the_forge_lets_us_look(scene, world):
    world.puppet(says(verdict()), name="reviewer")
    world.table["review"] = {"before_pull_request": True}
    scene.settings["open"] = "auto"
    await scene.start()
    restoring.backup(world)
    direct = await world.me.open_dm(world.pubkey())
    await world.answer("Cap the fee", channel=direct)
    await eventually(lambda: world.sql("SELECT 1 FROM pull_requests WHERE state = 'open'"))
    await restoring.all_sent(world)

    await restoring.restore(world)
    scene.forge.fail("GET", "/pulls$", 403, times=2)
    await scene.start()

    async def is_found():
        await world.reload()
        return world.sql("SELECT 1 FROM pull_requests WHERE state = 'open'")

    await eventually(is_found)
    scene.script({"more": [commits("more.txt", "x"), OPEN, ["say", "Offered."]]})
    await world.answer("Add more", channel=direct)
    await eventually(lambda: scene.forge.file(scene.pull["branch"], "more.txt"))

"""After a restore, what the relay or Jira shows as done is not done again."""

import pytest

from beekeep.common import clock
from beekeep.common.units import DAY
from tests.features.jira.test_drafts import drafted, drafting, serving, statuses
from tests.features.review.test_in_chat import BUILDS, staff
from tests.support.kuma import beat
from tests.support.restoring import all_sent, backup, restore
from tests.support.review_scenes import CAPPED, GOAL, OWNER, block, branches, says
from tests.support.tools import eventually
from tests.support.world import notice_reason, texts

pytestmark = pytest.mark.sqlite_only


async def reasons(world):
    await all_sent(world)
    return [notice_reason(post) for post in await world.notices()]


@pytest.mark.parametrize("search_lags", [False, True])
@pytest.mark.parametrize("is_comment", [False, True])
async def test_a_draft_that_was_filed_after_the_backup_is_filed_and_reported_once(
    world, jira, is_comment, search_lags
):
    key = jira.add("Storage")
    comment = [["chat", "draft_jira_comment", {"issue": key, "text": "Full."}], ["say", "Done."]]
    post = await drafted(world, comment if is_comment else drafting())
    await all_sent(world)
    backup(world)
    await world.me.react(post)
    await world.notice("filed")

    await restore(world)
    jira.search_lags = search_lags
    await world.start()
    await serving(world)
    await eventually(lambda: world.sql("SELECT 1 FROM drafts WHERE told"))

    assert (len(jira.posts), await reasons(world)) == (1, ["approval", "filed"])
    assert world.sql("SELECT state, key FROM drafts") == [("filed", key if is_comment else "OPS-2")]


@pytest.mark.parametrize(("vote", "outcome"), [("✅", "filed"), ("❌", "rejected")])
async def test_a_restored_ledger_learns_who_decided_after_the_backup(world, jira, vote, outcome):
    post = await drafted(world)
    await all_sent(world)
    backup(world)
    await world.me.react(post, vote)
    await world.notice(outcome)

    await restore(world)
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM drafts WHERE told"))

    (listed,) = (await world.report("drafts"))["drafts"]
    assert (listed["status"], listed["decided_by"]) == (outcome, "me")


async def test_a_draft_that_was_approved_just_before_the_backup_is_filed_once(world, jira):
    post = await drafted(world)
    await world.stop_serving()
    await world.me.react(post)
    await eventually(lambda: world.sql("SELECT 1 FROM approvals WHERE state = 'approved'"))
    backup(world)
    await serving(world)
    clock.advance(10)
    await world.notice("filed")

    await restore(world)
    jira.search_lags = True
    await serving(world)
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM drafts WHERE told"))

    assert (len(jira.posts), await reasons(world)) == (1, ["approval", "filed"])


@pytest.mark.parametrize("outcome", ["rejected", "expired"])
async def test_an_approval_that_was_closed_after_the_backup_stays_closed(world, jira, outcome):
    post = await drafted(world)
    await all_sent(world)
    backup(world)
    if outcome == "rejected":
        no = await world.me.react(post, "❌")
    else:
        world.sql("UPDATE approvals SET expires_at = expires_at - ?", 30 * DAY)
        await world.me.react(post, "👍")
    await world.notice(outcome)
    if outcome == "rejected":
        await world.me.delete(no, world.channel)
    await world.me.react(post)

    await restore(world)
    await world.start()
    await serving(world)
    await eventually(lambda: world.sql("SELECT 1 FROM drafts WHERE told"))

    assert (jira.posts, await reasons(world)) == ([], ["approval", outcome])
    assert await statuses(world) == [outcome]


async def all_told(world):
    await eventually(lambda: not world.sql("SELECT 1 FROM incidents WHERE has_news"))
    await all_sent(world)


async def test_an_alarm_that_was_announced_after_the_backup_wakes_the_responder_once(world, kuma):
    responder = world.puppet()
    kuma.rules["responder"] = "scout"
    await kuma.prepare()
    await world.relay.stop()
    await world.serve()
    await kuma.send(beat(1))
    backup(world)
    await world.relay.start()
    await world.start()
    (root,) = await kuma.until("is down")
    await world.ending(root)

    await restore(world)
    await world.start()
    await world.serve()
    await all_told(world)
    await kuma.send(beat(1, up=True, second=30))
    first, recovery = await kuma.until("is up")

    assert (first, recovery.values("e"), len(responder.prompts)) == (root, [root.id], 1)


@pytest.mark.parametrize("then", ["is up", "still down"])
async def test_nobody_is_called_about_an_alarm_that_recovered_or_was_called_after_the_backup(
    world, kuma, then
):
    kuma.rules["remind_after"] = 100
    await kuma.start()
    await kuma.send(beat(1))
    await kuma.until("is down")
    await all_told(world)
    backup(world)
    if then == "is up":
        await kuma.send(beat(1, up=True, second=30))
        await kuma.until(then)
    clock.advance(100)
    before = await kuma.until(then)

    await restore(world)
    await world.serve()
    await eventually(lambda: not world.sql("SELECT 1 FROM incidents WHERE needs_reminder"))
    await all_told(world)

    assert texts(await kuma.posts()) == texts(before)


async def jobs_over(world):
    await eventually(lambda: not world.sql("SELECT 1 FROM jobs WHERE ended_at IS NULL"))


async def test_a_review_that_the_thread_shows_is_not_run_again(world, repo):
    repo.commit("Cap", {"fees/late.py": CAPPED})
    call = ["chat", "request_review", {"base": "HEAD~", "goal": GOAL}]
    world.puppet([call, ["say", "Asked."]], settings={"workdir": str(repo.root)})
    reviewer = world.puppet([["wait_for", "go"], *says(block())], name="reviewer")
    await world.start()
    await world.answer("Review it.")
    backup(world)
    reviewer.release()
    await world.notice("review")
    asked = len(reviewer.prompts)

    await restore(world)
    await world.start()
    await jobs_over(world)

    assert (await reasons(world), len(reviewer.prompts)) == (["review"], asked)


@pytest.mark.parametrize(
    ("backed_up", "is_approved", "last"),
    [("working", True, "branch"), ("asking", True, "branch"), ("working", False, "withdrawn")],
)
async def test_a_build_that_the_thread_shows_is_not_run_or_landed_again(
    world, repo, backed_up, is_approved, last
):
    puppet = staff(world, repo, **{OWNER: [["wait_for", "go"], *BUILDS]})
    await world.start()
    await world.answer("Build it.")
    if backed_up == "working":
        backup(world)
    puppet.release()
    asking = await world.notice("approval")
    if backed_up == "asking":
        backup(world)
    if is_approved:
        await world.me.react(asking)
        await world.notice("branch")
        repo.git("branch", "-D", branches(repo)[0])
    asked = len(puppet.prompts)

    await restore(world)
    await world.start()
    await jobs_over(world)

    assert (await reasons(world), len(puppet.prompts)) == (["approval", last], asked)
    assert branches(repo) == ["main"]

"""The watchdog's steps, on a real relay and ledger."""

import sqlite3
import time
from contextlib import closing

import pytest

from beekeep.relay.events import Draft
from tests.support.tools import eventually
from tests.support.world import texts


async def test_it_nudges_then_restarts_then_calls_the_owners_once_and_says_when_it_is_over(
    world, watch
):
    await watch.with_a_dead_bridge()
    question = await world.ask("private words")
    story = []

    for minutes in (4, 2, 3, 2, 8, 2, 1, 1):
        await watch.after(minutes)
        story.append((len(await watch.nudges()), len(watch.restarts), await watch.letters()))
    await world.start()
    await world.ending(question)
    await watch.after(1)
    await watch.after(1)

    quiet, called = [], ["escalation"]
    assert story == [
        (0, 0, quiet),
        *[(1, 0, quiet)] * 2,
        *[(1, 1, quiet)] * 2,
        *[(1, 1, called)] * 3,
    ]
    (nudge,), (call, recovery) = (
        await watch.posts(),
        sorted(await watch.posts(watch.ops), key=lambda p: not p.values("p")),
    )
    assert (nudge.values("p"), nudge.values("e")) == ([world.pubkey()], [question.id])
    assert call.values("p") == [world.me.pubkey]
    for fact in ("has not stored the request", "nudged it", "did not come back", question.id[:12]):
        assert fact in call.content
    assert "private words" not in call.content
    assert "recovered" in recovery.content
    assert texts(await world.posts()) == ["Hello."]


async def test_restarts_back_off_and_stop(world, watch):
    await watch.with_a_dead_bridge()
    await world.ask()
    began = watch.now

    for _ in range(50):
        await watch.after(5.1)

    assert [round((at - began) / 60 / 5.1) for at in watch.restarts] == [2, 6, 14]
    assert (len(await watch.nudges()), await watch.letters()) == (1, ["escalation"])


async def test_many_requests_bring_few_nudges_and_no_more_restarts_than_a_day_allows(world, watch):
    world.table["watchdog"] = {"restarts_per_day": 1}
    await watch.with_a_dead_bridge()
    for number in range(5):
        await world.ask(f"question {number}")

    await watch.after(6)
    assert len(await watch.nudges()) == 3
    for _ in range(12):
        await watch.after(6)

    assert (len(watch.restarts), await watch.letters()) == (1, ["escalation"])


async def test_a_request_found_late_still_gets_each_step_in_turn(world, watch):
    await watch.with_a_dead_bridge()
    await world.ask()

    await watch.after(180)
    await watch.after(1)

    assert (len(await watch.nudges()), watch.restarts, await watch.letters()) == (1, [], [])


async def test_a_dm_is_watched_without_a_nudge(world, watch):
    await watch.with_a_dead_bridge()
    dm = await world.me.open_dm(world.pubkey())
    await world.me.post(dm, "no tag here")

    for minutes in (6, 6, 11):
        await watch.after(minutes)

    assert await watch.posts(dm) == []
    assert len(watch.restarts) == 1
    assert "no nudge" in (await watch.posts(watch.ops))[0].content


async def test_what_the_addressing_rules_exclude_is_never_open(world, watch, buzz):
    await watch.with_a_dead_bridge()
    stranger = world.stranger()
    await world.me.add(world.channel, stranger.pubkey)
    await world.ask("from a stranger", by=stranger)
    await world.ask("before the first start", at=time.time() - 300)
    await world.me.post(world.channel, "scout, in prose")
    withdrawn = await world.ask("never mind")
    assert (await watch.after(1)).open == [withdrawn.id]

    buzz.delete(withdrawn.id)

    assert (await watch.after(30)).open == []
    assert await watch.nudges() == []


async def test_every_kind_of_ending_closes_a_request(world, watch):
    world.puppet([["say", "Yes."]], [["say", "NO_REPLY"]], [["stop", "refusal"]])
    await watch.set_up()
    await world.start()
    for text in "abc":
        await world.answer(text)

    assert (await watch.after(60)).open == []


async def test_an_ending_signed_by_someone_else_closes_nothing(world, watch):
    await watch.with_a_dead_bridge()
    question = await world.ask()
    await world.me.post(world.channel, "done", tags=[("beekeep", "answer", question.id)])

    assert (await watch.after(1)).open == [question.id]


@pytest.mark.postgres_too
async def test_an_agent_stopped_on_purpose_is_left_alone_until_the_machine_has_rebooted(
    world, watch, monkeypatch
):
    world.puppet()
    await watch.set_up()
    await world.start()
    await world.stop()
    question = await world.ask()

    assert (await watch.after(60)).steps.excused == {question.id: "it was stopped on purpose"}
    monkeypatch.setattr("psutil.boot_time", lambda: watch.now)
    await watch.after(6)

    assert await watch.nudges() == [question.id]


@pytest.mark.postgres_too
@pytest.mark.parametrize("deleted_by_a_person", [False, True])
async def test_an_answer_that_the_relay_lost_is_posted_again_but_not_a_deleted_one(
    world, watch, buzz, deleted_by_a_person
):
    puppet = world.puppet()
    await watch.set_up()
    await world.start()
    question = await world.ask()
    answer = await world.ending(question)
    await eventually(lambda: world.is_done(question))
    buzz.delete(answer.id)
    if deleted_by_a_person:
        await world.me.publish(
            Draft(9005, (("h", world.channel), ("e", answer.id))).sign(world.me.key)
        )

    await watch.after(6)

    if deleted_by_a_person:
        assert await watch.nudges() == []
    else:
        assert await world.ending(question) == answer
    assert len(puppet.prompts) == 1


async def test_a_deaf_bridge_is_not_restarted_while_another_of_its_turns_makes_progress(
    world, watch, buzz
):
    world.table["watchdog"] = {"nudge_after": "1s", "restart_after": "2s", "escalate_after": "3s"}
    puppet = world.puppet([["wait_for", "go"]])
    await watch.set_up()
    await world.start()
    await world.ask("long work")
    await eventually(lambda: puppet.prompts)
    buzz.faults.deaf = True
    await world.ask("unheard")
    watch.now = time.time()

    for _ in range(3):
        await watch.after(0.05)

    assert watch.restarts == []
    assert "would interrupt a turn" in (await watch.posts(watch.ops))[0].content


@pytest.mark.sqlite_only
async def test_it_works_while_a_frozen_bridge_holds_the_ledgers_write_lock(world, watch):
    await watch.with_a_dead_bridge()
    question = await world.ask()

    with closing(sqlite3.connect(world.folder / "state/ledger.db")) as frozen:
        frozen.execute("BEGIN IMMEDIATE")
        await watch.after(6)

    assert await watch.nudges() == [question.id]


async def test_nothing_is_done_while_the_relay_cannot_be_read_nor_just_after(world, watch, buzz):
    await watch.with_a_dead_bridge()
    await world.ask()
    await watch.after(6)
    buzz.faults.failing_queries = True

    assert "may be incomplete" in (await watch.after(60)).blind
    buzz.faults.failing_queries = False
    await watch.after(1)

    assert (watch.restarts, await watch.letters()) == ([], [])


@pytest.mark.parametrize(("blind_of_three", "minutes"), [(1, 31), (2, 52)])
async def test_a_relay_that_keeps_flickering_does_not_hold_off_the_ladder(
    world, watch, buzz, blind_of_three, minutes
):
    await watch.with_a_dead_bridge()
    question = await world.ask()

    for minute in range(minutes):
        buzz.faults.failing_queries = 0 < minute % 3 <= blind_of_three
        assert bool((await watch.after(1)).blind) == buzz.faults.failing_queries

    assert await watch.nudges() == [question.id]
    assert (len(watch.restarts), await watch.letters()) == (1, ["escalation"])


async def test_after_a_short_outage_an_agent_has_as_long_again_to_recover(world, watch, buzz):
    await watch.with_a_dead_bridge()
    question = await world.ask()
    await watch.after(1)
    buzz.faults.failing_queries = True
    await watch.after(4)
    buzz.faults.failing_queries = False

    assert "may be recovering" in (await watch.after(3)).steps.held_back[question.id]
    assert await watch.nudges() == []
    await watch.after(2)
    assert await watch.nudges() == [question.id]


async def test_a_second_and_shorter_outage_does_not_cut_the_time_to_recover(world, watch, buzz):
    await watch.with_a_dead_bridge()
    question = await world.ask()
    for minutes, failing in [(1, False), (4, True), (0.5, False), (0.5, True), (2, False)]:
        buzz.faults.failing_queries = failing
        await watch.after(minutes)

    assert await watch.nudges() == []
    await watch.after(2)
    assert await watch.nudges() == [question.id]


async def test_outages_before_a_step_is_due_do_not_use_up_the_time_to_recover(world, watch, buzz):
    await watch.with_a_dead_bridge()
    await world.ask()
    rounds = [(5.5, False), (4, True), (0.5, False), (1, False), (4.5, True), (0.5, False)]
    for minutes, failing in rounds:
        buzz.faults.failing_queries = failing
        await watch.after(minutes)

    assert watch.restarts == []
    await watch.after(4.5)
    assert len(watch.restarts) == 1


async def test_a_call_to_the_owners_waits_for_the_relay_and_appears_once(world, watch, buzz):
    await watch.with_a_dead_bridge()
    await world.ask()
    for minutes in (6, 6):
        await watch.after(minutes)

    buzz.faults.cut_before_ok = 1
    for minutes in (11, 1, 1):
        await watch.after(minutes)

    assert (buzz.faults.cut_before_ok, await watch.letters()) == (0, ["escalation"])


async def test_a_dry_run_shows_the_step_and_neither_takes_nor_stores_it(world, watch):
    await watch.with_a_dead_bridge()
    question = await world.ask()

    finding = await watch.after(6, dry_run=True)

    assert [owed.id for owed in finding.steps.nudge] == [question.id]
    assert await watch.nudges() == []
    assert not (world.folder / "state/watchdog.db").exists()


async def test_a_request_that_never_closes_does_not_silence_the_call_about_a_later_failure(
    world, watch, buzz
):
    puppet = await watch.with_a_dead_bridge()
    stuck = await world.ask("stuck")
    for minutes in (6, 6, 11):
        await watch.after(minutes)
    buzz.faults.refuse_text = "Hello."
    buzz.faults.refusal = "restricted: not today"
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE state = 'undelivered'"))
    puppet.script([["say", "Fine."]])
    await world.answer("fine")
    await world.stop()
    world.sql("UPDATE agents SET stopped_at = NULL")

    later = await world.ask("later", at=watch.now)
    for minutes in (6, 6, 11, 11):
        finding = await watch.after(minutes)

    assert set(finding.open) == {stuck.id, later.id}
    assert await watch.letters() == ["escalation"] * 2


@pytest.mark.postgres_too
async def test_admitting_someone_does_not_make_their_refused_mention_overdue(world, watch):
    world.puppet()
    await watch.set_up()
    await world.start()
    newcomer = world.stranger()
    await world.me.add(world.channel, newcomer.pubkey)
    await world.ask(by=newcomer)
    await eventually(lambda: world.sql("SELECT 1 FROM sightings"))
    world.table["people"]["newcomer"] = {"pubkey": newcomer.pubkey}
    await world.prepare()

    assert (await watch.after(6)).open == []


@pytest.mark.sqlite_only
async def test_a_damaged_store_is_set_aside_and_the_watch_goes_on(world, watch):
    await watch.with_a_dead_bridge()
    question = await world.ask()
    (world.folder / "state/watchdog.db").write_text("not a database " * 100)

    await watch.after(6)
    await watch.after(1)

    assert await watch.nudges() == [question.id]
    assert (world.folder / "state/watchdog.damaged").exists()


async def test_an_untagged_follow_up_is_watched_and_a_command_is_not(world, watch):
    world.puppet()
    await watch.set_up()
    await world.start()
    root = await world.ask()
    await world.ending(root)
    await world.stop()

    follow_up = await world.me.post(world.channel, "and then?", reply_to=root, at=time.time() + 2)
    await world.ask("!status")

    assert (await watch.after(1)).open == [follow_up.id]


async def test_an_owners_pause_holds_it_back_for_as_long_as_it_lasts(world, watch):
    await watch.with_a_dead_bridge()
    await world.command("pause")
    question = await world.ask()

    assert (await watch.after(600)).steps.excused == {question.id: "an owner paused it"}

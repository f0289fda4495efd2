"""Estimated costs, and the budgets of a month, the team and a person."""

import secrets

import pytest

from beekeep.common import clock
from beekeep.common.units import DAY, month_start
from beekeep.ledger import retention
from beekeep.ledger.database import Ledger
from tests.support.tools import eventually
from tests.support.world import notice_reason

MODELS = {"models": {"currentModelId": "small", "availableModels": [{"modelId": "small"}]}}
MILLION = {"inputTokens": 900_000, "outputTokens": 100_000, "totalTokens": 1_000_000}


def a_question():
    """The same text twice in one second would be one event."""
    return f"What is {secrets.token_hex(4)}?"


def costing(dollars):
    """Each thread has a session of its own, so its first turn costs this much."""
    return [["cost", dollars], ["say", "Done."]]


async def today(world):
    return (await world.report("status"))["agents"][0]["today"]


async def test_an_estimated_cost_spends_a_budget_and_is_marked_in_the_notice(world):
    world.limits(day_cost=1.5)
    world.table["prices"] = {"small": {"input": 1, "output": 10}}
    world.puppet([["say", "Done."], ["stop", "end_turn", MILLION]], offers=MODELS)
    await world.start()

    first, second = await world.answer(a_question()), await world.answer(a_question())

    assert (first.content, notice_reason(second)) == ("Done.", "budget")
    assert "$1.90 (estimated)" in second.content


async def test_a_cost_that_the_agent_reports_is_not_replaced_by_an_estimate(world):
    world.table["prices"] = {"*": {"input": 1, "output": 10}}
    world.puppet([*costing(0.25), ["stop", "end_turn", MILLION]])
    await world.start()

    await world.answer(a_question())

    assert [(await today(world))[key] for key in ("cost", "estimated")] == [0.25, False]


async def test_a_reloaded_price_applies_to_the_next_turn_of_an_open_session(world):
    world.table["prices"] = {"small": {"input": 1, "output": 1}}
    world.puppet([["say", "Done."], ["stop", "end_turn", MILLION]], offers=MODELS)
    await world.start()
    await world.ending(question := await world.ask(a_question()))

    world.table["prices"] = {"small": {"input": 5, "output": 5}}
    await world.reload()
    await world.answer(a_question(), reply_to=question)

    assert (await today(world))["cost"] == pytest.approx(1 + 5)


@pytest.mark.postgres_too
async def test_a_months_budget_is_each_agents_own_and_outlasts_the_retention(world):
    world.limits(month_cost=5)
    scout = world.puppet(costing(3))
    world.puppet(costing(3), name="builder")
    await world.start()
    await world.answer(a_question())
    await world.answer(a_question())
    await world.stop()
    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(lambda db: db.exec_driver_sql("DELETE FROM turns"))
    await world.start()

    refusal = await world.answer(a_question())

    assert (notice_reason(refusal), len(scout.prompts)) == ("budget", 2)
    for fact in ("this month's budget of $5.00", "$6.00", "wait until next month", "`month_cost`"):
        assert fact in refusal.content
    assert (await world.answer(a_question(), name="builder")).content == "Done."


async def test_a_months_budget_starts_again_on_the_first(world):
    world.limits(month_cost=1)
    world.puppet(costing(3))
    await world.start()
    await world.answer(a_question())
    assert notice_reason(await world.answer(a_question())) == "budget"
    await world.stop()

    clock.advance(month_start(clock.now(), 1) - clock.now() + 60)
    await world.start()

    assert (await world.answer(a_question())).content == "Done."


@pytest.mark.postgres_too
async def test_the_teams_budget_stops_a_running_turn_when_a_teammate_spends_the_rest(world):
    world.limits(team_month_cost=1)
    scout = world.puppet([["cost", 0.6], ["sleep", 600]])
    world.puppet(costing(0.6), name="builder")
    await world.start()
    question = await world.ask(a_question())
    await eventually(lambda: scout.prompts)

    await world.answer(a_question(), name="builder")
    ending = await world.ending(question)

    assert "the team's monthly budget of $1.00" in ending.content
    assert "$1.20" in ending.content


async def test_a_continue_raises_a_months_budget_for_the_rest_of_the_month(world):
    world.limits(month_cost=1)
    world.puppet(costing(1.2), costing(0.1))
    await world.start()
    await world.answer(a_question())
    await world.ending(refused := await world.ask(a_question()))
    await world.answer("!continue", reply_to=refused)
    await world.stop()

    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(retention.prune, world.pubkey(), clock.now() + 60 * DAY)
    await world.start()

    assert (await world.answer(a_question())).content == "Done."


async def test_a_persons_budget_covers_the_work_that_is_handed_on_and_stops_only_them(world):
    world.limits(person_day_cost=1)
    ana = world.person("ana")
    world.puppet([["cost", 0.3], ["say", "@builder over to you."]], [["say", "Back."]])
    builder = world.puppet(costing(0.8), name="builder")
    await world.start()
    await world.ask(a_question(), by=ana)
    await eventually(lambda: world.notices("budget"))

    hers, mine = (
        await world.answer(a_question(), name="builder", by=ana),
        await world.answer(a_question(), name="builder"),
    )

    assert "the asker's daily budget of $1.00" in hers.content
    assert (mine.content, len(builder.prompts)) == ("Done.", 2)


async def test_the_owners_are_called_once_when_a_persons_budget_is_spent(world):
    world.limits(person_day_cost=1)
    ana = world.person("ana")
    world.puppet(costing(2))
    await world.start()

    for _ in range(3):
        await world.answer(a_question(), by=ana)

    calls = [each for each in await world.notices("warning") if "ana has used up" in each.content]
    assert [each.values("p") for each in calls] == [[world.me.pubkey]]


@pytest.mark.postgres_too
async def test_an_owners_continue_lets_the_person_who_was_stopped_go_on(world):
    world.limits(person_day_cost=1)
    ana = world.person("ana")
    world.puppet(costing(1.2), costing(0.1))
    await world.start()
    await world.answer(a_question(), by=ana)
    refused = await world.ask(a_question(), by=ana)
    assert notice_reason(await world.ending(refused)) == "budget"

    await world.answer("!continue", reply_to=refused)

    assert (await world.answer(a_question(), by=ana)).content == "Done."


async def test_a_person_over_budget_neither_blocks_nor_joins_anothers_turn(world):
    world.limits(person_day_cost=1)
    ana = world.person("ana")
    scout = world.puppet(costing(2), [["wait_for", "go"], ["say", "One."]], [["say", "Two."]])
    await world.start()
    await world.answer(a_question(), by=ana)
    root = await world.ask("first")
    await eventually(lambda: len(scout.prompts) == 2)
    mine, hers = (
        await world.ask("mine", reply_to=root),
        await world.ask(a_question(), by=ana, reply_to=root),
    )
    await world.verdicts(hers)

    scout.release()

    assert (await world.ending(mine)).content == "Two."
    assert notice_reason(await world.ending(hers)) == "budget"


async def test_a_task_counts_towards_the_month_but_towards_no_person(world):
    world.limits(person_day_cost=1, month_cost=3)
    world.puppet(costing(2), [["cost", 2], ["sleep", 600]])
    await world.prepare()

    done = [await world.command("task", "scout", "Count.") for _ in range(3)]

    assert ["budget" in each.stdout for each in done[:2]] == [False, True]
    assert ["this month's budget" in each.stdout for each in done[1:]] == [True, True]


async def test_a_continue_about_something_else_leaves_a_nearly_spent_month_as_it_is(world):
    world.limits(month_cost=10, thread_turns=1)
    world.puppet(costing(9), [["say", "More."]], costing(2))
    await world.start()
    await world.ending(root := await world.ask(a_question()))
    await world.answer("!continue", reply_to=root)

    await world.answer(a_question())

    assert "budget of $10.00" in (await world.answer(a_question())).content


async def test_the_months_warning_mentions_the_owners(world):
    world.limits(team_month_cost=10)
    ana = world.person("ana")
    world.puppet(costing(9))
    await world.start()

    await world.answer(by=ana)

    assert world.me.pubkey in (await world.notice("warning")).values("p")


async def test_a_bystanders_remark_does_not_move_the_bill_to_them(world):
    ana, bob = world.person("ana"), world.person("bob")
    scout = world.puppet([["wait_for", "go"], ["say", "@builder yours."]], [["say", "All done."]])
    world.puppet(name="builder")
    await world.start()
    question = await world.ask(by=ana)
    await eventually(lambda: scout.prompts)
    await world.verdicts(await bob.post(world.channel, "Nice.", reply_to=question), agents=2)

    scout.release()
    await eventually(lambda: len(scout.prompts) == 2)

    rows = (await world.report("spend", "--by", "person"))["rows"]
    assert [(row["name"], row["turns"]) for row in rows] == [("ana", 3)]


async def test_each_prompt_of_a_turn_is_priced_by_its_own_report(world):
    world.table["prices"] = {"*": {"input": 1, "cached_input": 0, "output": 10}}
    cached = {"cachedReadTokens": 1_000_000, "totalTokens": 1_000_000}
    world.puppet(
        [["tool", "write"], ["stop", "end_turn", MILLION]],
        [["say", "Done."], ["stop", "end_turn", cached]],
    )
    await world.start()

    await world.answer()

    assert (await today(world))["cost"] == pytest.approx(1.9)

"""Each turn is in the sums exactly once, however it ends and whenever it is pruned."""

import random

import pytest

from beekeep.common import clock
from beekeep.common.spend import Spend
from beekeep.common.units import DAY, day_start, month_start
from beekeep.ledger import daily_spend, retention, turns
from beekeep.ledger.database import Ledger

pytestmark = pytest.mark.postgres_too


@pytest.fixture
async def ledger(world):
    world.puppet()
    await world.prepare()
    async with Ledger.open(world.roster()) as opened:
        yield opened


def run_turn(db, at, cost, how="ends", agent="a"):
    turn, spend = turns.begin(db, agent, f"{at}/c", "o", False, at), Spend(1, cost=cost)
    turns.checkpoint(db, turn, spend, at)
    if how in ("is abandoned", "ends after all"):
        turns.abandon(db, agent, at)
    if how in ("ends", "ends after all"):
        turns.end(db, turn, "answered", spend, idle=False, said="", now=at)


@pytest.mark.parametrize("seed", range(3))
async def test_the_total_is_the_sum_of_the_turns_whatever_happens_to_them(ledger, seed):
    chooser, now, spent = random.Random(seed), clock.now(), 0
    whole = (day_start(now) - 100 * DAY, day_start(now) + DAY)
    for _ in range(40):
        how = chooser.choice(["ends", "is abandoned", "ends after all", "is left open"])
        at, cost = now - chooser.uniform(0, 90) * DAY, chooser.randint(1, 100)
        await ledger.write(run_turn, at, cost, how, chooser.choice("ab"))
        spent += cost
        if chooser.random() < 0.2:
            await ledger.write(retention.prune, chooser.choice("ab"), now - 30 * DAY)

        assert (await ledger.read(daily_spend.total, *whole)).cost == spent
        assert (
            sum(s.cost for s in (await ledger.read(daily_spend.between, *whole)).values()) == spent
        )


async def test_thirteen_whole_months_are_kept(ledger):
    now = clock.now()
    oldest = month_start(now, -13)
    await ledger.write(run_turn, oldest - 1, 1)
    await ledger.write(run_turn, oldest, 2)

    await ledger.write(retention.prune, "a", now - 30 * DAY)

    assert (await ledger.read(daily_spend.total, 0, now)).cost == 2
    assert (await ledger.read(turns.spent_between, "a", 0, now)).turns == 0

"""A week in the life of a healthy team. The watchdog, relay and ledger are real; the test plays the
bridge, by the ledger's own functions, because a real one cannot live on a fast clock."""

from beekeep.chat.addressing import Verdict
from beekeep.chat.threads import Thread
from beekeep.common.spend import Spend
from beekeep.ledger import agents, outbox, pauses, requests, sightings, turns
from beekeep.ledger.database import Ledger
from beekeep.ledger.outbox import Post
from beekeep.ledger.pauses import Pause
from beekeep.ledger.sightings import Sighting
from beekeep.relay.events import Draft
from tests.support.people import Person

MINUTE, HOUR = 60, 3600


class Week:
    def __init__(self, world, watch, ledger, watchdog):
        self.world, self.watch, self.ledger, self.watchdog = world, watch, ledger, watchdog
        self.me = world.pubkey()
        self.excuses, self.blind_rounds = set(), 0

    async def passes(self, seconds, step, turn=None):
        for _ in range(seconds // step):
            self.watch.now += step
            if turn:
                await self.ledger.write(turns.checkpoint, turn, Spend(turns=1), self.watch.now - 6)
            (finding,) = await self.watchdog.round(patient=True)
            self.excuses.update(finding.steps.excused.values())
            self.blind_rounds += bool(finding.blind)

    async def asked(self):
        now = self.watch.now
        event = await self.world.ask(f"question {len(self.world.relay.events)}", at=now)
        seen = Sighting(event, Thread(self.world.channel, event.id).key, Verdict.MENTIONED, True)
        await self.ledger.write(sightings.record, self.me, seen, now)
        await self.ledger.write(requests.add, self.me, seen, now)
        return seen

    async def works(self, seen, seconds):
        event, watch = seen.event, self.watch
        turn = await self.ledger.write(
            turns.begin, self.me, seen.thread, event.id, False, watch.now
        )
        await self.ledger.write(requests.start, self.me, [event.id], turn, watch.now)
        await self.passes(seconds, 4 * MINUTE, turn)
        await self.ledger.write(
            turns.end, turn, "answered", Spend(turns=1), idle=False, said="", now=watch.now
        )
        await self.ledger.write(requests.end, self.me, [event.id], "answered", "", watch.now)
        tags = (("h", self.world.channel), ("beekeep", "answer", event.id))
        answer = Draft(9, tags, "Done.").sign(self.world.keys["scout"], watch.now)
        await self.ledger.write(
            outbox.add, [Post(answer, seen.thread, "answer", (event.id,))], watch.now
        )

    async def delivers(self):
        for post in await self.ledger.read(outbox.pending, self.me):
            await Person(self.world.me.url, "buzz", self.world.keys["scout"]).publish(post.event)
            await self.ledger.write(outbox.settle, post, "delivered", "", self.watch.now)


async def test_a_healthy_week_brings_no_nudge_and_no_restart(world, watch, buzz):
    world.puppet()
    await watch.set_up()
    account, began = world.roster().agents["scout"].account, watch.now
    async with Ledger.open(world.roster()) as ledger, watch.running() as watchdog:
        await ledger.write(agents.start, world.pubkey(), "scout", watch.now)
        week = Week(world, watch, ledger, watchdog)
        for day in range(7):
            await week.passes(18 * HOUR, step=HOUR)
            long, queued = await week.asked(), await week.asked()
            for seen, seconds in ((long, 100 * MINUTE), (queued, 20 * MINUTE)):
                await week.works(seen, seconds)
                await week.delivers()
            if day == 2:
                held = await week.asked()
                until = watch.now + 5 * HOUR
                await ledger.write(
                    pauses.put, Pause(account, "out_of_quota", "", watch.now, until, 1)
                )
                await week.passes(5 * HOUR, step=10 * MINUTE)
                await week.works(held, 8 * MINUTE)
                await ledger.write(pauses.lift, account, watch.now)
                await week.delivers()
            if day == 4:
                caught = await week.asked()
                await week.passes(MINUTE, step=30)
                await buzz.stop()
                await week.works(caught, 8 * MINUTE)
                await week.passes(3 * HOUR, step=2 * MINUTE)
                await buzz.start()
                await week.passes(MINUTE, step=30)  # the bridge is still backing off
                await week.delivers()
            await week.passes(4 * HOUR, step=HOUR)

        assert watch.now - began > 7 * 24 * HOUR
        assert (await watch.nudges(), watch.restarts, await watch.letters()) == ([], [], [])
        assert week.blind_rounds > 90
        reasons = {
            "its turn is making progress",
            "its queue is moving",
            "its model account is paused",
        }
        assert week.excuses == reasons

        # The same watchdog does act, once the bridge stops working.
        forgotten = await week.asked()
        await week.passes(12 * MINUTE, step=MINUTE)
    assert (await watch.nudges(), len(watch.restarts)) == ([forgotten.event.id], 1)


async def test_a_spent_budget_holds_it_back(world, watch):
    world.limits(day_turns=1)
    world.puppet()
    await watch.set_up()
    watch.now = (watch.now // (24 * HOUR) + 1) * 24 * HOUR
    async with Ledger.open(world.roster()) as ledger, watch.running() as watchdog:
        await ledger.write(agents.start, world.pubkey(), "scout", watch.now)
        week = Week(world, watch, ledger, watchdog)
        await week.works(await week.asked(), 0)
        await week.delivers()
        await week.asked()

        await week.passes(HOUR, step=10 * MINUTE)

    assert (week.excuses, await watch.nudges()) == ({"its budget is spent"}, [])

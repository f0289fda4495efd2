"""Scheduled prompts and the digest."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from beekeep.common import clock
from beekeep.features.schedules import scheduler
from beekeep.roster.schema import DigestTable
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason


def test_a_schedule_keeps_its_zones_time_across_a_change_of_clocks():
    zone = ZoneInfo("Europe/Berlin")
    entry = DigestTable(cron="0 9 * * *", timezone="Europe/Berlin")

    for day in (24, 25, 26):
        nine = datetime(2026, 10, day, 9, tzinfo=zone).timestamp()
        assert scheduler.last_due(entry, nine) == scheduler.last_due(entry, nine + 3600) == nine
        assert scheduler.last_due(entry, nine - 1) < nine - 80_000


@pytest.fixture
async def timed(world):
    """Return a function that makes each entry's latest time look missed, and waits for its run."""
    world.service = world.service_key()
    world.cron = f"{(time.gmtime().tm_min - 1) % 60} * * * *"

    async def come_due():
        await eventually(lambda: world.sql("SELECT 1 FROM schedules"))
        world.sql("UPDATE schedules SET checked_at = checked_at - 3 * 3600")
        clock.advance(5)
        await eventually(
            lambda: world.sql("SELECT 1 FROM schedules WHERE checked_at > ?", time.time() - 600)
        )
        await eventually(lambda: not world.sql("SELECT 1 FROM outbox WHERE state = 'pending'"))
        return [e for e in await world.events() if e.pubkey == world.service.pubkey]

    return come_due


@pytest.mark.postgres_too
async def test_missed_times_make_one_scheduled_prompt_and_none_while_it_is_open(world, timed):
    puppet = world.puppet([["wait_for", "go"], ["say", "Report."]])
    entry = {"cron": world.cron, "agent": "scout", "channel": "general", "text": "Report, please."}
    world.table["schedules"] = {"report": entry}
    await world.start()
    await world.me.add(world.channel, world.service.pubkey)
    await world.serve()

    (prompt,) = await timed()
    await eventually(lambda: puppet.prompts)
    assert await timed() == [prompt]

    puppet.release()
    assert (await world.ending(prompt)).content == "Report."
    assert marks(prompt, "schedule") == [("report",)]
    assert 'from="a schedule" trust="automatic"' in puppet.prompts[0]


@pytest.mark.postgres_too
async def test_the_digest_counts_the_day_without_a_model(world, timed):
    when = {"fail": [["stop", "refusal"]], "spend": [["cost", 1.5], ["say", "Paid."]]}
    puppet = world.puppet(when=when)
    world.limits(day_turns=3)
    world.table["digest"] = {"cron": world.cron, "channel": "general"}
    await world.start()
    await world.me.add(world.channel, world.service.pubkey)
    for text in ("late", "spend", "fail", "over budget"):
        request = await world.ask(text)
        await eventually(lambda request=request: world.is_done(request))
    world.sql("UPDATE requests SET created_at = created_at - 400 WHERE seq = 1")
    await world.serve()

    (digest,) = await timed()

    assert "**scout**: 2 answered, 1 late, 1 failed, 1 stopped, 0 open" in digest.content
    assert "$1.50" in digest.content
    assert (notice_reason(digest), len(puppet.prompts)) == ("digest", 3)


async def test_the_digest_lists_what_waits_for_a_person_without_its_title(world, timed):
    world.puppet([["ask", "Run", "execute", {"command": "make deploy"}]])
    world.table["digest"] = {"cron": world.cron, "channel": "general"}
    await world.start()
    await world.me.add(world.channel, world.service.pubkey)
    await world.ask()
    await world.notice("approval")
    await world.serve()

    (digest,) = await timed()

    assert "1 waiting for a person: approval of " in digest.content
    assert "deploy" not in digest.content

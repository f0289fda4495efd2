"""The metrics tell an owner's pause from an account that cannot be used."""

import httpx
from prometheus_client.parser import text_string_to_metric_families

from beekeep.common import clock
from beekeep.ledger import pauses
from beekeep.ledger.database import Ledger
from beekeep.ledger.pauses import Pause


async def paused(world):
    async with httpx.AsyncClient(trust_env=False) as client:
        text = (await client.get(f"http://{world.table['service']['listen']}/metrics")).text
    values = {f.name: f.samples[0].value for f in text_string_to_metric_families(text) if f.samples}
    return values["beekeep_agent_paused"], values["beekeep_agent_account_paused"]


async def test_an_owners_pause_is_not_counted_as_the_accounts(world):
    world.puppet()
    await world.serve()
    agent, now = world.roster().agents["scout"], clock.now()
    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(pauses.pause_agent, world.pubkey(), "me", now)
        by_an_owner = await paused(world)
        await ledger.write(pauses.resume_agent, agent, world.pubkey(), now)
        await ledger.write(pauses.put, Pause(agent.account, "out_of_quota", "", now, now + 60, 1))

        assert (by_an_owner, await paused(world)) == ((1, 0), (1, 1))

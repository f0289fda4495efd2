"""`beekeep relay`: the embedded relay alone."""

from contextlib import AbstractAsyncContextManager

import anyio

from ..common.logs import log
from ..roster.loading import Roster
from .signals import as_a_service, ready


async def run_relay(roster: Roster) -> None:
    async with as_a_service(), embedded_relay_of(roster):
        log.info("relay.listening", url=roster.relay_url)
        ready(f"Listening on {roster.relay_url}")
        await anyio.sleep_forever()


def embedded_relay_of(roster: Roster) -> AbstractAsyncContextManager[None]:
    from ..relay.embedded import embedded_relay  # 20 MB that a team with its own relay can spare

    return embedded_relay(roster.file.relay_listen, roster.state_dir / "relay")

"""A relay on loopback, for a team that has no other. Any local process can read it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import nostr_sdk

from ..common.sockets import listen
from ..common.units import Address


@asynccontextmanager
async def embedded_relay(address: Address, folder: Path) -> AsyncIterator[None]:
    """Listen while the body runs, keeping events in `folder`."""
    listen(address, setting="relay_listen").close()  # for a better error than the library's
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    nostr_sdk.uniffi_set_event_loop(asyncio.get_running_loop())
    relay = (
        nostr_sdk.LocalRelayBuilder()
        .addr("127.0.0.1" if address.host == "localhost" else address.host)
        .port(address.port)
        .database(await nostr_sdk.NostrLmdb.open(str(folder)))
        .rate_limit(nostr_sdk.RateLimit(max_reqs=2000, notes_per_minute=1_000_000))
        .build()
    )
    await relay.run()
    try:
        yield
    finally:
        relay.shutdown()

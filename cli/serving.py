"""`beekeep serve`."""

from pathlib import Path

import anyio
from starlette.applications import Starlette

from ..common.logs import log
from ..common.web import listen, serving
from ..console.app import routes
from ..ledger.database import Ledger
from ..roster.loading import Roster
from .common import load_roster, start_logging
from .lifetime import as_a_service, ready


def serve(flag: Path | None) -> None:
    roster = load_roster(flag)
    start_logging(roster)

    async def main() -> None:
        async with as_a_service():
            await serve_forever(roster)

    anyio.run(main)


async def serve_forever(roster: Roster) -> None:
    address = roster.file.service.listen
    roster.team  # noqa: B018
    with listen(address, setting="service.listen") as listener:
        async with (
            Ledger.open(roster.state_dir) as ledger,
            serving(Starlette(routes=routes(roster, ledger)), listener),
        ):
            log.info("serve.listening", url=f"http://{address}")
            ready(f"Listening on {address}")
            await anyio.sleep_forever()

"""What a bridge leaves unloaded. bench/speed measures the memory that this saves."""

import sys

from tests.support.repositories import git
from tests.support.tools import BEEKEEP

HEAVY = {"rich", "typer", "click", "httpx", "requests", "cryptography", "uvicorn", "starlette"}
HEAVY |= {"alembic", "nostr_sdk", "PIL", "jinja2", "beekeep.owners", "beekeep.console"}


def loaded(world):
    lines = (line for line in world.log.splitlines() if line.startswith("import '"))
    return {line.split("'")[1] for line in lines}


async def test_a_bridge_loads_a_heavy_library_only_when_it_needs_it(world):
    git(world.folder, "init", "-q", "app")
    world.puppet([["say", "Hello."]], [["send", "Sent."]], settings={"workdir": "app"})
    await world.prepare()
    await world.command("status")  # which makes the ledger
    await world.run_process(command=[sys.executable, "-v", *BEEKEEP[1:]])

    await world.answer()
    assert {"sqlalchemy", "beekeep.features.review"} <= loaded(world)
    assert loaded(world) & HEAVY == set()

    await world.answer("Use a tool.")
    assert loaded(world) & HEAVY == {"uvicorn", "starlette", "click"}

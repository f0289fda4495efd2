"""What the commands that run workers share: `review`, `owners build`, `task` and `eval`."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio

from ..app.signals import as_a_service
from ..runner.workers import Halted

T = TypeVar("T")


def run_interruptible(work: Callable[[], Awaitable[T]]) -> T:
    """Run `work`. A signal cancels it, which stops its agents and deletes its checkouts.

    Halted is raised then, so that a script cannot mistake an interrupted review for a pass.
    """

    async def main() -> T:
        async with as_a_service():
            return await work()
        raise Halted("That was interrupted", remedy="Run it again")

    return anyio.run(main)

"""Random choices that the faults share."""

import asyncio


def in_rounds(chooser, choices):
    """Yield at random, and each once before any comes again."""
    while True:
        yield from chooser.sample(choices, len(choices))


async def a_while(chooser, at_most):
    await asyncio.sleep(chooser.uniform(at_most / 4, at_most))

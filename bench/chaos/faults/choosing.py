"""Random choices that the faults share."""

import asyncio
import random


def branch(chooser):
    """Return a chooser of its own, whose choices do not depend on when others make theirs."""
    return random.Random(chooser.random())


def in_rounds(chooser, choices):
    """Yield at random, and each once before any comes again."""
    while True:
        yield from chooser.sample(choices, len(choices))


async def a_while(chooser, at_most):
    await asyncio.sleep(chooser.uniform(at_most / 4, at_most))

"""Writes the record again, from the first release itself: python -m tests.release.make_record"""

import asyncio
import tempfile
from pathlib import Path

from tests.release import record
from tests.release.collectors import COLLECTORS
from tests.release.installation import install_first_release
from tests.support.buzz import BuzzDouble
from tests.support.tools import free_port
from tests.support.world import World


async def collect(collector, release, folder):
    folder.mkdir()
    relay = BuzzDouble(free_port())
    await relay.start()
    world = World(folder, relay.url, "buzz", relay)
    try:
        return await collector(world, release)
    finally:
        await world.close()
        await relay.stop()


async def main(folder):
    release, surface = install_first_release(folder / "release"), {}
    for collector in COLLECTORS:
        surface |= await collect(collector, release, folder / collector.__name__)
    surface["python"] = surface.pop("python")  # the longest section goes last
    record.write(surface)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))

"""Run: .venv/bin/python -m bench.versus --relay PATH --buzz-acp PATH [PART…]"""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.network import only_loopback

from . import faults, timings
from .arguments import parse
from .relay import buzz_relay
from .sides import Arena

FIGURES = {
    "warm": timings.warm,
    "goose": lambda arena: timings.threads(arena, "goose"),
    "codex": lambda arena: timings.threads(arena, "Codex"),
    "start": timings.start,
}


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(title):
    print(f"\n| {title} | beekeep | buzz-acp |\n|---|---|---|", flush=True)


async def compare(arena, parts):
    if timed := [part for part in parts if part in FIGURES]:
        heading("Figure")
        for part in timed:
            async for cells in FIGURES[part](arena):
                row(*cells)
    if "faults" in parts:
        heading("Fault")
        for cells in await faults.run_all(arena):
            row(*cells)
    print(f"\nFrames and calls that the relay refused for a quota: {arena.relay.refusals()}")


def main():
    options = parse(sys.argv[1:], [*FIGURES, "faults"])
    folder, before = Path(tempfile.mkdtemp(prefix="beekeep-versus-")), os.getloadavg()[0]
    try:
        with only_loopback(), buzz_relay(options.relay, folder / "relay") as relay:
            asyncio.run(compare(Arena(folder, relay, options), options.parts))
    except BaseException:
        print(f"The logs are in {folder}", file=sys.stderr)
        raise
    print(f"\nLoad average: {before:.1f} before the run, and {os.getloadavg()[0]:.1f} at its end")
    shutil.rmtree(folder)


main()

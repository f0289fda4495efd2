"""Run: .venv/bin/python -m bench.chaos --seed 1 [--postgres]"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .run import run

IN_NAMESPACE = "BEEKEEP_CHAOS_NAMESPACE"


def main():
    parser = argparse.ArgumentParser(description="Exits 1 if a promise was broken.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--agents", type=int, default=10)
    parser.add_argument("--requests", type=int, default=5000, help="At least this many.")
    parser.add_argument("--postgres", action="store_true", help="With two bridges for each agent.")
    parser.add_argument("--wrong-for", type=int, default=150, help="Seconds of a wrong clock.")
    parser.add_argument("--settle", type=int, default=600, help="Seconds to wait after the faults.")
    options = parser.parse_args()
    if IN_NAMESPACE not in os.environ:
        # The disk that it fills is a small one, mounted where only this run sees it.
        unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
        again = [*unshare, sys.executable, "-m", "bench.chaos", *sys.argv[1:]]
        return subprocess.call(again, env={**os.environ, IN_NAMESPACE: "1"})
    folder = Path(tempfile.mkdtemp(prefix="beekeep-chaos-"))
    report = asyncio.run(run(folder, **vars(options)))
    print(json.dumps(report, indent=2))
    if report["broken"]:
        print(f"The logs and the ledger are in {folder}", file=sys.stderr)
    else:
        shutil.rmtree(folder)
    return int(bool(report["broken"]))


sys.exit(main())

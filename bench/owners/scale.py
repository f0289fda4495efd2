"""Time and memory of the `owners` commands on large trees, beside parsing and querying alone.

Run: .venv/bin/python bench/owners/scale.py [--rounds N] FOLDER…

It adds a line to one source file of each folder, and puts the file back afterwards.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import psutil
from tree_sitter import Language, Parser, Query, QueryCursor

from beekeep.owners.graph.languages import grammar_of

REQUESTS = ("timeout when closing a connection", "fix overflow in date parsing", "cache eviction")
REPORT = (
    "When the client closes a connection while the server is still writing the response body, the "
    "handler does not return an error and a thread leaks. I expected the request to be cancelled, "
    "and the next write to fail with a timeout. This happens only if keep-alive is on and the pool "
    "has more than one idle connection. To reproduce it, start a test server, send two requests in "
    "parallel, read the first byte of each and close the file. The deadline should be reset after "
    "every read. We use the default build flags and no proxy."
)
REPEATS = 5


@cache
def stock_query(grammar):
    module = import_module(grammar.module)
    language = Language(getattr(module, grammar.entry)())
    return Parser(language), Query(language, getattr(module, "TAGS_QUERY", ""))


def baseline(sources):
    """Parse each file and run its grammar's own tags query, on one core, keeping nothing."""
    began = time.perf_counter()
    for path in sources:
        parser, query = stock_query(grammar_of(path.name))
        QueryCursor(query).captures(parser.parse(path.read_bytes()).root_node)
    return time.perf_counter() - began


def run(cache_home, *arguments):
    """Return a command's seconds, its output, and the peak MB of all its processes together."""
    # As an installed program runs: with its bytecode cached.
    env = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [Path(sys.executable).with_name("beekeep"), "owners", *arguments]
    began, peak = time.perf_counter(), 0
    env["XDG_CACHE_HOME"] = cache_home
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        while True:
            try:
                output, _ = process.communicate(timeout=0.2)
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.Error):
                    parent = psutil.Process(process.pid)
                    peak = max(peak, sum(p.memory_info().rss for p in (parent, *parent.children())))
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - began, output, peak / 1e6


def race(folder, sources, rounds):
    """Take turns, since a shared machine's speed drifts by more than the two differ."""
    pairs = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as home:
            pairs.append((baseline(sources), run(home, "index", folder)[0]))
    yield "parse and query on one core, median s", statistics.median(pair[0] for pair in pairs)
    yield "index beside it, median s", statistics.median(pair[1] for pair in pairs)
    ratios = [ours / theirs for theirs, ours in pairs]
    for name, pick in (("least", min), ("median", statistics.median), ("greatest", max)):
        yield f"their {name} ratio", pick(ratios)


def measure(folder, rounds):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    sources = [path for path in files if grammar_of(path.name)]
    yield "load average before", os.getloadavg()[0]
    if rounds:
        yield from race(folder, sources, rounds)
    with tempfile.TemporaryDirectory() as home:
        seconds, output, peak = run(home, "index", folder, "--json")
        yield "files", json.loads(output)["files"]
        yield "index, s", seconds
        seconds, _, zoning_peak = run(home, "zones", folder)
        yield "zones, s", seconds
        seconds, _, survey_peak = run(home, "zones", folder, "--json")
        yield "interfaces and conventions of all zones, s", seconds
        yield "peak memory of those, MB", max(peak, zoning_peak, survey_peak)
        yield "index on disk, MB", sum(p.stat().st_size for p in Path(home).rglob("*.db")) / 1e6
        for name, texts, flags in (
            ("route", REQUESTS, []),
            ("route of a long report", [REPORT], []),
            ("route --as-indexed", REQUESTS, ["--as-indexed"]),
            ("the same of a long report", [REPORT], ["--as-indexed"]),
        ):
            routes = [run(home, "route", folder, text, *flags)[0] for text in texts * REPEATS]
            yield f"{name}, median s", statistics.median(routes)
        edited, updates = sources[len(sources) // 2], []
        original = edited.read_bytes()
        try:
            for number in range(1, REPEATS + 1):
                edited.write_bytes(original + b"\n" * number)
                seconds, output, _ = run(home, "index", folder, "--json")
                assert json.loads(output)["changed"] == 1
                updates.append(seconds)
        finally:
            edited.write_bytes(original)
        yield "index after one changed file, median s", statistics.median(updates)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=1, help="beside the baseline; 0 for none")
    options = parser.parse_args()
    for folder in options.folders:
        print(folder.name)
        for name, value in measure(folder, options.rounds):
            print(f"  {name:<44}{value:>10,.{2 if value < 100 else 0}f}", flush=True)


if __name__ == "__main__":
    main()

"""The command line, and the check that everything a run needs is there."""

import argparse
import os
import shutil
from pathlib import Path

import pytest

from tests.support import postgres
from tests.support.network import OTHER_RELAY, has_only_loopback
from tests.support.tools import program

REMEDIES = {
    "redis-server": "Install Redis, and put it on PATH",
    "ip": "Install the package iproute2",
    "bwrap": "Install the package bubblewrap",
    **dict.fromkeys(("goose", "codex-acp", "node"), "Run scripts/install-test-programs"),
}


def executable(text):
    path = Path(text).absolute()
    if not (path.is_file() and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return path


def parse(arguments, parts):
    parser = argparse.ArgumentParser(
        prog="python -m bench.versus", description="Prints its results as Markdown tables."
    )
    parser.add_argument("--relay", type=executable, required=True, help="The program buzz-relay.")
    parser.add_argument("--buzz-acp", type=executable, required=True, help="The program buzz-acp.")
    parser.add_argument("--buzz", type=executable, help="By default, the one beside buzz-acp.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Any of {', '.join(parts)}.")
    options = parser.parse_args(arguments)
    if unknown := [part for part in options.parts if part not in parts]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(parts)}")
    options.parts = options.parts or parts
    options.buzz = options.buzz or shutil.which("buzz", path=options.buzz_acp.parent)
    if not options.buzz:
        parser.error("there is no `buzz` beside buzz-acp. Give its path with --buzz")
    if problem := next(_problems(), None):
        parser.error(problem)
    return options


def _problems():
    for name, remedy in REMEDIES.items():
        try:
            program(name)
        except pytest.skip.Exception:
            yield f"cannot find `{name}`. {remedy}"
    if not postgres.find_initdb():
        yield "cannot find `initdb`. Install PostgreSQL, and put its programs on PATH"
    if OTHER_RELAY:
        yield "the benchmark starts its own relay. Unset BEEKEEP_TEST_RELAY"
    if os.geteuid() and not has_only_loopback():
        yield "cannot make a network namespace. Run the benchmark as root"

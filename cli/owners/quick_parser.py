"""Parses the `owners` commands that need no roster. Each imports its work when it runs.

It uses argparse: hooks and agents run these often, and Typer takes longer to start than a route
takes to find.
"""

import gc
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

TEXT = "The request; - reads it from standard input."
_REPO = "A checkout, a folder within one, or a plain folder."
_MAX_FILES = 10**6


class Command(NamedTuple):
    summary: str
    run: Callable[[ArgumentParser, Sequence[str]], int]
    details: str = ""


def run(name: str, arguments: Sequence[str]) -> int:
    # Loading an index makes a tuple for each file and no cycles, so collecting would waste time.
    gc.set_threshold(1_000_000)
    command = COMMANDS[name]
    about = f"{command.summary} {command.details}"
    parser = ArgumentParser(f"beekeep owners {name}", description=about, allow_abbrev=False)
    parser.add_argument("repo", type=Path, metavar="REPO", help=_REPO)
    try:
        status = command.run(parser, arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as after `| head`; Python flushes once more on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return status


def _index(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "--embeddings",
        action=BooleanOptionalAction,
        help="Also use a small local model, from now on.",
    )
    add("--model", metavar="NAME", help="Which one: a Hugging Face name, or a folder.")
    parsed = _parse_with_json_flag(parser, arguments)
    if parsed.model and parsed.embeddings is False:
        parser.error("--model contradicts --no-embeddings.")
    from . import index

    index.run(parsed.repo, parsed.embeddings, parsed.model, as_json=parsed.json)
    return 0


def _zones(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add("--zone", metavar="NAME", help="Describe this zone, as for its owner.")
    add(
        "--budget",
        type=_number(100, 10**9),
        metavar="TOKENS",
        help="The size of a leaf, from now on. At first 60000.",
    )
    add("--rezone", action="store_true", help="Divide afresh, rather than keep the earlier zones.")
    add("--codeowners", action="store_true", help="Print a CODEOWNERS file instead.")
    parsed = _parse_with_json_flag(parser, arguments)
    if parsed.codeowners and (parsed.zone or parsed.json):
        parser.error("--codeowners goes with neither --zone nor --json.")
    from . import zones

    zones.run(
        parsed.repo,
        parsed.zone,
        parsed.budget,
        rezone=parsed.rezone,
        codeowners=parsed.codeowners,
        as_json=parsed.json,
    )
    return 0


def _route(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add("text", metavar="TEXT", help=TEXT)
    add(
        "--files",
        "-n",
        type=_number(1, _MAX_FILES),
        metavar="N",
        help="How many to list. Default: 10, or 50 with --json.",
    )
    add("--descend", metavar="COMMAND", help="An ACP agent that chooses where the evidence stops.")
    add(
        "--as-indexed",
        action="store_true",
        help="Do not look for changes first, which takes a while in a very large tree.",
    )
    parsed = _parse_with_json_flag(parser, arguments)
    from . import route

    files = parsed.files or (50 if parsed.json else 10)
    route.run(
        parsed.repo,
        parsed.text,
        files,
        parsed.descend,
        as_indexed=parsed.as_indexed,
        as_json=parsed.json,
    )
    return 0


def _pack(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add("text", metavar="TEXT", help=TEXT)
    add(
        "--budget",
        type=_number(1, 10**9),
        default=8000,
        metavar="TOKENS",
        help="The most that it may take. Default: 8000.",
    )
    add(
        "--within",
        action="append",
        default=[],
        metavar="ZONE",
        help="Draw only from this zone or path pattern. Repeatable.",
    )
    parsed = _parse_with_json_flag(parser, arguments)
    from . import pack

    pack.run(parsed.repo, parsed.text, parsed.budget, parsed.within, as_json=parsed.json)
    return 0


def _check(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "--base",
        default="HEAD",
        metavar="REV",
        help="What the change started from, such as origin/main. Default: HEAD.",
    )
    add(
        "--files",
        "-n",
        type=_number(1, _MAX_FILES),
        default=10,
        metavar="N",
        help="How many to list. Default: 10.",
    )
    add("--strict", action="store_true", help="Exit 1 if there is a warning.")
    parsed = _parse_with_json_flag(parser, arguments)
    from . import check

    warned = check.run(parsed.repo, parsed.base, parsed.files, as_json=parsed.json)
    return int(warned and parsed.strict)


def _roster(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "--agents",
        type=_number(1, 100),
        default=5,
        metavar="N",
        help="The most to propose. Default: 5.",
    )
    add("--agent", metavar="COMMAND", help="The ACP agent to run. Default: one found on PATH.")
    parsed = parser.parse_args(arguments)
    from . import roster

    roster.run(parsed.repo, parsed.agents, parsed.agent)
    return 0


def _parse_with_json_flag(parser: ArgumentParser, arguments: Sequence[str]) -> Namespace:
    parser.add_argument("--json", action="store_true", help="Print JSON, for scripts.")
    parsed = parser.parse_args(arguments)
    if getattr(parsed, "text", None) == []:  # older argparse turns the text `--` into []
        parsed.text = "--"
    return parsed


def _number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= (value := int(text)) <= most:
            raise ArgumentTypeError(f"give a number from {least} to {most}.")
        return value

    return number


COMMANDS = {
    "index": Command("Index the code and its history, and count what was left out.", _index),
    "zones": Command("Show the tree of leaves, coordinators and root.", _zones),
    "route": Command(
        "Find the zone and the files that a request concerns.",
        _route,
        'Example: beekeep owners route . "replies lose their headers"',
    ),
    "pack": Command("Print the context that an agent needs for a request.", _pack),
    "check": Command(
        "List the files that a change probably forgot, with the evidence.",
        _check,
        "The change is everything since the base, committed or not.",
    ),
    "roster": Command("Propose a team of owners, as tables to add to a roster.", _roster),
}

"""`beekeep proxy`, whose flags are the roster's limits.

It parses them with argparse: a client starts the proxy afresh for each agent process, and Typer
alone would double the time and memory that a start takes.
"""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import anyio

from ..common.limits import PARSERS, Limits
from ..common.places import default_state_dir
from ..common.stored_keys import stored_key
from ..common.units import format_duration
from ..proxy.alone import stdio
from ..proxy.alone.books import Books
from ..proxy.guards.delivery import BUZZ_SEND, SendRule

_ABOUT = """Guard any ACP agent, for any ACP client: give the client this as its agent command.
Empty turns are retried, loops and stalls are stopped, and budgets are enforced. A thread is a
session, unless the prompt names its Buzz thread. Needs no roster."""
_SCOPES = {"thread": "in one thread", "day": "in one day (UTC)"}
_MEASURES = {
    "turns": ("N", "Prompts, retries included,"),
    "tool_calls": ("N", "Tool calls"),
    "time": ("DURATION", "Working time"),
    "tokens": ("N", "Tokens"),
    "cost": ("AMOUNT", "Reported cost"),
}
_FLAGS = {
    "empty_retries": ("N", "More prompts after an empty or unsent answer."),
    "repeated_tool_calls": ("N", "Stop after this many identical calls, or cycles of calls."),
    **{
        f"{scope}_{measure}": (metavar, f"{what} {where}, or `off`.")
        for scope, where in _SCOPES.items()
        for measure, (metavar, what) in _MEASURES.items()
    },
    "silence_timeout": ("DURATION", "Stop a turn that is silent for this long."),
    "tool_timeout": ("DURATION", "The same, while a tool call is open."),
    "turn_timeout": ("DURATION", "Stop a turn that runs for this long."),
    "cancel_timeout": ("DURATION", "Kill an agent that ignores a cancel for this long."),
}


def run(arguments: Sequence[str]) -> int:
    parser = _parser()
    parsed = vars(parser.parse_args(arguments))
    command = parsed["command"][1:] if parsed["command"][:1] == ["--"] else parsed["command"]
    if not command:
        parser.error("name the agent to run, after `--`")
    limits = Limits(**{name: parsed[name] for name in _FLAGS})
    budget_name = parsed["name"] or stored_key(command, os.environ.get("BUZZ_PRIVATE_KEY"))
    with closing(Books(parsed["state"] or default_state_dir() / "proxy.db", budget_name)) as books:
        return anyio.run(stdio.serve, command, limits, books, parsed["send_rule"])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "beekeep proxy", "%(prog)s [OPTIONS] -- COMMAND...", _ABOUT, allow_abbrev=False
    )
    add = parser.add_argument
    add("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="The agent and its arguments.")
    add(
        "--send-pattern",
        dest="send_rule",
        type=_argument_type(lambda pattern: SendRule(re.compile(pattern))),
        metavar="REGEX",
        help="The tool call that delivers an answer, by its title or input. Without a successful "
        "one the agent is prompted again, and then the turn fails.",
    )
    add(
        "--buzz",
        dest="send_rule",
        action="store_const",
        const=BUZZ_SEND,
        help="For buzz-acp: that call is `buzz messages send`.",
    )
    add("--name", help="Whose day the budgets count. Default: one for each command and Buzz key.")
    add(
        "--state",
        type=Path,
        metavar="FILE",
        help="Keeps the spend. Default: $XDG_STATE_HOME/beekeep/proxy.db.",
    )
    for name, (metavar, meaning) in _FLAGS.items():
        default = getattr(Limits, name)
        shown = format_duration(default) if default and metavar == "DURATION" else default or "off"
        add(
            "--" + name.replace("_", "-"),
            type=_argument_type(PARSERS[name]),
            default=default,
            metavar=metavar,
            help=f"{meaning} Default: {shown}.",
        )
    return parser


def _argument_type(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap a parser so that argparse shows the parser's own message for a value that it refuses."""

    def convert(value: str) -> object:
        try:
            return parse(value)
        except (ValueError, re.error) as error:
            raise argparse.ArgumentTypeError(f"{error}.") from None

    return convert

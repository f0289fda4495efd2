"""Prints, as JSON, the public surface that importing beekeep shows.

Usage: PYTHON -P introspection.py [--reexports]. It runs under any release's interpreter, so it
uses only the standard library and beekeep's public modules. With --reexports a module's names
include those that it imports, since a name that has moved still works if it is imported back.
"""

import argparse
import ast
import dis
import importlib
import inspect
import io
import json
import pkgutil
import re
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin
from unittest.mock import patch

import beekeep

PUBLIC_PACKAGES = ("chat", "common", "ledger", "proxy", "relay", "roster", "watchdog")
PACKAGE = Path(beekeep.__path__[0])

# From the first release's docs/architecture.md. Its code has no list of them.
NOTICE_REASONS = """
    failed budget loop stopped too_old undeliverable finished paused warning reset denied absent
    working fallback refused handed_off command digest approval rejected expired
    withdrawn unentitled delayed filed unfiled review build retrying branch contract escalation
    recovered
"""


def required(member, is_required):
    return f"{member}!" if is_required else member


def commands():
    from typer.main import get_command

    from beekeep.cli.app import app

    return dict(_commands(get_command(app), ["beekeep"]))


def _commands(command, words):
    children = getattr(command, "commands", {})
    parser = None if children else _argparse_parser(words)
    yield " ".join(words), list(_argparse_members(parser) if parser else _typer_members(command))
    for name, child in children.items():
        yield from _commands(child, [*words, name])


def _argparse_parser(words):
    """Return the parser of a command that bypasses Typer."""
    from beekeep.cli.main import main

    asked = patch.object(argparse.ArgumentParser, "print_help", autospec=True)
    arguments = patch.object(sys, "argv", [*words, "--help"])
    with asked as print_help, arguments, redirect_stdout(io.StringIO()), suppress(SystemExit):
        main()
    return print_help.call_args and print_help.call_args.args[0]


def _typer_members(command):
    positional = [each for each in command.params if each.param_type_name == "argument"]
    for number, each in enumerate(positional, 1):
        yield from _argument(number, each.required, repeats=each.nargs == -1)
    for each in command.params:
        if each not in positional:
            names = [*each.opts, *each.secondary_opts]
            usage, _ = each.get_help_record(command.context_class(command)) or ("", "")
            choices = re.findall(r"[\w-]+(?=\|)|(?<=\|)[\w-]+", usage)
            yield from _flag(names, not each.is_flag, each.required, choices)


def _argparse_members(parser):
    positional = [each for each in parser._actions if not each.option_strings]
    for number, each in enumerate(positional, 1):
        yield from _argument(number, each.required, repeats=each.nargs in ("*", "+", "..."))
    for each in parser._actions:
        if each not in positional and each.dest != "help":
            yield from _flag(each.option_strings, each.nargs != 0, each.required, each.choices)


def _argument(number, is_required, *, repeats):
    yield required(f"argument {number}", is_required)
    if repeats:
        yield "more arguments"


def _flag(names, takes_value, is_required, choices):
    for name in names:
        yield required(f"{name} VALUE" if takes_value else name, is_required)
        yield from (f"{name} {choice}" for choice in choices or ())


def roster_keys():
    from beekeep.roster.schema import RosterFile

    return dict(_roster_keys(RosterFile, "roster"))


def _roster_keys(model, table):
    from beekeep.common.limits import Limits

    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    members, inner = [], []
    for name, field in fields.items():
        members.append(required(name, field.is_required()))
        default = field.get_default(call_default_factory=True)
        if table.endswith(".limits"):
            default = getattr(Limits, name, None)
        if not field.is_required() and not hasattr(type(default), "model_fields"):
            members[-1] += f" = {_shown(default)}"
        for path, kind in _types_in(field.annotation, f"{table}.{name}"):
            if get_origin(kind) is Literal:
                inner.append((path, list(get_args(kind))))
            elif hasattr(kind, "model_fields"):
                inner += _roster_keys(kind, path)
    return [(table, members), *inner]


def _types_in(annotation, path):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (None, Literal):
        yield path, annotation
    elif origin is dict:
        yield from _types_in(arguments[1], f"{path}.*")
    else:
        for each in arguments[:1] if origin is Annotated else arguments:
            yield from _types_in(each, path)


def _shown(default):
    if default in (None, (), [], {}, ""):
        return "unset"
    return f"{default:.10g}" if type(default) in (int, float) else str(default)


def variables():
    from beekeep.roster.environment import Environment

    names = {name.upper() for name in Environment.model_fields} | _strings_in(PACKAGE)
    return {name: [] for name in names if re.fullmatch(r"BEEKEEP_[A-Z_]+", name)}


def chat_commands():
    from beekeep.chat.commands import command_in
    from beekeep.relay.dialects import DIALECTS
    from beekeep.relay.events import Draft
    from beekeep.relay.keys import SecretKey
    from beekeep.roster.team import Team

    def read(text):
        return command_in(Draft(9, (), text).sign(key), Team([]), dialect)

    key, dialect, found = SecretKey.generate(), DIALECTS["buzz"]("ws://127.0.0.1"), {}
    for word in filter(re.compile("[a-z]+").fullmatch, _strings_in(PACKAGE / "chat")):
        if command := read(f"!{word}"):
            scopes = [s for s in ("all", "team", "everyone") if read(f"!{word} {s}").everywhere]
            found[f"!{word}"] = [f"means {command.verb}", *scopes]
    return found


def tags():
    from beekeep.chat import marks

    made = [
        *marks.answer(["REQUEST"]),
        *marks.message(["REQUEST"]),
        *marks.notice("REASON"),
        *marks.notice("REASON", ["REQUEST"]),
        *marks.nudge("REQUEST"),
        *marks.alarm("INCIDENT"),
        marks.approval("ID", ""),
        marks.draft("DRAFT"),
        marks.schedule("NAME"),
        marks.part(1, 2),
        marks.Chain("ORIGIN", 1).tag,
        marks.Return("EVENT", "GIVER", "TAKER").tag,
        marks.Linked("THREAD", "REQUEST").tag,
        marks.ROUTED,
    ]
    reasons = [reason for reason in NOTICE_REASONS.split() if reason in _strings_in(PACKAGE)]
    return {
        **{" ".join(tag): [] for tag in made},
        "reactions": [marks.SEEN, marks.FINISHED],
        "notice reasons in the source": reasons,
    }


@cache
def _strings_in(folder):
    """Return the string literals of a package, and the values that `auto()` gives a StrEnum."""
    # In a checkout each child is a symlink, which `rglob` does not follow.
    paths = [*folder.glob("*.py"), *(p for child in folder.iterdir() for p in child.rglob("*.py"))]
    found = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        match node:
            case ast.Constant(str(value)):
                found.add(value)
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("auto"))):
                found.add(name.lower())
    return found


def python_names(*, reexports):
    owners = importlib.import_module("beekeep.owners")
    found = dict(_module(owners, owners.__all__))
    for module in _public_modules():
        names = vars(module) if reexports else _defined_in(module)
        found |= _module(module, [name for name in names if not name.startswith("_")])
    return found


def _public_modules():
    for name in PUBLIC_PACKAGES:
        yield (package := importlib.import_module(f"beekeep.{name}"))
        for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if "._" not in each.name and ".migrations." not in each.name:  # Alembic loads those
                yield importlib.import_module(each.name)


def _defined_in(module):
    tree = ast.parse(Path(module.__file__).read_bytes())
    imported = {
        alias.asname or alias.name.partition(".")[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    return [
        name
        for name, value in vars(module).items()
        if name not in imported
        and not inspect.ismodule(value)
        and "TypeVar" not in str(type(value))
    ]


def _module(module, names):
    values = []
    for name in names:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value) and _is_ours(value):
            yield from _class(value, path)
        elif inspect.isroutine(value) and _is_ours(value):
            yield f"{path}()", _parameters(value)
        else:
            values.append(name)
    yield module.__name__, values


def _is_ours(value):
    return (getattr(value, "__module__", None) or "").startswith("beekeep.")


def _class(cls, path):
    ours = [base for base in cls.__mro__ if _is_ours(base)]
    names = [name for base in ours for name in (*inspect.get_annotations(base), *vars(base))]
    names += [name for base in ours for name in _set_by(vars(base).get("__init__"))]
    attributes = []
    for name in dict.fromkeys(names):
        value = inspect.getattr_static(cls, name, None)
        if name.startswith(("_", "model_")) and name != "__call__":
            continue
        if isinstance(value, classmethod | staticmethod):
            yield f"{path}.{name}()", _parameters(getattr(cls, name))
        elif inspect.isfunction(value):
            yield f"{path}.{name}()", _parameters(value, skip=1)
        else:
            attributes.append(name)
    if issubclass(cls, BaseException):
        attributes += [f"subclass of {base.__name__}" for base in cls.__mro__[1:-3]]
    yield path, attributes
    if not hasattr(cls, "__members__"):  # an enum's signature depends on the version of Python
        with suppress(ValueError):  # a built-in constructor has none
            yield f"{path}()", _parameters(cls)


def _set_by(constructor):
    steps = dis.get_instructions(constructor) if inspect.isfunction(constructor) else ()
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def _parameters(function, skip=0):
    members = ["async def"] if inspect.iscoroutinefunction(function) else []
    for number, each in enumerate(list(inspect.signature(function).parameters.values())[skip:], 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            members.append("*" if each.kind is each.VAR_POSITIONAL else "**")
        elif not each.name.startswith("_"):
            place = "" if each.kind is each.KEYWORD_ONLY else f"{number}:"
            name = "" if each.kind is each.POSITIONAL_ONLY else each.name
            members.append(required(place + name, each.default is each.empty))
    return members


if __name__ == "__main__":
    surface = {
        "commands": commands(),
        "roster": roster_keys(),
        "variables": variables(),
        "chat-commands": chat_commands(),
        "tags": tags(),
        "python": python_names(reexports="--reexports" in sys.argv),
    }
    json.dump(surface, sys.stdout)

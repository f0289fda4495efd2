"""The entry point of the `beekeep` command."""

import atexit
import errno
import gc
import io
import os
import sys
from pathlib import Path

from ..common.errors import BusyError, OperatorError, first_cause
from ..common.redaction import Redactor


def main() -> None:
    # Imports make many objects and little garbage. Collecting less often, and not at exit, takes
    # about a fifth off a command's time.
    gc.set_threshold(50_000, 2, 2)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # JSON is UTF-8, whatever the locale says
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        status = _run(sys.argv[1:])
    except* (OperatorError, OSError) as group:
        error = first_cause(group)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            problem = f"Cannot write {error.filename or 'a file'}: {error.strerror}"
            error = BusyError(problem, remedy="Make room on its disk, and try again")
        if not isinstance(error, OperatorError):
            raise
        print(f"beekeep: {Redactor()(str(error))}", file=sys.stderr)
        status = error.exit_code
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    # `proxy` and most `owners` commands start often, and `run` has a process for each agent. So
    # they skip Typer, which is slow to import and takes memory.
    if arguments[:1] == ["proxy"]:
        from . import proxy

        return proxy.run(arguments[1:])
    if arguments[:1] == ["owners"] and arguments[1:]:
        from .owners import quick_parser as owners

        if arguments[1] in owners.COMMANDS:
            return owners.run(arguments[1], arguments[2:])
    if bridge := _plain_run(arguments):
        _hide_what_a_bridge_never_uses()
        from .run import run

        run(*bridge)
        return 0
    from .app import app

    app(arguments, prog_name="beekeep")
    return 0


def _plain_run(arguments: list[str]) -> tuple[Path | None, list[str]] | None:
    """Read `[--roster FILE] run [AGENT…]`. Typer gets any other spelling, and any mistake."""
    match arguments:
        case ["run", *names]:
            roster = None
        case ["--roster", path, "run", *names]:
            roster = Path(path)
        case _:
            return None
    return None if any(name.startswith("-") for name in names) else (roster, names)


def _hide_what_a_bridge_never_uses() -> None:
    """Our libraries import these optional modules if they can, and otherwise do without."""
    unused = ["rich", "httpx._main", "greenlet", "bz2", "lzma"]
    has_proxy = any(name.lower().endswith("_proxy") for name in os.environ)
    if sys.platform == "linux" and not has_proxy:  # elsewhere, the system may name one
        unused.append("python_socks")
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]

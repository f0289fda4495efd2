"""`beekeep reload`."""

from dataclasses import asdict
from pathlib import Path

import anyio

from ..app.reload_team import reload_team
from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..roster.changes import ReloadReport
from .common import load_roster, print_json, printable


def reload(roster_path: Path | None, *, as_json: bool) -> int:
    try:
        report = anyio.run(reload_team, load_roster(roster_path))
    except ConfigError as error:
        report = ReloadReport(refused=[Redactor()(str(error))])
    if as_json:
        print_json(asdict(report))
    else:
        print(printable("\n".join(_lines(report))))
    return ConfigError.exit_code if report.refused else int(bool(report.cannot_apply))


def _lines(report: ReloadReport) -> list[str]:
    sections = {
        "Refused, so the old roster stays in use:": report.refused,
        "Applied:": report.changed,
        "Waiting:": report.waiting,
        "Not applied:": report.cannot_apply,
    }
    lines = []
    for heading, entries in sections.items():
        lines += [heading, *(f"  {entry}" for entry in entries)] if entries else []
    return lines or ["No setting has changed. Token files and each `env_file` were read again."]

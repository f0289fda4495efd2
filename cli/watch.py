"""`beekeep watch`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import anyio

from ..app import watch as app_watch
from ..app.startup import start_logging
from ..roster.handle import RosterHandle
from ..watchdog.watch import Finding
from .common import load_roster, print_json, printable


def watch(flag: Path | None, *, once: bool, dry_run: bool, system: bool, as_json: bool) -> int:
    roster = load_roster(flag)
    handle = RosterHandle(roster, start_logging(roster))
    if not (once or dry_run):
        anyio.run(partial(app_watch.watch, handle, system=system))
        return 0
    show = partial(_report, dry_run=dry_run, as_json=as_json)
    rounds = partial(app_watch.watch_aloud, handle, show, system=system, once=once, dry_run=dry_run)
    return int(anyio.run(rounds))


def _report(findings: list[Finding], *, dry_run: bool, as_json: bool) -> None:
    if as_json:
        agents = [
            {
                "name": finding.agent,
                "blind": finding.blind,
                "unreadable": finding.unreadable,
                "open": finding.open,
                "held_back": finding.steps.held_back,
                "steps": [{"step": step, "request": request} for step, request in _steps(finding)],
            }
            for finding in findings
        ]
        print_json({"dry_run": dry_run, "agents": agents})
        return
    for finding in findings:
        state = (
            f"cannot read the relay: {finding.blind}"
            if finding.blind
            else f"{len(finding.open)} open"
        )
        print(printable(f"{finding.agent}: {state}"), flush=True)
        for channel, problem in finding.unreadable.items():
            print(printable(f"  cannot read the channel {channel}: {problem}"), flush=True)
        for request, reason in finding.steps.held_back.items():
            print(f"  holding back for {request[:12]}: {reason}", flush=True)
        for step, subject in _steps(finding):
            print(
                f"  {'would ' if dry_run else ''}{step} {f'for {subject[:12]}' if subject else ''}",
                flush=True,
            )


def _steps(finding: Finding) -> Iterator[tuple[str, str | None]]:
    steps = finding.steps
    for name, requests in (
        ("nudge", steps.nudge),
        ("restart", steps.restart_for[:1]),
        ("escalate", steps.escalate[:1]),
    ):
        yield from ((name, owed.id) for owed in requests)
    if steps.recovered:
        yield "report recovery", None

"""`beekeep watch`."""

from collections.abc import Iterator
from pathlib import Path

import anyio

from ..app.signals import as_a_service, ready
from ..app.startup import start_logging
from ..roster.loading import Roster
from ..systemd.units import ask_unit, restart_command
from ..watchdog.restarting import by_command
from ..watchdog.watch import Finding, open_watchdog
from .common import load_roster, print_json, printable


def watch(flag: Path | None, *, once: bool, dry_run: bool, system: bool, as_json: bool) -> int:
    roster = load_roster(flag)
    start_logging(roster)
    return anyio.run(_watch, roster, once, dry_run, system, as_json)


async def _watch(roster: Roster, once: bool, dry_run: bool, system: bool, as_json: bool) -> int:
    rules = roster.file.watchdog
    restart = by_command(rules.restart_command or restart_command(system=system))
    async with (
        as_a_service(),
        open_watchdog(roster, restart, ask_unit=ask_unit, dry_run=dry_run) as watchdog,
    ):
        ready("Watching")
        if not (once or dry_run):
            await watchdog.run()
        while True:
            findings = await watchdog.round()
            _report(findings, dry_run=dry_run, as_json=as_json)
            if once:
                return int(any(finding.blind for finding in findings))
            await anyio.sleep(rules.interval)
    return 0


def _report(findings: list[Finding], *, dry_run: bool, as_json: bool) -> None:
    if as_json:
        agents = [
            {
                "name": finding.agent,
                "blind": finding.blind,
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

"""`beekeep doctor`."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

import anyio

from ..app.doctor.all_checks import examine
from ..common.checks import Result
from ..runner import launcher
from .common import load_roster, print_json, printable


def run(roster_path: Path | None, *, ask_model: bool, round_trip: str | None, as_json: bool) -> int:
    roster = load_roster(roster_path)
    redact, results = launcher.redactor_of(roster), list[Result]()

    def report(found: Iterable[Result]) -> None:
        for each in found:
            result = replace(each, detail=redact(each.detail), fix=each.fix and redact(each.fix))
            results.append(result)
            if not as_json:
                about = f"{result.check}: {result.subject}".removesuffix(": ")
                print(
                    printable(f"{result.status.upper():<5}{about:<38} {result.detail}"), flush=True
                )
                if result.fix:
                    print(printable(f"     fix: {result.fix}"), flush=True)

    anyio.run(examine, roster, ask_model, round_trip, report)
    failures = sum(result.status == "fail" for result in results)
    if as_json:
        print_json({"ok": not failures, "checks": [asdict(result) for result in results]})
    else:
        print(f"\n{failures} of {len(results)} checks failed.")
    return int(failures > 0)

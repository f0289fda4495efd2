"""`beekeep check`."""

from pathlib import Path

from ..app.roster_check import describe_agent, validate, warnings_for
from ..runner import launcher
from .common import load_roster, print_json


def run(roster_path: Path | None, *, as_json: bool) -> None:
    roster = load_roster(roster_path)
    validate(roster)
    redact = launcher.redactor_of(roster)
    agents = [describe_agent(roster, agent, redact) for agent in roster.agents.values()]
    warnings = list(dict.fromkeys(warnings_for(roster)))
    if as_json:
        locations = {"roster": str(roster.path), "relay": roster.relay_url}
        print_json(
            {
                **locations,
                "state_dir": str(roster.state_dir),
                "agents": agents,
                "warnings": warnings,
            }
        )
        return
    print(f"{roster.path} is valid.")
    print(f"relay  {roster.relay_url}{'' if roster.file.relay else ' (embedded)'}")
    print(f"state  {roster.state_dir}")
    for described in agents:
        print(f"\n{described.pop('name')}")
        for key, value in described.items():
            print(f"  {key:<12} {' '.join(value) or 'none' if isinstance(value, list) else value}")
    print("".join(f"\nwarning: {warning}" for warning in warnings))

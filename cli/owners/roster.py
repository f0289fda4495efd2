"""`beekeep owners roster`."""

import json
from pathlib import Path

from ...common.text import one_line
from ...common.units import format_count
from ...owners import ROOT
from ...proxy.quirks import quirks_for
from ...runner.launcher import default_command
from .descend import parse_command
from .terminal import open_with_progress, print_text, print_warnings


def run(repo: Path, size: int, agent: str | None) -> None:
    command = parse_command(agent, "--agent") if agent is not None else default_command()
    passed = quirks_for(command).model_variables
    with open_with_progress(repo) as index:
        print_warnings(index.warnings())
        team, root = index.team(size), index.git.root
    print_text(
        "# Add these to a roster, in place of any agents of the same names, and run `beekeep init`."
    )
    for owner in team:
        about = f"Owns {', '.join(owner.owns)} in {root.name}"
        if ROOT in owner.owns:
            about = f"Leads the work on {root.name}, and owns what nobody else does"
        table = {
            "about": one_line(about, 200),
            "command": command,
            "pass_env": passed,
            "workdir": str(root),
            "owns": owner.owns,
        }
        print_text(f"\n[agents.{owner.name}]  # {format_count(owner.files, 'file')}")
        for key, value in table.items():
            # JSON's strings and arrays are valid TOML, except that TOML needs DEL escaped.
            print_text(
                f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
            )

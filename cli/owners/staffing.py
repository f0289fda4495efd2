"""`owners roster`."""

import json
import shutil
from pathlib import Path

from ...common.text import one_line
from ...owners import ROOT
from ...proxy.quirks import KNOWN, quirks_for
from ..setup import SCRIPTED
from .agent import command_of
from .terminal import opened, show


def roster(repo: Path, size: int, agent: str | None) -> None:
    installed = (quirks.command for quirks in KNOWN.values() if shutil.which(quirks.command[0]))
    command = command_of(agent, "--agent") if agent is not None else next(installed, SCRIPTED)
    keys = quirks_for(command).keys
    with opened(repo) as index:
        team, root = index.team(size), index.git.root
    show(
        "# Add these to a roster, in place of any agents of the same names, and run `beekeep init`."
    )
    for owner in team:
        about = f"Owns {', '.join(owner.owns)} in {root.name}"
        if ROOT in owner.owns:
            about = f"Leads the work on {root.name}, and owns what nobody else does"
        table = {
            "about": one_line(about, 200),
            "command": command,
            "pass_env": keys,
            "workdir": str(root),
            "owns": owner.owns,
        }
        show(f"\n[agents.{owner.name}]  # {owner.files:,} files")
        for key, value in table.items():
            # JSON's strings and arrays are TOML's too, but for this one character.
            show(f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f"))

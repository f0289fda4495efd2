"""Where beekeep keeps things unless told otherwise, and how it starts itself."""

import os
import sys
from pathlib import Path

# -P keeps the working folder, which an agent can write to, off the import path.
SELF_COMMAND = (sys.executable, "-P", "-m", "beekeep")


def default_state_dir() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "beekeep"


def owners_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "beekeep/owners"

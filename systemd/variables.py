"""An agent's `pass_env` variables, kept for its unit, which has no shell to inherit them from."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from ..common.errors import ConfigError
from ..common.text import decode_saved
from ..roster.loading import Agent, Roster

_ASSIGNMENT = re.compile(
    r"""^\s*(\w+)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\n]*?))\s*$""", re.MULTILINE | re.DOTALL
)


def read_variables(path: Path) -> dict[str, str]:
    text = decode_saved(path.read_bytes()) if path.exists() else ""
    return {
        name: re.sub(r'\\(["\\`$])', r"\1", quoted) or single or bare
        for name, quoted, single, bare in _ASSIGNMENT.findall(text)
    }


def keep_variables(roster: Roster, agent: Agent, ours: Mapping[str, str]) -> list[str]:
    """Store the passed variables that are set now, keep the others, and name those that changed."""
    path = roster.variables_file(agent)
    try:
        kept = read_variables(path)
        changed = {n: ours[n] for n in agent.table.pass_env if n in ours and ours[n] != kept.get(n)}
        if changed:
            escaped = {n: re.sub(r'(["\\`$])', r"\\\1", v) for n, v in (kept | changed).items()}
            path.parent.mkdir(mode=0o700, exist_ok=True)
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_bytes(os.fsencode("".join(f'{n}="{v}"\n' for n, v in escaped.items())))
            draft.replace(path)
    except (OSError, UnicodeError) as error:
        problem = getattr(error, "strerror", "it is not UTF-8")
        raise ConfigError(f"Cannot update {path}: {problem}", remedy="Mend or remove it") from None
    return list(changed)

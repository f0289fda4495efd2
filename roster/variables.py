"""Files of variables: an agent's `env_file`, and the values that are kept for the units."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..common.errors import ConfigError
from ..common.network import PROXY_ADDRESSES, PROXY_VARIABLES
from ..common.text import decode_saved
from .loading import Agent, Roster

_ASSIGNMENT = re.compile(
    r"""^\s*(\w+)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\n]*?))\s*$""", re.MULTILINE | re.DOTALL
)


def read_variables(path: Path) -> dict[str, str]:
    try:
        text = decode_saved(path.read_bytes()) if path.exists() else ""
    except (OSError, UnicodeError) as error:
        problem = getattr(error, "strerror", "it is not UTF-8")
        raise ConfigError(f"Cannot read {path}: {problem}", remedy="Mend or remove it") from None
    return {
        name: re.sub(r'\\(["\\`$])', r"\1", quoted) or single or bare
        for name, quoted, single, bare in _ASSIGNMENT.findall(text)
    }


def keep_variables(agent: Agent, ours: Mapping[str, str]) -> list[str]:
    """Store the passed variables that are set now, keep the others, and name those that changed."""
    kept = read_variables(agent.variables_file)
    changed = {n: ours[n] for n in agent.table.pass_env if n in ours and ours[n] != kept.get(n)}
    if changed:
        write_variables(agent.variables_file, kept | changed)
    return list(changed)


def proxy_file(roster: Roster) -> Path:
    return roster.path.parent / "secrets" / "_proxy.env"  # no agent's name starts with _


def keep_proxy(roster: Roster, ours: Mapping[str, str]) -> list[str]:
    """Store our proxy settings if we have a proxy, and name them if that changed anything."""
    settings = {name: ours[name] for name in PROXY_VARIABLES if name in ours}
    if settings.keys().isdisjoint(PROXY_ADDRESSES) or settings == read_variables(
        proxy_file(roster)
    ):
        return []
    write_variables(proxy_file(roster), settings)
    return list(settings)


def write_variables(path: Path, variables: Mapping[str, str]) -> None:
    escaped = {name: re.sub(r'(["\\`$])', r"\\\1", value) for name, value in variables.items()}
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        text = "".join(f'{n}="{v}"\n' for n, v in escaped.items())
        draft.write_bytes(text.encode(errors="surrogateescape"))
        draft.replace(path)
    except OSError as error:
        raise ConfigError(
            f"Cannot write {path}: {error.strerror}", remedy="Mend or remove it"
        ) from None

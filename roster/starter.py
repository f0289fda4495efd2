"""Writes the starter team: a lead, a builder and a reviewer."""

import json
import socket
import uuid
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from .. import prompts
from ..common.errors import ConfigError
from .schema import RELAY_PORT, SERVICE_PORT

AGENTS = {
    "lead": "Answers questions, plans work and hands it out",
    "builder": "Writes and tests the code",
    "reviewer": "Checks changes before they land",
}


def write_starter(
    path: Path,
    command: Sequence[str],
    pass_env: Sequence[str],
    *,
    relay: str | None,
    own_state: bool,
) -> None:
    """Write the roster and its personas. With `own_state` the ledger sits beside the roster."""
    agents = "".join(
        _fill(
            "starter_agent.toml",
            name=name,
            about=about,
            command=json.dumps(list(command)),
            pass_env=json.dumps(list(pass_env)),
        )
        for name, about in AGENTS.items()
    )
    embedded = (
        '# relay = "wss://chat.example.com"   # without one, beekeep runs its own here:\n'
        f'relay_listen = "127.0.0.1:{_free_port(RELAY_PORT)}"'
    )
    channels = "".join(f'{name} = "{uuid.uuid4()}"\n' for name in ("general", "ops"))
    heading = "\n[channels]             # for the embedded relay; others list their own\n"
    text = _fill(
        "starter.toml",
        relay=f"relay = {json.dumps(relay)}" if relay else embedded,
        state_dir='state_dir = "state"\n' if own_state else "",
        agents=agents,
        service=f"127.0.0.1:{_free_port(SERVICE_PORT)}",
        channels="" if relay else heading + channels,
    )
    try:
        (path.parent / "personas").mkdir(parents=True, exist_ok=True)
        (path.parent / "work").mkdir(exist_ok=True)
        for name in AGENTS:
            persona = path.parent / "personas" / f"{name}.md"
            if not persona.exists():
                persona.write_text(prompts.text(f"personas/{name}") + "\n", encoding="utf-8")
        with path.open("x", encoding="utf-8") as file:
            file.write(text.rstrip() + "\n")
    except OSError as error:
        raise ConfigError(
            f"Cannot write {error.filename}: {error.strerror}",
            remedy="Name another place with --roster",
        ) from None


def _fill(template: str, /, **values: str) -> str:
    return Template(files(__package__).joinpath(template).read_text("utf-8")).substitute(values)


def _free_port(wanted: int) -> int:
    """Return the usual port or, if another team has it, any free one."""
    try:
        probe = socket.create_server(("127.0.0.1", wanted))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])

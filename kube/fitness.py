"""What in a roster cannot go to a cluster, and what will not carry over."""

from collections.abc import Iterator
from pathlib import Path

from ..common.errors import ConfigError
from ..common.redaction import secret_values
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .pod_roster import HOST_KEYS
from .pods import LEAST_MB, name_for

_MB = {"M": 1, "G": 1024, "T": 1024**2}


def check(roster: Roster, image: str) -> None:
    if image.split() != [image]:
        raise ConfigError("The image's name is empty, or has a space", remedy="Give NAME:TAG")
    for key, why in (
        ("relay", "the embedded relay is for one machine"),
        ("database", "pods share no disk"),
    ):
        if not getattr(roster.file, key):
            raise roster.source.error([key], "is missing", remedy=f"Add it: {why}")
    roster.service.pubkey()
    if len({name_for(name) for name in roster.agents}) < len(roster.agents):
        raise ConfigError("Two agents' names differ only in - and _", remedy="Rename one")
    for agent in roster.agents.values():
        for key, problem, remedy in _faults(agent):
            raise roster.source.error(["agents", agent.name, key], problem, remedy=remedy)


def remarks(agent: Agent) -> Iterator[str]:
    left = sorted(agent.table.model_fields_set & {"workdir", *HOST_KEYS})
    if left := left + ["env.PATH"] * ("PATH" in agent.table.env):
        yield f"a pod has no use of {', '.join(left)}. It works in /work, with the image's PATH."
    if Path(program := agent.table.command[0]).is_absolute():
        yield f"the image must have its program at {program}."
    if launcher.needs_namespaces(agent.table.command, agent.table.mode):
        yield (
            "a restricted pod has no user namespaces, so each of its commands will fail. Set "
            f'mode = "{launcher.UNSANDBOXED_MODE}", in which it asks about nothing.'
        )


def _faults(agent: Agent) -> Iterator[tuple[str, str, str]]:
    table = agent.table
    if secret_values(table.env):
        remedy = "Move it to `env_file` or `pass_env`, which go in the Secret"
        yield "env", "holds a secret, which every pod could read", remedy
    if agent.sandbox == "required":
        yield "sandbox", "is required, and a restricted pod cannot start one", 'Set it to "auto"'
    if float(table.memory[:-1]) * _MB[table.memory[-1]] < LEAST_MB:
        yield "memory", "is too little for a pod", f"Give it at least {LEAST_MB}M"

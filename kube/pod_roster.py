"""The roster as a pod sees it: each file at its place there, and every identity by public key."""

from typing import Any

import tomlkit

from ..roster import editing
from ..roster.keyring import SecretFile
from ..roster.loading import Roster

CONFIG, SECRETS, STATE, WORK, HOME = (
    "/etc/beekeep",
    "/run/beekeep",
    "/var/lib/beekeep",
    "/work",
    "/home/beekeep",
)
PORT = 8420

HOST_KEYS = ("workdirs", "worktrees", "worktree_base", "worktree_setup", "home", "owns")
"""An agent's settings that name what only the host has."""


def secret_path(secret: SecretFile) -> str:
    return f"{SECRETS}/{secret_key(secret)}"


def secret_key(secret: SecretFile) -> str:
    """Name it within the Secret. A person's name may hold anything, so theirs goes by role."""
    return "console.key_file" if secret.place[0] == "people" else secret.credential_name


def for_pods(roster: Roster) -> str:
    document: Any = editing.read(roster.path).unwrap()
    for key in ("hide", "worktrees_dir", "host_sessions"):
        document.pop(key, None)
    document["state_dir"] = f"{STATE}/state"
    document.setdefault("service", {})["listen"] = f"0.0.0.0:{PORT}"
    document.get("alarms", {}).pop("listen", None)
    restart = ["beekeep", "kube", "restart", "{agent}"]
    document.setdefault("watchdog", {})["restart_command"] = restart
    for member in roster.team.members:
        group = {"person": "people", "agent": "agents"}.get(member.kind)
        table = document[group][member.name] if group else document["service"]
        table["pubkey"] = member.pubkey
        table.pop("key_file", None)
    for secret in (*roster.secrets_of("serve"), *roster.secrets_of("watch")):
        table = document
        for key in secret.place[:-1]:
            table = table[key]
        table[secret.place[-1]] = secret_path(secret)
    for agent in roster.agents.values():
        table = {k: v for k, v in document["agents"][agent.name].items() if k not in HOST_KEYS}
        table.get("env", {}).pop("PATH", None)
        table |= {"workdir": WORK, "prompt": f"{CONFIG}/knowledge.md"}
        table |= {"env_file": f"{SECRETS}/{agent.name}.env"} if agent.table.env_file else {}
        document["agents"][agent.name] = table
    return tomlkit.dumps(document)

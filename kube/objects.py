"""Turns a roster into objects. They name the Secret's keys, and hold no secret."""

import shlex
from collections.abc import Mapping, Sequence

from ..common.text import digest
from ..roster.loading import Agent, Roster
from ..roster.variables import read_variables
from .pod_roster import PORT, for_pods, secret_key
from .pods import NAME, Json, Pod, labels, name_for

WATCH, SERVE = f"{NAME}-watch", f"{NAME}-serve"
_RBAC = "rbac.authorization.k8s.io"


def team(roster: Roster, image: str, replicas: int, knowledge: Mapping[str, str]) -> list[Json]:
    """`knowledge` is what each agent is to be told about itself."""
    text, agents = for_pods(roster), roster.select([])
    objects = [_object("v1", "ConfigMap", NAME, data={"roster.toml": text})]
    for agent in agents:
        name, known = name_for(agent.name), knowledge[agent.name]
        keys = [*map(secret_key, roster.secrets_of(agent)), *_env_file(agent)]
        pod = Pod(name, image, ["run", agent.name], keys, agent)
        objects.append(_object("v1", "ConfigMap", name, data={"knowledge.md": known}))
        objects.append(_deployment(name, pod.template(), text + known, replicas))
    serve = Pod(SERVE, image, ["serve"], list(map(secret_key, roster.secrets_of("serve"))))
    watch = Pod(WATCH, image, ["watch"], list(map(secret_key, roster.secrets_of("watch"))))
    as_itself = watch.template(serviceAccountName=WATCH, automountServiceAccountToken=True)
    may_restart = {
        "apiGroups": ["apps"],
        "resources": ["deployments"],
        "resourceNames": [name_for(agent.name) for agent in agents],
        "verbs": ["patch"],
    }
    return [
        *objects,
        _deployment(SERVE, serve.template(), text, replicas),
        _object(
            "v1",
            "Service",
            SERVE,
            spec={"selector": labels(SERVE), "ports": [{"name": "http", "port": PORT}]},
        ),
        _object("v1", "ServiceAccount", WATCH),
        _object(f"{_RBAC}/v1", "Role", WATCH, rules=[may_restart]),
        _object(
            f"{_RBAC}/v1",
            "RoleBinding",
            WATCH,
            roleRef={"apiGroup": _RBAC, "kind": "Role", "name": WATCH},
            subjects=[{"kind": "ServiceAccount", "name": WATCH}],
        ),
        # It holds no lease, so two must never run together.
        _deployment(WATCH, as_itself, text, 1, strategy={"type": "Recreate"}),
    ]


def job(roster: Roster, image: str, agent: Agent, arguments: Sequence[str], seconds: float) -> Json:
    """It runs once, beside the team's objects, and is not given the agent's chat key."""
    keys = [*map(secret_key, filter(None, [roster.database_password])), *_env_file(agent)]
    template = Pod(f"{NAME}-task", image, arguments, keys, agent).template(
        probed=False, restartPolicy="Never"
    )
    spec = {"backoffLimit": 0, "activeDeadlineSeconds": int(seconds), "template": template}
    metadata = {"generateName": f"{NAME}-task-", "labels": labels(f"{NAME}-task")}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}


def secret_command(roster: Roster, ours: Mapping[str, str]) -> tuple[str, list[str]]:
    """Return the shell command that makes or replaces the Secret, and the variables it lacks."""
    files = {
        secret_key(s): s.path for s in (*roster.secrets_of("serve"), *roster.secrets_of("watch"))
    }
    agents, unset = roster.select([]), []
    files |= {f"{a.name}.env": a.table.env_file for a in agents if a.table.env_file}
    words = [shlex.quote(f"--from-file={key}={path}") for key, path in files.items()]
    for agent in agents:
        kept = read_variables(agent.variables_file)
        for name in agent.table.pass_env:
            if name in ours or name in kept:
                load = "" if name in ours else f". {shlex.quote(str(agent.variables_file))}; "
                # Through a pipe, since arguments can be read by every process.
                words.append(f'--from-file={agent.name}.{name}=<({load}printf %s "${name}")')
            else:
                unset.append(f"{name}, for {agent.name}")
    make = f"kubectl create secret generic {NAME} --dry-run=client -o json"
    # Applied by the client, it would be copied whole into an annotation.
    return " \\\n    ".join([make, *words, "| kubectl apply --server-side -f -"]), unset


def _env_file(agent: Agent) -> list[str]:
    return [f"{agent.name}.env"] if agent.table.env_file else []


def _deployment(name: str, template: Json, settings: str, replicas: int, **spec: object) -> Json:
    template["metadata"]["annotations"] = {"beekeep/settings": digest(settings)}  # rolls the pods
    selector = {"matchLabels": labels(name)}
    whole = {"replicas": replicas, "selector": selector, "template": template, **spec}
    return _object("apps/v1", "Deployment", name, spec=whole)


def _object(version: str, kind: str, name: str, **body: object) -> Json:
    return {
        "apiVersion": version,
        "kind": kind,
        "metadata": {"name": name, "labels": labels(name)},
        **body,
    }

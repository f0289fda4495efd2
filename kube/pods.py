"""One pod's template. It meets the Pod Security Standard "restricted"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..roster.loading import Agent
from .pod_roster import CONFIG, HOME, SECRETS, STATE, WORK

Json = dict[str, Any]

NAME = "beekeep"
"""Of the roster's ConfigMap and of the Secret, and the start of every other name."""

LEAST_MB = 128

_USER = 1000
_ALIVE_FILE = f"{STATE}/alive"
_CLEANUP_S = 30


def name_for(agent: str) -> str:
    return f"{NAME}-agent-{agent.lower().replace('_', '-')}"


def labels(name: str) -> dict[str, str]:
    return {"app.kubernetes.io/part-of": NAME, "app.kubernetes.io/name": name}


@dataclass(frozen=True)
class Pod:
    name: str
    image: str
    arguments: Sequence[str]
    secrets: Sequence[str]
    """The keys of the Secret that it may read."""
    agent: Agent | None = None

    def template(self, *, probed: bool = True, **spec: object) -> Json:
        scratch = {"state": STATE, "work": WORK, "home": HOME, "tmp": "/tmp"}
        maps = [NAME, *([name_for(self.agent.name)] if self.agent else [])]
        items = [{"key": key, "path": key} for key in self.secrets]
        volumes: list[Json] = [
            {
                "name": "config",
                "projected": {"sources": [{"configMap": {"name": n}} for n in maps]},
            },
            *({"name": name, "emptyDir": {}} for name in scratch),
        ]
        if items:  # with none listed, it would get them all
            volumes.append(
                {
                    "name": "secrets",
                    "secret": {"secretName": NAME, "items": items, "defaultMode": 0o440},
                }
            )
        places = {"config": CONFIG, "secrets": SECRETS, **scratch}
        container = self._container() | (_probes() if probed else {})
        container["volumeMounts"] = [
            {"name": v["name"], "mountPath": places[v["name"]]} for v in volumes
        ]
        drain = self.agent.limits.drain_timeout if self.agent else 0
        return {
            "metadata": {"labels": labels(self.name)},
            "spec": {
                "automountServiceAccountToken": False,
                "enableServiceLinks": False,  # BEEKEEP_SERVE_PORT and the like
                "terminationGracePeriodSeconds": int(drain) + _CLEANUP_S,
                "securityContext": {
                    **dict.fromkeys(("runAsUser", "runAsGroup", "fsGroup"), _USER),
                    "runAsNonRoot": True,
                    "seccompProfile": {"type": "RuntimeDefault"},
                },
                "containers": [container],
                "volumes": volumes,
                **spec,
            },
        }

    def _container(self) -> Json:
        plain = {
            "HOME": HOME,
            "BEEKEEP_ROSTER": f"{CONFIG}/roster.toml",
            "BEEKEEP_ALIVE_FILE": _ALIVE_FILE,
        }
        env: list[Json] = [{"name": name, "value": value} for name, value in plain.items()]
        limits = {"memory": "512Mi", "cpu": "1"}
        if agent := self.agent:
            limits = {"memory": f"{agent.table.memory}i", "cpu": f"{agent.table.cpu[:-1]}0m"}
            for variable in agent.table.pass_env:
                where = {"name": NAME, "key": f"{agent.name}.{variable}", "optional": True}
                env.append({"name": variable, "valueFrom": {"secretKeyRef": where}})
        return {
            "name": NAME,
            "image": self.image,
            # Kubernetes would put a variable's value, such as a model key, in place of $(NAME).
            "args": [word.replace("$", "$$") for word in self.arguments],
            "env": env,
            "resources": {"limits": limits, "requests": {"memory": f"{LEAST_MB}Mi", "cpu": "10m"}},
            "securityContext": {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            },
        }


def _probes() -> Json:
    """The event loop itself touches the file, so a stuck one fails them."""
    probe = {
        "exec": {"command": ["sh", "-c", f"find {_ALIVE_FILE} -mmin -1 | grep -q ."]},
        "timeoutSeconds": 5,
    }
    return {
        "startupProbe": {**probe, "periodSeconds": 2, "failureThreshold": 90},
        "readinessProbe": probe,
        "livenessProbe": {**probe, "periodSeconds": 20},
    }

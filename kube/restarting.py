"""Restarts an agent's Deployment, as the pod's own service account."""

import os
import ssl
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

import httpx

from ..common.errors import OperatorError
from ..common.units import Address
from .pods import name_for

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def restart(agent: str, account: Path) -> None:
    """Do what `kubectl rollout restart` does."""
    name, when = name_for(agent), datetime.now(UTC).isoformat()
    change = {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": when}}}
    try:
        server = Address(
            os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
        )
        namespace, token = ((account / each).read_text().strip() for each in ("namespace", "token"))
        trust = ssl.create_default_context(cafile=account / "ca.crt")
    except (KeyError, OSError, ValueError):
        raise OperatorError(
            "This is not a pod with a service account",
            remedy=f"Run `kubectl rollout restart deployment {name}`",
        ) from None
    deployments = f"https://{server}/apis/apps/v1/namespaces/{namespace}/deployments"
    try:
        httpx.patch(
            f"{deployments}/{quote(name, safe='')}",
            json={"spec": {"template": change}},
            headers={
                "Authorization": f"Bearer {token}",
                "Content-Type": "application/merge-patch+json",
            },
            verify=trust,
            trust_env=False,
            timeout=30,
        ).raise_for_status()
    except httpx.HTTPError as error:
        why = (
            error.response.reason_phrase
            if isinstance(error, httpx.HTTPStatusError)
            else type(error).__name__
        )
        raise OperatorError(
            f"Cannot restart {name}: {why}", remedy="Apply `beekeep kube render` again"
        ) from None

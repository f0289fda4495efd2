"""Declares `beekeep kube`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Run the team on Kubernetes.", no_args_is_help=True)


@app.command()
def render(
    context: typer.Context,
    image: Annotated[str, typer.Option(help="Built from deploy/Containerfile, with your agents.")],
    replicas: Annotated[int, typer.Option(min=1, help="All but one of each stand by.")] = 1,
) -> None:
    """Print the team's objects, for `kubectl apply -f -`."""
    from .. import kube

    kube.render(context.obj, image, replicas)


@app.command()
def secret(context: typer.Context) -> None:
    """Print the bash command that makes the Secret which the objects name."""
    from .. import kube

    kube.secret(context.obj)


@app.command()
def restart(
    agent: Annotated[str, typer.Argument(help="The agent's name.")],
    account: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Holds token, namespace and ca.crt.")
    ] = None,
) -> None:
    """Restart an agent's Deployment. The watchdog's pod runs this."""
    from ...kube import restarting

    restarting.restart(agent, account or restarting.ACCOUNT)

"""Declares `beekeep kube` and `beekeep task`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .options import AsJson

app = typer.Typer()
kube = typer.Typer(help="Run the team on Kubernetes.", no_args_is_help=True)
app.add_typer(kube, name="kube")


def _budget(metavar: str, what: str) -> Any:
    return typer.Option(metavar=metavar, help=f"The most {what}. Default: that of one thread.")


@kube.command()
def render(
    context: typer.Context,
    image: Annotated[str, typer.Option(help="Built from deploy/Containerfile, with your agents.")],
    replicas: Annotated[int, typer.Option(min=1, help="All but one of each stand by.")] = 1,
) -> None:
    """Print the team's objects, for `kubectl apply -f -`."""
    from . import kube

    kube.render(context.obj, image, replicas)


@kube.command()
def secret(context: typer.Context) -> None:
    """Print the bash command that makes the Secret which the objects name."""
    from . import kube

    kube.secret(context.obj)


@kube.command()
def restart(
    agent: Annotated[str, typer.Argument(help="The agent's name.")],
    account: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Holds token, namespace and ca.crt.")
    ] = None,
) -> None:
    """Restart an agent's Deployment. The watchdog's pod runs this."""
    from ..kube import restarting

    restarting.restart(agent, account or restarting.ACCOUNT)


@app.command()
def task(
    context: typer.Context,
    agent: Annotated[str, typer.Argument(help="The agent's name.")],
    goal: Annotated[str, typer.Argument(help="What to do.")],
    time: Annotated[str | None, _budget("DURATION", "working time")] = None,
    cost: Annotated[str | None, _budget("AMOUNT", "reported cost")] = None,
    tokens: Annotated[str | None, _budget("N", "tokens")] = None,
    tool_calls: Annotated[str | None, _budget("N", "tool calls")] = None,
    allow: Annotated[
        bool, typer.Option("--allow", help="Permit what its rules would ask about.")
    ] = False,
    job: Annotated[
        str | None, typer.Option(metavar="IMAGE", help="Print a Kubernetes Job, and run nothing.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give an agent one bounded piece of work, outside the chat.

    Exits 0 if it succeeded, 1 if it failed, and 3 if it went over budget.
    """
    from . import tasks

    budgets = {"time": time, "cost": cost, "tokens": tokens, "tool_calls": tool_calls}
    wanted = tasks.Wanted(agent, goal, {k: v for k, v in budgets.items() if v is not None}, allow)
    raise typer.Exit(
        tasks.render(context.obj, wanted, job)
        if job is not None
        else tasks.run(context.obj, wanted, as_json=as_json)
    )


@app.command()
def tasks(context: typer.Context, as_json: AsJson = False) -> None:
    """List the tasks that have been run, and how each ended."""
    from . import tasks

    tasks.show(context.obj, as_json=as_json)

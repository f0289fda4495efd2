"""Declares `beekeep task` and `beekeep tasks`."""

from typing import Annotated, Any

import typer

from .options import AsJson

app = typer.Typer()


def _budget(metavar: str, what: str) -> Any:
    return typer.Option(metavar=metavar, help=f"The most {what}. Default: that of one thread.")


@app.command()
def task(
    context: typer.Context,
    agent: Annotated[str, typer.Argument(help="The agent's name.")],
    goal: Annotated[str, typer.Argument(help="What to do.")],
    time: Annotated[str | None, _budget("DURATION", "working time")] = None,
    cost: Annotated[str | None, _budget("AMOUNT", "cost")] = None,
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
    from ...features.tasks.task import TaskSpec
    from ..task import print_kubernetes_job, run_task

    budgets = {"time": time, "cost": cost, "tokens": tokens, "tool_calls": tool_calls}
    spec = TaskSpec(agent, goal, {k: v for k, v in budgets.items() if v is not None}, allow)
    if job is None:
        raise typer.Exit(run_task(context.obj, spec, as_json=as_json))
    print_kubernetes_job(context.obj, spec, job)


@app.command()
def tasks(context: typer.Context, as_json: AsJson = False) -> None:
    """List the tasks that have been run, and how each ended."""
    from ..task import list_tasks

    list_tasks(context.obj, as_json=as_json)

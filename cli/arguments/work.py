"""Declares the commands that show or take over an agent's work: `log`, `audit` and `attach`."""

from typing import Annotated

import typer

from .options import AsJson

app = typer.Typer()


@app.command()
def log(
    context: typer.Context,
    given: Annotated[
        str,
        typer.Argument(
            metavar="ID",
            help="Of a request, a thread's first message, a task, a review or a build.",
        ),
    ],
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Keep printing until the work has ended.")
    ] = False,
    thread: Annotated[
        bool, typer.Option("--thread", help="Show the whole thread or DM of that message.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Also show thoughts, the briefing and all stored output.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show what an agent did.

    Prints each turn's prompt, plan, commands with their output, diffs, questions and decisions.
    With --follow, --json prints one object on each line.
    """
    from ..log import run

    run(context.obj, given, thread=thread, follow=follow, full=full, as_json=as_json)


@app.command()
def audit(
    context: typer.Context,
    since: Annotated[
        str, typer.Option(metavar="WHEN", help="A duration such as 30d, or a date.")
    ] = "7d",
    as_json: AsJson = False,
) -> None:
    """List who asked, what ran or was filed, and who allowed it.

    The ledger keeps this for a year.
    """
    from ..audit import run

    run(context.obj, since, as_json=as_json)


@app.command()
def attach(
    context: typer.Context,
    thread: Annotated[str, typer.Argument(help="The id of any message in the thread.")],
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose session, if several worked there.")
    ] = None,
) -> None:
    """Take over a thread's session in this terminal.

    Waits for any running turn, and opens the session in the agent's own program, or else a shell in
    its folder. The thread's requests wait until you exit. Run it on the agent's host.
    """
    from ..attach import run

    raise typer.Exit(run(context.obj, thread, agent))

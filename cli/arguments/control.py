"""Declares the commands that control a running team, as its owners do from the chat."""

from typing import Annotated

import typer

from .options import Agents, Person

app = typer.Typer()

_IN_THREAD = typer.Option(metavar="EVENT_ID", help="Only in this message's thread.")
InThread = Annotated[str | None, _IN_THREAD]
ApprovalId = Annotated[str | None, typer.Argument(metavar="[ID]", help="Without one, lists them.")]


@app.command("cancel", hidden=True)
@app.command()
def stop(context: typer.Context, agents: Agents = None, thread: InThread = None) -> None:
    """Stop running turns, and end queued requests."""
    from ..control import give_order

    give_order(context.obj, "stop", agents or [], thread)


@app.command()
def pause(context: typer.Context, agents: Agents = None) -> None:
    """Hold new turns, across restarts. Requests are kept."""
    from ..control import give_order

    give_order(context.obj, "pause", agents or [], None)


@app.command()
def resume(context: typer.Context, agents: Agents = None) -> None:
    """End a pause."""
    from ..control import give_order

    give_order(context.obj, "resume", agents or [], None)


@app.command("rotate", hidden=True)
@app.command()
def reset(context: typer.Context, agents: Agents = None, thread: InThread = None) -> None:
    """Start fresh sessions."""
    from ..control import give_order

    give_order(context.obj, "reset", agents or [], thread)


@app.command()
def shutdown(context: typer.Context, agents: Agents = None) -> None:
    """Stop bridges, so that nothing restarts them."""
    from ..control import give_order

    give_order(context.obj, "shutdown", agents or [], None)


@app.command("continue")
def continue_thread(
    context: typer.Context,
    thread: Annotated[str, _IN_THREAD],
    agents: Annotated[list[str] | None, typer.Argument(help="Default: the one stopped.")] = None,
    person: Person = None,
) -> None:
    """Go on past a budget or a loop stop."""
    from ..control import post_continue

    raise typer.Exit(post_continue(context.obj, agents or [], thread, person))


@app.command()
def approve(context: typer.Context, approval: ApprovalId = None, person: Person = None) -> None:
    """React ✅ to a draft or a permission request."""
    from ..approve import decide

    decide(context.obj, approval, person, yes=True)


@app.command()
def reject(context: typer.Context, approval: ApprovalId = None, person: Person = None) -> None:
    """React ❌ to a draft or a permission request."""
    from ..approve import decide

    decide(context.obj, approval, person, yes=False)

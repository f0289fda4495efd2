"""Declares `beekeep agent`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Add, log in, vouch for and retire agents.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The agent's name.")]


@app.command()
def add(
    context: typer.Context,
    name: Name,
    command: Annotated[
        str | None, typer.Option(help="The ACP agent to run. Default: that of the first agent.")
    ] = None,
    about: Annotated[str, typer.Option(help="One line on what it is for.")] = "",
) -> None:
    """Add an agent and make its key.

    Prints what the relay's owner must run to let it in.
    """
    from ..agent import add_agent

    add_agent(context.obj, name, command, about)


@app.command()
def attest(
    context: typer.Context,
    agent: Annotated[str, typer.Argument(help="A name in the roster, or any public key.")],
    key_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your secret key. Default: the roster's.")
    ] = None,
) -> None:
    """Sign, as its owner, that an agent is yours (NIP-OA).

    For a name, this sets its `auth_tag`, and has Buzz Desktop offer the name. Run it again after
    changing who may ask the agent. For a public key it only prints the tag, and needs no roster.
    """
    from ..agent import attest_agent

    attest_agent(context.obj, agent, key_file)


@app.command()
def login(
    context: typer.Context,
    name: Name,
    command: Annotated[list[str] | None, typer.Argument(help="After --, another command.")] = None,
) -> None:
    """Run the agent's own login, in its home."""
    from ..agent import log_in

    raise typer.Exit(log_in(context.obj, name, command or []))


@app.command()
def notes(
    context: typer.Context,
    name: Name,
    forget: Annotated[str | None, typer.Option(metavar="NOTE", help="Delete this one.")] = None,
) -> None:
    """Print the notes that an agent keeps between threads."""
    from ..agent import show_notes

    show_notes(context.obj, name, forget)


@app.command()
def import_memory(context: typer.Context, name: Name) -> None:
    """Copy the memory that an agent kept under buzz-acp into its notes.

    `import buzz-acp` does this too. It never changes a note that the agent already has.
    """
    from ..import_buzz_acp import import_memory

    import_memory(context.obj, name)


@app.command()
def remove(context: typer.Context, name: Name) -> None:
    """Retire an agent that is not running.

    Its open requests get a notice, clients stop offering its name, and it leaves the roster. Its
    key, home and worktrees are kept.
    """
    from ..agent import remove_agent

    remove_agent(context.obj, name)

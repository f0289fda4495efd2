"""Declares `beekeep person`."""

from enum import StrEnum
from typing import Annotated

import typer

app = typer.Typer(help="Add and remove the people who may use the team.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The person's name, as agents will @mention it.")]


class Role(StrEnum):
    OWNER = "owner"
    APPROVER = "approver"


@app.command()
def add(
    context: typer.Context,
    name: Name,
    pubkey: Annotated[str, typer.Argument(help="Their public key: npub1… or 64 hex digits.")],
    role: Annotated[
        list[Role] | None,
        typer.Option(case_sensitive=False, help="Repeatable. Without one, they may only ask."),
    ] = None,
) -> None:
    """Add a person to the roster. `beekeep reload` then applies it."""
    from ..person import add_person

    add_person(context.obj, name, pubkey, [each.value for each in role or ()])


@app.command()
def remove(context: typer.Context, name: Name) -> None:
    """Take a person out of the roster. `beekeep reload` then applies it."""
    from ..person import remove_person

    remove_person(context.obj, name)

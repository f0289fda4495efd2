"""Declares the `owners` commands. Each imports its work when it runs."""

import gc
from pathlib import Path
from typing import Annotated

import typer

owners = typer.Typer(
    help="Divide a repository into zones, and find where a request belongs. Each command first "
    "indexes whatever has changed.",
    no_args_is_help=True,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Repo = Annotated[Path, typer.Argument(help="A checkout, a folder within one, or a plain folder.")]
Text = Annotated[str, typer.Argument(help="The request; - reads it from standard input.")]
Files = Annotated[
    int | None, typer.Option("--files", "-n", min=1, max=10**6, help="How many to list.")
]


@owners.callback()
def _begin() -> None:
    # An index loads a tuple for each file and makes no cycles, so collecting often only costs.
    gc.set_threshold(200_000)


@owners.command()
def index(
    repo: Repo,
    embeddings: Annotated[
        bool | None,
        typer.Option(help="Also use a small local model, from now on.", show_default=False),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Which one: a Hugging Face name, or a folder."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Index the code and its history, and count what was left out."""
    from . import mapping

    if model and embeddings is False:
        raise typer.BadParameter("--model contradicts --no-embeddings.")
    mapping.index(repo, embeddings, model, as_json=as_json)


@owners.command()
def zones(
    repo: Repo,
    zone: Annotated[
        str | None, typer.Option(metavar="NAME", help="Describe this zone, as for its owner.")
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(
            min=100, metavar="TOKENS", help="The size of a leaf, from now on. At first 60000."
        ),
    ] = None,
    rezone: Annotated[
        bool, typer.Option("--rezone", help="Divide afresh, rather than keep the earlier zones.")
    ] = False,
    codeowners: Annotated[
        bool, typer.Option("--codeowners", help="Print a CODEOWNERS file instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show the tree of leaves, coordinators and root."""
    from . import mapping

    if codeowners and (zone or as_json):
        raise typer.BadParameter("--codeowners goes with neither --zone nor --json.")
    mapping.zones(repo, zone, budget, rezone=rezone, codeowners=codeowners, as_json=as_json)


@owners.command()
def route(
    repo: Repo,
    text: Text,
    files: Files = None,
    descend: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="An ACP agent that chooses where the evidence stops."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the zone and the files that a request concerns.

    Lists 10 files, or 50 with --json. Example: beekeep owners route . "replies lose their headers"
    """
    from . import asking

    asking.route(repo, text, files or (50 if as_json else 10), descend, as_json=as_json)


@owners.command()
def pack(
    repo: Repo,
    text: Text,
    budget: Annotated[
        int, typer.Option(metavar="TOKENS", help="The most that it may take.")
    ] = 8000,
    within: Annotated[
        list[str] | None,
        typer.Option(metavar="ZONE", help="Draw only from this zone or path pattern. Repeatable."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the context that an agent needs for a request."""
    from . import asking

    asking.pack(repo, text, budget, within or [], as_json=as_json)


@owners.command()
def check(
    repo: Repo,
    base: Annotated[
        str, typer.Option(metavar="REV", help="What the change started from, such as origin/main.")
    ] = "HEAD",
    files: Files = 10,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if there is a warning.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the files that a change probably forgot, with the evidence.

    The change is everything since the base, committed or not.
    """
    from . import asking

    warned = asking.check(repo, base, files or 10, as_json=as_json)
    raise typer.Exit(int(warned and strict))


@owners.command()
def roster(
    repo: Repo,
    agents: Annotated[int, typer.Option(min=1, max=100, help="The most to propose.")] = 5,
    agent: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="The ACP agent to run. Default: one found on PATH."),
    ] = None,
) -> None:
    """Propose a team of owners, as tables to add to a roster."""
    from . import staffing

    staffing.roster(repo, agents, agent)

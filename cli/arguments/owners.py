"""Lists the `owners` commands in Typer's help. cli/owners/arguments.py parses their arguments."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..owners import quick_parser

app = typer.Typer(
    help="Divide a repository into zones, and find where a request belongs. Each command first "
    "indexes whatever has changed.",
    no_args_is_help=True,
)

Text = Annotated[str, typer.Argument(help=quick_parser.TEXT)]


class _Unparsed(TyperCommand):
    """Keeps the arguments as they were typed. Typer's own parser would drop a `--`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: Any) -> None:
        raise typer.Exit(quick_parser.run(ctx.info_name, ctx.args))


for name, command in quick_parser.COMMANDS.items():
    app.command(name, cls=_Unparsed, help=command.summary)(lambda: None)

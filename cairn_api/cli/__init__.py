"""The command line. Commands work on the store directly, also while a server has it open."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from cairn_api.cli import (
    asking,
    briefing,
    demo,
    forgetting,
    keys,
    noticing,
    operations,
    remembering,
    serving,
    transfer,
    upkeep,
)
from cairn_api.cli.common import errors, plain
from reverie import ReverieError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for commands in (
    remembering,
    forgetting,
    asking,
    briefing,
    noticing,
    transfer,
    serving,
    keys,
    upkeep,
    operations,
    demo,
):
    app.add_typer(commands.app)


@app.callback()
def cairn(
    context: typer.Context,
    user: Annotated[str | None, typer.Option(help="Whose memory; may also follow the command.")] = None,
) -> None:
    """A personal memory that its owner can read and truly erase."""
    if user is not None and context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"user": user}}


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        app(arguments, prog_name="cairn")
    except (ReverieError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        errors.print(plain(f"Error: {cause}", "red"), soft_wrap=True)
        sys.exit(1)

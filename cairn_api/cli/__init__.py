"""The command line. Commands work on the store directly, also while a server has it open.

Every command's module is imported at each start, so each imports what is slow inside the command that needs it.
"""

import atexit
import gc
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

_OWN_PROCESS = object()  # as against a call from another program
_LONG_LIVED = ("serve", "mcp")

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
    if context.obj is _OWN_PROCESS and context.invoked_subcommand not in _LONG_LIVED:
        _collect_seldom()


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        app(arguments, prog_name="cairn", obj=_OWN_PROCESS if arguments is None else None)
    except (ReverieError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        errors.print(plain(f"Error: {cause}", "red"), soft_wrap=True)
        sys.exit(1)


def _collect_seldom() -> None:
    """A command mostly makes objects that stay until it ends, so looking for garbage among them is time lost."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or Python would look once more on its way out

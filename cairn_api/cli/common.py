"""What the commands share: options, the open memory, and safe output."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_json
from rich.console import Console
from rich.text import Text

from cairn_api import settings
from reverie.records import Progress

if TYPE_CHECKING:
    from reverie import Memory


def _able_to_print_anything(stream: object) -> None:
    """A pipe on Windows has a code page that lacks most letters. It gets UTF-8, as `--json` does everywhere."""
    if isinstance(stream, io.TextIOWrapper) and codecs.lookup(stream.encoding).name != "utf-8":
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


_able_to_print_anything(sys.stdout)
_able_to_print_anything(sys.stderr)

console = Console(highlight=False)
errors = Console(highlight=False, stderr=True)

User = Annotated[str | None, typer.Option("--user", help="Whose memory. CAIRN_USER, or else `me`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the HTTP route does.")]
Since = Annotated[str | None, typer.Option(help="From this date or time.")]
Until = Annotated[str | None, typer.Option(help="Up to and including this date or time.")]
Now = Annotated[str | None, typer.Option(help="The time that “yesterday” counts from.")]
Send = Annotated[bool, typer.Option("--send/--no-send", help="Whether to ask the model.")]

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CONTROL_LEFT_BY_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]")  # a terminal obeys these too


@contextmanager
def open_memory(user: str | None) -> Iterator["Memory"]:
    with settings.open_reverie() as reverie:
        yield reverie.memory(settings.user_named(user))


def plain(text: str, style: str = "") -> Text:
    """A person's words as text: never as Rich markup, and never as a terminal's control codes."""
    return Text(_CONTROL.sub("\ufffd", text.replace("\r\n", "\n")), style=style)


def print_json(result: object) -> None:
    escaped = _CONTROL_LEFT_BY_JSON.sub(lambda found: b"\\u%04x" % found[0][-1], to_json(result, indent=2))
    sys.stdout.buffer.write(escaped + b"\n")
    sys.stdout.flush()


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On standard error, so that it never mixes with `--json`."""
    from rich import progress

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=errors, transient=errors.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)

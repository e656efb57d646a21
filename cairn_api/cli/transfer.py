"""Bringing a life in, and taking everything out."""

import io
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cairn_api import transfer
from cairn_api.cli.common import AsJson, User, console, counted, errors, open_memory, plain, print_json, progress_bar
from reverie.errors import InvalidInput
from reverie.records import Report

if TYPE_CHECKING:
    from reverie.importers.detect import Origin

app = typer.Typer()

_PLACES_SHOWN = 10
_NOTES_SHOWN = 40


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(help="Files, archives or folders; - is standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help=transfer.DRY_RUN)] = False,
    update: Annotated[bool, typer.Option("--update", help=transfer.UPDATE)] = False,
    force: Annotated[bool, typer.Option("--force", help=transfer.FORCE)] = False,
    date_order: Annotated[transfer.DateOrder | None, typer.Option(help=transfer.DATE_ORDER)] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help=transfer.SOURCE)] = None,
    speaker: Annotated[list[str] | None, typer.Option(metavar="NAME", help=transfer.SPEAKER)] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Import journals, notes, chats and tables, or restore an export. Run it again at will: nothing is added twice."""
    try:
        origins = [_origin(path) for path in paths]
        with open_memory(user) as memory, progress_bar("Importing") as progress:
            report = transfer.bring_in(
                memory,
                origins,
                dry_run=dry_run,
                update=update,
                force=force,
                date_order=date_order,
                source=source,
                speakers=speaker or (),
                progress=progress,
            )
            zone = memory.settings().timezone
    except KeyboardInterrupt:
        errors.print("Interrupted. What was imported is kept: run the same command to go on.", soft_wrap=True)
        raise typer.Exit(130) from None
    print_json(report) if as_json else _show(report, dry_run, zone)


@app.command()
def export(
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    markdown: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write notes to read instead.")] = None,
    user: User = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,  # every command takes it
) -> None:
    """Print the whole memory, as JSON Lines that an import restores."""
    if markdown and output:
        raise InvalidInput("Give --output or --markdown, not both.")
    with open_memory(user) as memory:
        if markdown:
            from cairn_api.markdown_export import write_markdown

            errors.print(plain(f"Wrote {counted(write_markdown(memory, markdown), 'note')} to {markdown}."))
        elif output:
            _write_privately(transfer.json_lines(memory), output)
            errors.print(plain(f"Wrote {output}."))
        else:
            sys.stdout.buffer.writelines(transfer.json_lines(memory))
            sys.stdout.flush()


def _origin(path: Path) -> "Origin":
    from reverie.importers.detect import Upload

    if str(path) == "-":
        return Upload("stdin", io.BytesIO(sys.stdin.buffer.read()))
    if path.is_fifo():  # a pipe can be read only once
        return Upload(path.name, io.BytesIO(path.read_bytes()))
    if not path.exists():
        raise InvalidInput(f"{path}: There is no such file or folder.")
    return path


def _show(report: Report, dry_run: bool, zone: str) -> None:
    for action, places in _grouped((change.action, change.place) for change in report.changes):
        _show_list(f"Would {action}: {len(places):,}", places)
    for reason, places in _grouped((skip.reason, skip.place) for skip in report.skips):
        _show_list(f"Skipped {len(places):,}: {reason}", places, "yellow")
    if report.notes:
        _show_list("Assumed or left out:", report.notes, "yellow", most=_NOTES_SHOWN)
    counts = (f"{getattr(report, name):,} {name}" for name in ("added", "updated", "unchanged", "skipped"))
    console.print(f"{', '.join(counts)}.{' This was a dry run: nothing changed.' if dry_run else ''}", soft_wrap=True)
    if not report.scrubbed:
        console.print("Replaced words are still on disk. The scrub is retried until it is done.", style="yellow")
    if report.added and zone == "UTC":
        hint = "Times without a zone are read as UTC. Set yours with: cairn settings --timezone Europe/Amsterdam"
        errors.print(hint, style="dim", soft_wrap=True)


def _grouped(pairs: Iterable[tuple[str, str]]) -> Iterable[tuple[str, list[str]]]:
    groups: dict[str, list[str]] = defaultdict(list)
    for key, place in pairs:
        groups[key].append(place)
    return groups.items()


def _show_list(heading: str, lines: list[str], style: str = "", most: int = _PLACES_SHOWN) -> None:
    console.print(plain(heading, style), soft_wrap=True)
    for line in lines[:most]:
        console.print(plain(f"  {line}"), soft_wrap=True)
    if len(lines) > most:
        console.print(f"  and {len(lines) - most:,} more, which --json lists", style="dim")


def _write_privately(lines: Iterable[bytes], path: Path) -> None:
    """Whole or not at all, so that a failed export never replaces a good one."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            return stream.writelines(lines)
    path = path.resolve()
    if not path.parent.is_dir():
        raise InvalidInput(f"{path.parent}: There is no such folder.")
    with tempfile.TemporaryDirectory(prefix=".cairn-export-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(0o600)
        with draft.open("wb") as stream:
            stream.writelines(lines)
        draft.replace(path)
    return None

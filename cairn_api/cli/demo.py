"""A tour, on the sample journal in a temporary store."""

from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from cairn_api import settings
from cairn_api.cli import noticing, showing
from cairn_api.cli.common import console, counted

app = typer.Typer()

_QUESTION = "Which musical instrument am I learning?"
_EVENTS = ("10:00 Call with Hotel Aurora", "13:00 Lunch with Beatriz")
_SECRET = "739164"


@app.command()
def demo() -> None:
    """Remember a fictional journal, recall from it, brief a day and forget. Leaves nothing behind."""
    from cairn_api.briefing.agenda import day_of
    from cairn_api.briefing.builder import brief, when_and_where
    from cairn_api.briefing.typed_events import typed_event
    from cairn_api.sample import remember_sample

    with TemporaryDirectory(prefix="cairn-demo-") as folder:
        with settings.open_reverie(folder) as reverie:
            memory = reverie.memory("demo")
            console.rule("1. Remember")
            entries = counted(remember_sample(memory).added, "entry", "entries")
            console.print(f"A fictional journal: {entries}, kept as {counted(memory.cells().total, 'cell')}.")

            console.rule(f"2. Recall: {_QUESTION}")
            showing.show_hits(memory.recall(_QUESTION, limit=1))

            console.rule("3. Brief")
            day, zone = when_and_where(memory, None, None)
            events = [typed_event(typed, day, zone) for typed in _EVENTS]
            noticing.show_briefing(brief(memory, day_of(day, zone, events, []), send=False))
        before = _files_holding(_SECRET, Path(folder))

        with settings.open_reverie(folder) as reverie:
            memory = reverie.memory("demo")
            console.rule("4. Forget the alarm code")
            [cell] = memory.cells(q=_SECRET).items
            showing.show_cells(memory.cells(entry_id=cell.entry_ids[0]))
            showing.show_receipt(memory.forget_cell(cell.id))
            showing.show_hits(memory.recall("the lock at the workshop", limit=1))
        after = _files_holding(_SECRET, Path(folder))
        console.print(f"Files that hold the code: {before} before, {after} after.")
    console.rule()
    console.print("Now with your own words: `cairn add`, `cairn import`, and `cairn serve` for the page.")


def _files_holding(secret: str, folder: Path) -> int:
    """Only while the store is closed: closing a file drops the locks that SQLite holds on it."""
    return sum(f"code is {secret}".encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())

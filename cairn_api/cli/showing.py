"""Results as a person reads them in a terminal."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cairn_api.cli.common import console, counted, plain
from reverie.records import Cell, Hit, Match, Page, Receipt

if TYPE_CHECKING:
    from cairn_api.briefing.noticed import Source
    from reverie.records import Overview


def show_note(note: str | None) -> None:
    if note:
        console.print(plain(note, "dim"))


def show_hits(hits: Sequence[Hit]) -> None:
    if not any(hit.confident for hit in hits):
        console.print("Nothing fits with confidence. The nearest:" if hits else "Nothing is remembered that fits.")
    rows = grid(1)
    for hit in hits:
        why = ", ".join([*hit.why, *(["private"] if hit.private else [])])
        words = Text.assemble(plain(hit.text, "" if hit.confident else "dim"), plain(f"  ({why})", "dim italic"))
        rows.add_row(day(hit.occurred_at), words)
    console.print(rows)


def show_cells(page: Page[Cell]) -> None:
    rows = grid(3)
    for cell in page.items:
        sent = f"  (sent to a model {cell.last_sent.date()})" if cell.last_sent else ""
        words = Text.assemble(plain(cell.template), (sent, "yellow"))
        rows.add_row(Text(cell.id, "dim"), day(cell.last_seen), f"{cell.count}×", words)
    console.print(rows)
    more = f" For the next, add --cursor {page.next_cursor}" if page.next_cursor else ""
    show_note(f"{len(page.items):,} of {counted(page.total, 'cell')}.{more}")


def show_matches(matches: Sequence[Match]) -> None:
    for certain, title in ((True, "Certain"), (False, "Suggested")):
        rows = grid(2)
        for number, match in enumerate(matches, 1):
            if match.certain == certain:
                part = "" if match.part == "sentence" else f"{match.part}: "
                reason = "" if certain else f"  ({match.reason})"
                words = Text.assemble((part, "italic"), plain(match.text), plain(reason, "dim italic"))
                if match.holds_more:
                    clause = f" {number}c erases only: {match.clause.strip(',; ')}" if match.clause else ""
                    words.append_text(plain(f"  It also holds something else.{clause}", "yellow"))
                rows.add_row(str(number), day(match.occurred_at), words)
        if rows.row_count:
            console.print(Text(f"{title} ({rows.row_count:,})", "bold"), rows, "")


def show_receipt(receipt: Receipt) -> None:
    changed, deleted = (
        counted(count, "entry", "entries") for count in (receipt.entries_changed, receipt.entries_deleted)
    )
    console.print(f"Erased {counted(receipt.cells_deleted, 'cell')}: {changed} cut, {deleted} deleted.")
    if receipt.cells_already_sent:
        console.print(f"{receipt.cells_already_sent:,} of those cells had been sent to a model.", style="yellow")
    show_note(f"Reached: {'; '.join(receipt.reached)}.\nNot reached: {'; '.join(receipt.not_reached)}.")
    show_scrub(receipt.scrubbed)


def show_scrub(scrubbed: bool) -> None:
    if not scrubbed:
        message = "The old words are still on disk: a reader or a full disk held the scrub up. The next start retries."
        console.print(message, style="yellow")


def show_overview(overview: "Overview") -> None:
    about = f" about {overview.about}" if overview.about else ""
    if not overview.first_seen or not overview.last_seen:
        console.print(plain(f"Nothing is remembered{about}."))
        return
    entries = counted(overview.entries, "entry", "entries")
    console.print(plain(f"{entries}{about}, {date_range(overview.first_seen, overview.last_seen)}", "bold"))
    for section in overview.sections:
        console.print("", plain(section.title, "bold underline"), sep="\n")
        for subject in section.subjects:
            seen = (
                f"  {counted(subject.count, 'entry', 'entries')}, {date_range(subject.first_seen, subject.last_seen)}"
            )
            console.print(Text.assemble(plain(subject.label, "bold"), (seen, "dim")))
            rows = grid(1)
            for line in subject.lines:
                rows.add_row(
                    day(line.occurred_at), plain(f"{line.text}  (earlier)", "dim") if line.earlier else plain(line.text)
                )
            console.print(Padding(rows, (0, 0, 0, 2), expand=False))


def show_citations(citations: Sequence["Source"]) -> None:
    rows = grid(2)
    for source in citations:
        rows.add_row(Text(f"[{source.number}]"), day(source.occurred_at), plain(source.text))
    console.print(rows)


def grid(fixed: int) -> Table:
    """Columns that never wrap, then one for words."""
    rows = Table.grid(padding=(0, 2))
    for _ in range(fixed):
        rows.add_column(no_wrap=True)
    rows.add_column(overflow="fold")
    return rows


def day(at: datetime) -> Text:
    return Text(at.date().isoformat(), "cyan")


def date_range(first: datetime, last: datetime) -> str:
    return str(first.date()) if first.date() == last.date() else f"{first.date()} to {last.date()}"

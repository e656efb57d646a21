"""Daylio's CSV. A row without a note is still an entry: its mood and activities are what the person logged."""

from collections.abc import Collection, Iterator, Sequence

from reverie.importers.markdown import rich_text
from reverie.importers.source import Item, Record, Source, titled


def recognises(columns: Collection[str]) -> bool:
    return {"time", "mood", "activities", "note"} <= set(columns) and ("full_date" in columns or "year" in columns)


def read(rows: Sequence[tuple[str, Record]], source: Source) -> Iterator[Item]:
    dates = source.dates([(where, _written_date(row)) for where, row in rows])

    def entry(row: Record, at: Source) -> Item:
        activities = [name.strip() for name in row["activities"].split("|") if name.strip()]
        logged = {"Mood": row["mood"], "Activities": ", ".join(activities), "Scales": row.get("scales")}
        summary = " ".join(f"{label}: {value}." for label, value in logged.items() if value)
        note = titled(row.get("note_title", ""), rich_text(row["note"]))
        return at.entry("daylio", f"{note.strip()}\n\n{summary}", dates.read(_written_date(row)), tags=activities)

    return source.each(rows, entry)


def _written_date(row: Record) -> str:
    # The oldest exports have the year in one column, and "18 May" in another.
    date = row["full_date"] if "full_date" in row else f"{row.get('date')} {row['year']}"
    return f"{date} {row['time']}"

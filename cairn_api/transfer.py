"""Bringing a life in, and taking everything out: what the command and the route share."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from reverie.records import Progress, Report
from reverie.times import zone_named

if TYPE_CHECKING:
    from reverie import Memory
    from reverie.importers.detect import Origin

DateOrder = Literal["dmy", "mdy"]

DRY_RUN = "Report what would happen, and change nothing."
UPDATE = "Where a source has no ids, let new text replace the entry with the same time."
FORCE = "Bring back entries that were forgotten."
DATE_ORDER = "Whether 01/02/2024 is day first (dmy) or month first (mdy)."
SOURCE = "A name for this journal, to keep it apart from another of the same format."
SPEAKER = "Your name in the chats: those messages are yours, and get no author. Repeat it for each name."


def bring_in(
    memory: "Memory",
    origins: Sequence["Origin"],
    *,
    dry_run: bool = False,
    update: bool = False,
    force: bool = False,
    date_order: DateOrder | None = None,
    source: str | None = None,
    speakers: Sequence[str] = (),
    progress: Progress | None = None,
) -> Report:
    """Import files, zips and folders. Exports go first, newest ahead, so that their tombstones hold for the rest."""
    from reverie.importers import detect  # every command loads this module, and only one needs the parsers
    from reverie.importers.source import Options

    options = Options(date_order=date_order, source=source, speakers=tuple(speakers))
    exports = sorted(filter(detect.is_export, origins), key=detect.exported_at, reverse=True)
    reports = [
        memory.restore(detect.export_lines(export), update=update, force=force, dry_run=dry_run, progress=progress)
        for export in exports
    ]
    if others := [origin for origin in origins if origin not in exports]:
        items = detect.read(others, replace(options, zone=zone_named(memory.settings().timezone)))
        reports.append(memory.import_entries(items, update=update, force=force, dry_run=dry_run, progress=progress))
    return Report(
        added=sum(report.added for report in reports),
        updated=sum(report.updated for report in reports),
        unchanged=sum(report.unchanged for report in reports),
        skipped=sum(report.skipped for report in reports),
        skips=[skip for report in reports for skip in report.skips],
        scrubbed=all(report.scrubbed for report in reports),
        notes=list(dict.fromkeys(note for report in reports for note in report.notes)),
        changes=[change for report in reports for change in report.changes],
    )


def json_lines(memory: "Memory") -> Iterator[bytes]:
    """The export in UTF-8. What some readers take for a line end, or a terminal for a command, is escaped."""
    for line in memory.export():
        text = json.dumps(line, ensure_ascii=False)
        yield re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"

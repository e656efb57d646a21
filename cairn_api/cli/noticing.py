"""What Cairn has noticed."""

from rich.text import Text

from cairn_api.briefing.builder import Briefing
from cairn_api.cli.common import console, plain
from cairn_api.cli.showing import grid, show_note


def show_briefing(briefing: Briefing) -> None:
    console.print(f"{briefing.date:%A} {briefing.date} ({briefing.timezone})", style="bold")
    rows = grid(1)
    for item in briefing.agenda:
        rows.add_row(Text("all day" if item.all_day else f"{item.start:%H:%M}", "cyan"), plain(item.title))
    console.print(rows)
    console.print(plain(f"\n{briefing.context_block or 'Cairn has noticed nothing about this day.'}\n"))
    if briefing.briefing:
        console.print(plain(f"Briefing by {briefing.model}", "bold"), plain(f"{briefing.briefing}\n"), sep="\n")
    show_note(briefing.note)

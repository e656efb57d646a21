"""What Cairn has noticed, who it knows, and the owner's word on both."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from cairn_api.cli.common import AsJson, User, console, counted, open_memory, plain, print_json
from cairn_api.cli.showing import date_range, day, grid, show_note
from reverie.errors import InvalidInput
from reverie.records import Notice, Page, Person

if TYPE_CHECKING:
    from cairn_api.briefing.builder import Briefing

app = typer.Typer()


@app.command()
def notices(
    notice_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="The notice to mark.")] = None,
    date: Annotated[str | None, typer.Option(help="The day; today, unless given.")] = None,
    state: Annotated[str | None, typer.Option(help="open, done or dismissed: which to list, or the new one.")] = None,
    snooze: Annotated[str | None, typer.Option(help="With an id: hide it until this day.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """List what is due, coming and open. With an id, mark that one done, dismissed, open or snoozed."""
    if snooze and notice_id is None:
        raise InvalidInput("--snooze needs the id of a notice.")
    with open_memory(user) as memory:
        if notice_id is None:
            found = memory.notices(date=date, state=state or "open")
        else:
            found = [memory.correct_notice(notice_id, state=state, snoozed_until=snooze)]
    if as_json:
        return print_json(Page(found, len(found), None) if notice_id is None else found[0])
    return show_notices(found) if found else console.print("Cairn has noticed nothing of that kind.")


@app.command()
def people(
    who: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A name or an id.")] = None,
    same_as: Annotated[str | None, typer.Option(help="Another name or id of this person; empty to undo.")] = None,
    not_in: Annotated[list[str] | None, typer.Option(help="An entry that means a namesake; may be repeated.")] = None,
    is_person: Annotated[bool | None, typer.Option("--person/--not-a-person", help="Whether this is one.")] = None,
    address: Annotated[list[str] | None, typer.Option(help="Their mail address; may be repeated.")] = None,
    muted: Annotated[bool | None, typer.Option("--mute/--unmute", help="Keep them out of briefings.")] = None,
    limit: Annotated[int, typer.Option(help="How many to list at most.")] = 100,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """List the people whom you write about, show one, or correct what Cairn makes of them."""
    is_correction = any(given is not None for given in (same_as, not_in, is_person, address, muted))
    with open_memory(user) as memory:
        if who is None:
            if is_correction:
                raise InvalidInput("Say whom to correct: give a name or an id.")
            return (print_json if as_json else _show_people)(memory.people(limit=limit))
        person = memory.correct_person(
            who, same_as=same_as, not_in=not_in, is_person=is_person, addresses=address, muted=muted
        )
    return (print_json if as_json else _show_person)(person)


def show_notices(found: Sequence[Notice]) -> None:
    rows = grid(2)
    for notice in found:
        state = f"snoozed until {notice.snoozed_until}" if notice.snoozed_until else notice.state
        why = "; ".join([notice.reason, *[state] * (state != "open"), *["private"] * notice.private]).lstrip("; ")
        words = Text.assemble(plain(notice.text), plain(f"\n{why}", "dim italic"), (f"\n{notice.id}\n", "dim"))
        rows.add_row(Text(notice.kind, "bold"), day(notice.occurred_at), words)
    console.print(rows)


def show_briefing(briefing: "Briefing") -> None:
    console.print(f"{briefing.date:%A} {briefing.date} ({briefing.timezone})", style="bold")
    rows = grid(1)
    for item in briefing.agenda:
        rows.add_row(Text("all day" if item.all_day else f"{item.start:%H:%M}", "cyan"), plain(item.title))
    console.print(rows)
    console.print(plain(f"\n{briefing.context_block or 'Cairn has noticed nothing about this day.'}\n"))
    if briefing.briefing:
        console.print(plain(f"Briefing by {briefing.model}", "bold"), plain(f"{briefing.briefing}\n"), sep="\n")
    for one in briefing.left_out:
        console.print(plain(f"Left out: {one.what}. {one.reason}", "yellow"))
    show_note(briefing.note)


def _show_people(page: Page[Person]) -> None:
    rows = grid(2)
    for person in page.items:
        rows.add_row(Text(person.id, "dim"), f"{person.count:,}", _named(person))
    console.print(rows)
    show_note(f"{len(page.items):,} of {counted(page.total, 'person', 'people')}.")


def _show_person(person: Person) -> None:
    console.print(_named(person))
    seen = f"{counted(person.count, 'entry', 'entries')}, {date_range(person.first_seen, person.last_seen)}"
    show_note("; ".join([seen, *person.addresses, *["muted"] * person.muted, person.id]))
    rows = grid(1)
    for line in person.lines:
        rows.add_row(day(line.occurred_at), plain(line.text))
    console.print(rows, "")
    show_notices(person.notices)


def _named(person: Person) -> Text:
    relation = f" ({person.relation})" if person.relation else ""
    also = f"  also {', '.join(person.other_names)}" if person.other_names else ""
    return Text.assemble(plain(person.name, "bold"), plain(relation), plain(also, "dim"))

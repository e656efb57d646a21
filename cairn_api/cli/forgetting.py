"""Erasing from the command line: a topic after its preview, a cell, an entry, or a person."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from cairn_api.cli import showing
from cairn_api.cli.common import AsJson, Since, Until, User, console, open_memory, print_json
from reverie import Memory
from reverie.errors import Conflict, InvalidInput, SharedCell
from reverie.records import Match, Receipt

app = typer.Typer()


@app.command()
def forget(
    topic: Annotated[str | None, typer.Argument(help="A person or a topic. Shows the matches, then asks.")] = None,
    since: Since = None,
    until: Until = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask; erase the certain matches only.")] = False,
    cell: Annotated[str | None, typer.Option(help="Erase the cell with this id.")] = None,
    entry: Annotated[str | None, typer.Option(help="Erase this entry; with --cell, the cell in this entry.")] = None,
    everywhere: Annotated[bool, typer.Option("--all", help="With --cell: from every entry that has it.")] = False,
    everything: Annotated[bool, typer.Option("--everything", help="Erase the whole person.")] = False,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Erase a topic, a range of dates, a cell or an entry. With --json and no --yes, a topic is only previewed."""
    if [(topic, since, until) != (None, None, None), (cell, entry) != (None, None), everything].count(True) != 1:
        raise InvalidInput("Name one thing to forget: a topic or dates, --cell or --entry, or --everything.")
    with open_memory(user) as memory:
        if everything:
            if not yes:
                typer.confirm(f"Erase all that is remembered of {memory.user}, for good?", abort=True, err=True)
            receipt: Receipt | None = memory.erase()
        elif cell is not None:
            receipt = _forget_cell(memory, cell, entry, everywhere)
        elif entry is not None:
            receipt = memory.forget_entry(entry)
        else:
            receipt = _forget_topic(memory, topic, since, until, yes=yes, as_json=as_json)
    if receipt:
        (print_json if as_json else showing.show_receipt)(receipt)


def _forget_cell(memory: Memory, cell: str, entry: str | None, everywhere: bool) -> Receipt:
    try:
        return memory.forget_cell(cell, entry_id=entry, everywhere=everywhere)
    except SharedCell as shared:
        some = ", ".join(memory.cell(cell).entry_ids[:5]) + (", …" if shared.count > 5 else "")
        raise Conflict(f"This cell stands in {shared.count} entries ({some}). Add --entry ID, or --all.") from None


def _forget_topic(
    memory: Memory, topic: str | None, since: str | None, until: str | None, *, yes: bool, as_json: bool
) -> Receipt | None:
    preview = memory.plan_forget(topic, since=since, until=until)
    certain = [match for match in preview.matches if match.certain]
    if as_json and yes:
        return memory.forget([match.ref for match in certain])
    if as_json:
        print_json(preview)
        return None
    showing.show_matches(preview.matches)
    showing.show_note(preview.note)
    chosen = certain if yes or not preview.matches else _ask(preview.matches)
    if yes and len(certain) < preview.total:
        console.print("The suggested matches stay. Run it without --yes to choose among them.")
    if not chosen:
        console.print("Nothing was erased." if preview.matches else "Nothing matches, so nothing was erased.")
        return None
    return memory.forget([match.ref for match in chosen])


def _ask(matches: Sequence[Match]) -> list[Match]:
    question = "Erase for good? y: the certain ones; all; numbers such as `y 9 12` or `1-4`; n: nothing"
    while (chosen := _chosen(typer.prompt(question, default="n"), matches)) is None:
        console.print(f"Answer y, all or n, or give numbers from 1 to {len(matches)}.")
    return chosen


def _chosen(answer: str, matches: Sequence[Match]) -> list[Match] | None:
    """The matches that an answer names, or None if it can't be read."""
    words = answer.lower().replace(",", " ").split()
    if words in (["n"], ["no"]):
        return []
    numbers: set[int] = set()
    for word in words:
        run = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if word in ("y", "yes", "a", "all"):
            numbers.update(n for n, match in enumerate(matches, 1) if match.certain or word.startswith("a"))
        elif run and 1 <= int(run[1]) <= int(run[2] or run[1]) <= len(matches):
            numbers.update(range(int(run[1]), int(run[2] or run[1]) + 1))
        else:
            return None
    return [matches[number - 1] for number in sorted(numbers)]

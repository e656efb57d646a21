"""Erasing from the command line: a topic after its preview, a cell, an entry, or a person."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from cairn_api.cli import showing
from cairn_api.cli.common import AsJson, Since, Until, User, console, counted, open_memory, print_json
from reverie.errors import Conflict, InvalidInput, SharedCell
from reverie.records import Match, Receipt

if TYPE_CHECKING:
    from reverie import Memory

app = typer.Typer()


class _Choice(NamedTuple):
    refs: dict[Match, str]
    keeps_private: bool = False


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


def _forget_cell(memory: "Memory", cell: str, entry: str | None, everywhere: bool) -> Receipt:
    try:
        return memory.forget_cell(cell, entry_id=entry, everywhere=everywhere)
    except SharedCell as shared:
        some = ", ".join(memory.cell(cell).entry_ids[:5]) + (", …" if shared.count > 5 else "")
        raise Conflict(f"This cell stands in {shared.count} entries ({some}). Add --entry ID, or --all.") from None


def _forget_topic(
    memory: "Memory", topic: str | None, since: str | None, until: str | None, *, yes: bool, as_json: bool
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
    is_asked = preview.matches and not yes
    choice = _ask(preview.matches) if is_asked else _Choice({match: match.ref for match in certain})
    if yes and len(certain) < preview.total:
        console.print("The suggested matches stay. Run it without --yes to choose among them.")
    if not choice.refs:
        console.print("Nothing was erased." if preview.matches else "Nothing matches, so nothing was erased.")
        return None
    if choice.keeps_private:
        _make_private(memory, choice.refs)
        return None
    return memory.forget(list(choice.refs.values()))


def _make_private(memory: "Memory", matches: Iterable[Match]) -> None:
    entry_ids = dict.fromkeys(match.entry_id for match in matches)
    for entry_id in entry_ids:
        memory.edit(entry_id, private=True)
    console.print(
        f"Made {counted(len(entry_ids), 'entry', 'entries')} private: kept, and from now on sent to no model."
    )


def _ask(matches: Sequence[Match]) -> _Choice:
    console.print("To keep their entries and make them private instead, start with p: `p all`, `p 1-4`.")
    if any(match.clause for match in matches):
        console.print("To erase only a clause, put c after its number: `y 3c`.")
    question = "Erase for good? y: the certain ones; all; numbers such as `y 9 12` or `1-4`; n: nothing"
    while (choice := _chosen(typer.prompt(question, default="n"), matches)) is None:
        console.print(f"Answer y, all or n, or give numbers from 1 to {len(matches)}; c only where a clause is shown.")
    return choice


def _chosen(answer: str, matches: Sequence[Match]) -> _Choice | None:
    """What an answer names, or None if it can't be read. A clause counts before its whole sentence."""
    words = answer.lower().replace(",", " ").split()
    if words in (["n"], ["no"]):
        return _Choice({})
    if keeps_private := words[:1] in (["p"], ["private"]):
        words = words[1:] or ["y"]
    whole: set[Match] = set()
    clauses: dict[Match, str] = {}
    for word in words:
        run = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9})|(c))?", word)
        if word in ("y", "yes", "a", "all"):
            whole.update(match for match in matches if match.certain or word.startswith("a"))
        elif not (run and 1 <= int(run[1]) <= int(run[2] or run[1]) <= len(matches)):
            return None
        elif not run[3]:
            whole.update(matches[int(run[1]) - 1 : int(run[2] or run[1])])
        elif ref := (match := matches[int(run[1]) - 1]).clause_ref:
            clauses[match] = ref
        else:
            return None
    return _Choice({match: match.ref for match in matches if match in whole} | clauses, keeps_private)

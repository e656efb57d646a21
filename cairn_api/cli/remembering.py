"""Writing to memory, and reading it."""

import re
import sys
from typing import Annotated

import typer

from cairn_api.cli import showing
from cairn_api.cli.common import AsJson, Now, Since, Until, User, console, counted, open_memory, print_json
from cairn_api.recalled import Recalled
from reverie import Draft
from reverie.errors import InvalidInput

app = typer.Typer()


@app.command(context_settings={"ignore_unknown_options": True})  # so that an entry can start with a dash
def add(
    text: Annotated[str, typer.Argument(help="What to remember, or - to read it from standard input.")],
    date: Annotated[str | None, typer.Option("--date", "--at", help="When it was written; now, unless given.")] = None,
    source_id: Annotated[str | None, typer.Option(help="Your own id for it; a known one updates its entry.")] = None,
    author: Annotated[str | None, typer.Option(help="Who wrote it.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="A tag; may be repeated.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Never send it to a model.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Write it even if its source id was forgotten.")] = False,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Remember an entry."""
    if re.fullmatch(r"--?[a-z-]+", text):
        raise InvalidInput("That looks like a flag, and there is no text. See `cairn add --help`.")
    words = sys.stdin.buffer.read().decode(errors="surrogateescape") if text == "-" else text
    with open_memory(user) as memory:
        written = memory.put(Draft(words, date, source_id, author, tag or None, private or None, force))
    if as_json:
        return print_json(written.entry)
    verb = "Remembered" if written.added else "Updated"
    console.print(f"{verb} entry {written.entry.id}, in {counted(len(written.entry.cells), 'cell')}.")
    return showing.show_scrub(written.scrubbed)


@app.command()
def recall(
    query: str,
    limit: Annotated[int, typer.Option(help="How many entries at most.")] = 10,
    now: Now = None,
    since: Since = None,
    until: Until = None,
    tag: Annotated[list[str] | None, typer.Option(help="Only entries with this tag; may be repeated.")] = None,
    author: Annotated[str | None, typer.Option(help="Only entries by this author; '' for those with none.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Find the entries that fit a question, best first. Needs no key."""
    with open_memory(user) as memory:
        hits = memory.recall(query, limit=limit, now=now, since=since, until=until, tags=tag, author=author)
    print_json(Recalled(hits)) if as_json else showing.show_hits(hits)


@app.command()
def overview(
    about: Annotated[str | None, typer.Argument(help="A person or a topic; all, unless given.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """What do you remember? Who and what you write about, in your own words."""
    with open_memory(user) as memory:
        found = memory.overview(about)
    (print_json if as_json else showing.show_overview)(found)


@app.command()
def cells(
    words: Annotated[str | None, typer.Argument(help="Only cells that hold these words.")] = None,
    entry: Annotated[str | None, typer.Option(help="Only the cells of the entry with this id.")] = None,
    since: Since = None,
    until: Until = None,
    limit: Annotated[int, typer.Option(help="How many cells a page.")] = 100,
    cursor: Annotated[str | None, typer.Option(help="Where the page before ended.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """List the cells: all that Cairn knows."""
    with open_memory(user) as memory:
        page = memory.cells(q=words, entry_id=entry, since=since, until=until, limit=limit, cursor=cursor)
    (print_json if as_json else showing.show_cells)(page)

"""Choosing entries by tag and author. It is done here, since SQL's case folding and JSON differ by database."""

from collections.abc import Sequence

from sqlalchemy import select

from reverie import validation
from reverie.store.ledger import Ledger, mine
from reverie.store.tables import entries
from reverie.text.folding import fold

_LABELS = select(entries.c.number, entries.c.tags, entries.c.author).where(mine(entries))


def labelled(ledger: Ledger, tags: Sequence[str] | None, author: str | None) -> frozenset[int] | None:
    """The numbers of the entries that have each of `tags` and this `author`; None if neither is asked for.

    Case and accents don't matter, nor a tag's `#`. An empty `author` asks for the entries that have none.
    """
    wanted = _folded(() if tags is None else validation.tags(tags))
    writer = None if author is None else fold(validation.author(author))
    if not wanted and writer is None:
        return None
    return frozenset(
        number
        for number, its_tags, its_author in ledger.run(_LABELS)
        if wanted <= _folded(its_tags) and writer in (None, fold(its_author or ""))
    )


def _folded(tags: Sequence[str]) -> set[str]:
    return {fold(tag).removeprefix("#") for tag in tags}

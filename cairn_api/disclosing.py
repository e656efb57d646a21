"""Handing a result to a model that called a tool: it is logged first, and made again if its entries changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from reverie import Memory
from reverie.errors import NotFound
from reverie.records import Entry
from reverie.retrying import retried

Result = TypeVar("Result")


class Shown(NamedTuple, Generic[Result]):
    """`quoted` has entry ids, each with the ids of its cells in the result. `counts` has what else is in it."""

    result: Result
    quoted: Iterable[tuple[str, Iterable[str]]]
    counts: Mapping[str, int] | None = None


def disclosed(memory: Memory, gather: Callable[[], Shown[Result]], *, model: str, action: str) -> Result:
    def attempt() -> Result:
        mark = memory.mark()
        shown = gather()
        cells: dict[str, list[str]] = defaultdict(list)
        for entry_id, cell_ids in shown.quoted:
            cells[entry_id] += cell_ids
        logged = memory.disclose(cells, since=mark, model=model, action=action, counts=shown.counts)
        if logged and shown.counts is not None:  # counts make it a send, which would else stay under way for ever
            memory.conclude(logged, answered=True)
        return shown.result

    return retried(attempt)


def shareable_entry(memory: Memory, entry_id: str) -> Entry:
    """To a model, a private entry is one that does not exist."""
    try:
        if not (entry := memory.entry(entry_id)).private:
            return entry
    except NotFound:
        pass
    raise NotFound("There is nothing with that id.")


def cells_between(entry: Entry, start: int, end: int) -> list[str]:
    return [cell.id for cell in entry.cells if cell.start < end and start < cell.end]

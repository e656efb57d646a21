"""Cells: the memory as the person can read it."""

from typing import Annotated

from fastapi import Query, Response

from cairn_api.routes.access import Cursor, Limit, Time, UserMemory, user_router
from cairn_api.routes.bodies import CellSearch
from cairn_api.routes.scrubbed import accepted, pending
from reverie.records import Cell, Page, Receipt

router = user_router("Cells")


@router.get("/cells")
def list_cells(
    memory: UserMemory,
    q: Annotated[str | None, Query(description="Words that a cell must hold, in any case.")] = None,
    entry_id: str | None = None,
    since: Time = None,
    until: Time = None,
    limit: Limit = 100,
    cursor: Cursor = None,
) -> Page[Cell]:
    """In the order in which they were claimed."""
    return memory.cells(q=q, entry_id=entry_id, since=since, until=until, limit=limit, cursor=cursor)


@router.post("/cells/search")
def search_cells(body: CellSearch, memory: UserMemory) -> Page[Cell]:
    """The list of cells, with `q` in the body, where no proxy's log and no browser keeps it."""
    return memory.cells(q=body.q, limit=body.limit, cursor=body.cursor)


@router.get("/cells/{cell_id}")
def get_cell(cell_id: str, memory: UserMemory) -> Cell:
    return memory.cell(cell_id)


@router.delete("/cells/{cell_id}", responses=pending(Receipt))
def forget_cell(
    cell_id: str,
    memory: UserMemory,
    response: Response,
    entry_id: str | None = None,
    everywhere: Annotated[bool, Query(alias="all")] = False,
    start: Annotated[int | None, Query(description="With `entry_id`: only the occurrence that starts here.")] = None,
) -> Receipt:
    """A cell that stands in several entries needs `entry_id` or `all=true`; else it is a 409 with the `count`."""
    return accepted(memory.forget_cell(cell_id, entry_id=entry_id, everywhere=everywhere, start=start), response)

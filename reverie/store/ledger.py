"""A transaction that is bound to one user."""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Executable,
    FromClause,
    Result,
    Table,
    bindparam,
    select,
)

from reverie.records import Checkpoint
from reverie.store.tables import changes, memories
from reverie.times import zone_named

IDS: BindParameter[Any] = bindparam("ids", expanding=True)
"""In a statement for `Ledger.each`: the ids of the current chunk."""

_CHUNK = 500
_USER: BindParameter[str] = bindparam("user")


def mine(table: FromClause) -> ColumnElement[bool]:
    """The filter that every statement carries. A ledger fills in its user."""
    return table.c.user_id == _USER


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{16}", value) is not None


@dataclass(slots=True)
class State:
    """A memory's own row. The defaults are those of a user who has never written."""

    generation: str = ""
    revision: int = 0
    counter: int = 0
    timezone: str = "UTC"
    embedder: str | None = None
    analysis_version: int = 0
    tombstone_keys: list[str] = field(default_factory=list)


_STATE = select(*(memories.c[name] for name in State.__dataclass_fields__)).where(mine(memories))
_SAVE_STATE = memories.update().where(mine(memories))
_CHANGED = select(changes.c.entry_id).where(mine(changes), changes.c.revision > bindparam("after"))
_DROP_CHANGES = changes.delete().where(mine(changes), changes.c.entry_id.in_(IDS))


class Ledger:
    """Runs statements for one user, and keeps the revision that caches are checked against."""

    def __init__(self, connection: Connection, user: str) -> None:
        self._connection = connection
        self._touched: set[str] = set()
        self.user = user
        self.erased = False  # set by whoever removes words, so that the store scrubs
        row = self.run(_STATE).first()
        self.state = State(*row) if row else State()

    @property
    def exists(self) -> bool:
        return bool(self.state.generation)

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.state.timezone)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.state.generation, self.state.revision)

    def run(self, statement: Executable, **values: object) -> Result[*tuple[Any, ...]]:
        return self._connection.execute(statement, {"user": self.user, **values})

    def each(self, statement: Executable, ids: Collection[object], **values: object) -> list[Any]:
        """Run a statement that uses `IDS`, in chunks that any database takes, and gather its rows."""
        rows: list[Any] = []
        for chunk in _chunks(list(ids)):
            result = self._connection.execute(statement, {"user": self.user, "ids": chunk, **values})
            if result.returns_rows:
                rows += result.all()
        return rows

    def insert(self, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self._connection.execute(table.insert(), [{"user_id": self.user, **row} for row in rows])

    def next_number(self) -> int:
        self.state.counter += 1
        return self.state.counter

    def touch(self, entry_ids: Collection[str]) -> None:
        """Note that these entries came, changed or went."""
        self._touched.update(entry_ids)

    def changed_after(self, revision: int) -> list[str]:
        return list(self.run(_CHANGED, after=revision).scalars())

    def create(self) -> None:
        self.state = State(generation=new_id(), tombstone_keys=[secrets.token_hex(16)])
        self.insert(memories, [asdict(self.state)])

    def save(self) -> None:
        if self._touched:
            self.state.revision += 1
            self.each(_DROP_CHANGES, self._touched)
            self.insert(changes, [{"entry_id": id, "revision": self.state.revision} for id in self._touched])
        self.run(_SAVE_STATE, **asdict(self.state))


def _chunks(ids: list[object]) -> Iterator[list[object]]:
    for start in range(0, len(ids), _CHUNK):
        yield ids[start : start + _CHUNK]

"""The tables, alike in SQLite and PostgreSQL. Every key of a memory is led by its user.

Times that are sorted or compared are microseconds since 1970. A change here needs a migration.
"""

from sqlalchemy import JSON, BigInteger, Index, Table
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

_NARROW = {"sqlite_with_rowid": False}


class _Row(SQLModel, registry=registry()):  # a registry of our own, since the host program may use SQLModel too
    user_id: str = Field(primary_key=True)


class MemoryRow(_Row, table=True):
    __tablename__ = "memories"

    generation: str  # random, so that nothing cached outlives an erased user who comes back
    revision: int = Field(sa_type=BigInteger)
    counter: int = Field(sa_type=BigInteger)  # numbers entries, cells and passages in order of arrival
    timezone: str
    embedder: str | None
    analysis_version: int
    tombstone_keys: list[str] = Field(sa_type=JSON)  # its own first, then those of restored exports


class EntryRow(_Row, table=True):
    __tablename__ = "entries"
    __table_args__ = (
        Index("entries_by_source", "user_id", "source_id", unique=True),
        Index("entries_by_time", "user_id", "instant", "number"),
        Index("entries_by_number", "user_id", "number"),
        Index("entries_by_stamp", "user_id", "stamp"),
    )

    id: str = Field(primary_key=True)
    number: int = Field(sa_type=BigInteger)
    version: str  # random and new at each change, so that a stale preview is noticed
    source_id: str
    stamp: str | None  # source and timestamp, for an entry that is no note, from a source without ids
    occurred_at: str
    instant: int = Field(sa_type=BigInteger)
    author: str | None
    tags: list[str] = Field(sa_type=JSON)
    private: bool
    text: str
    note: str | None  # a `StoredNote` as JSON, for an entry imported from a note


class CellRow(_Row, table=True):
    __tablename__ = "cells"
    __table_args__ = (
        Index("cells_by_id", "user_id", "id", unique=True),
        Index("cells_by_fingerprint", "user_id", "fingerprint"),
        _NARROW,
    )

    number: int = Field(primary_key=True, sa_type=BigInteger)
    id: str
    fingerprint: int = Field(sa_type=BigInteger)  # finds a template, which may be too long to index
    last_sent: int | None = Field(sa_type=BigInteger)
    template: str
    folded: str  # searched instead of the template, since SQL's own case folding differs by database


class OccurrenceRow(_Row, table=True):
    __tablename__ = "occurrences"
    __table_args__ = (Index("occurrences_by_cell", "user_id", "cell_id"), _NARROW)

    entry_id: str = Field(primary_key=True)
    start: int = Field(primary_key=True)
    end: int = Field(primary_key=True)
    cell_id: str


class PassageRow(_Row, table=True):
    __tablename__ = "passages"
    __table_args__ = (Index("passages_by_entry", "user_id", "entry_id"),)

    id: int = Field(primary_key=True, sa_type=BigInteger)
    entry_id: str
    start: int
    end: int
    analysis: bytes
    marks: bytes | None  # None after an upgrade, until the entry is read again


class VectorRow(_Row, table=True):
    """Apart from passages, so that a vector can follow its passage, and a new model's can stand beside the old."""

    __tablename__ = "vectors"

    passage_id: int = Field(primary_key=True, sa_type=BigInteger)
    model: str = Field(primary_key=True)
    vector: bytes


class CorrectionRow(_Row, table=True):
    __tablename__ = "corrections"
    __table_args__ = (_NARROW,)

    entry_id: str = Field(primary_key=True)
    start: int = Field(primary_key=True)
    end: int = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    value: str = Field(primary_key=True)


class ChangeRow(_Row, table=True):
    """The revision at which an entry last came, changed or went: what an index catches up by."""

    __tablename__ = "changes"
    __table_args__ = (Index("changes_by_revision", "user_id", "revision"), _NARROW)

    entry_id: str = Field(primary_key=True)
    revision: int = Field(sa_type=BigInteger)


class TombstoneRow(_Row, table=True):
    __tablename__ = "tombstones"
    __table_args__ = (_NARROW,)

    digest: str = Field(primary_key=True)


class EventRow(_Row, table=True):
    __tablename__ = "events"
    __table_args__ = (Index("events_by_time", "user_id", "instant", "id"),)

    id: str = Field(primary_key=True)
    instant: int = Field(sa_type=BigInteger)
    action: str
    model: str | None
    outcome: str | None  # of a send
    counts: dict[str, int] = Field(sa_type=JSON)
    entry_ids: list[str] = Field(sa_type=JSON)
    cell_ids: list[str] = Field(sa_type=JSON)


class TokenRow(_Row, table=True):
    __tablename__ = "tokens"
    __table_args__ = (Index("tokens_by_digest", "digest", unique=True),)

    id: str = Field(primary_key=True)
    digest: str
    created: int = Field(sa_type=BigInteger)
    expires: int | None = Field(sa_type=BigInteger)


metadata = _Row.metadata

memories: Table = metadata.tables["memories"]
entries: Table = metadata.tables["entries"]
cells: Table = metadata.tables["cells"]
occurrences: Table = metadata.tables["occurrences"]
passages: Table = metadata.tables["passages"]
vectors: Table = metadata.tables["vectors"]
corrections: Table = metadata.tables["corrections"]
changes: Table = metadata.tables["changes"]
tombstones: Table = metadata.tables["tombstones"]
events: Table = metadata.tables["events"]
tokens: Table = metadata.tables["tokens"]

"""Bearer tokens. Only their hashes are kept; a token is random, so a fast hash is enough."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, func, or_, select, tuple_

from reverie.errors import NotFound, StoreUnavailable
from reverie.records import Page
from reverie.store import audit, paging
from reverie.store.base import Store
from reverie.store.ledger import is_id, new_id
from reverie.store.tables import tokens
from reverie.times import from_instant, instant

SERVICE = "*"
"""The owner of a token that acts for every user. No user can have this name."""


@dataclass(frozen=True, slots=True)
class Token:
    """A token without its secret."""

    id: str
    created_at: datetime
    expires_at: datetime | None


@dataclass(frozen=True, slots=True)
class NewToken(Token):
    """A token with its secret, which is shown this once."""

    token: str


class Tokens:
    def __init__(self, store: Store) -> None:
        self._store = store

    def issue(self, owner: str, lifetime: timedelta | None = None) -> NewToken:
        now = datetime.now(UTC)
        new = NewToken(new_id(), now, now + lifetime if lifetime else None, f"cairn_{secrets.token_urlsafe(32)}")
        row = {"user_id": owner, "id": new.id, "digest": _digest(new.token), "created": instant(now)}
        with self._store.catalog(write=True) as connection:
            connection.execute(tokens.delete().where(tokens.c.user_id == owner, ~_alive()))
            connection.execute(tokens.insert(), {**row, "expires": new.expires_at and instant(new.expires_at)})
        return new

    def owner(self, secret: str) -> str | None:
        with self._store.catalog() as connection:
            found: str | None = connection.scalar(
                select(tokens.c.user_id).where(tokens.c.digest == _digest(secret), _alive())
            )
        return found

    def page(self, owner: str, limit: int, cursor: str | None = None) -> Page[Token]:
        """Oldest first."""
        filters = [tokens.c.user_id == owner, _alive()]
        with self._store.catalog() as connection:
            total = connection.execute(select(func.count()).where(*filters)).scalar_one()
            if cursor is not None:
                filters.append(tuple_(tokens.c.created, tokens.c.id) > paging.time_and_id(cursor))
            oldest = select(tokens).where(*filters).order_by(tokens.c.created, tokens.c.id).limit(limit + 1)
            rows = connection.execute(oldest).all()
        found, next_cursor = paging.split(rows, limit, lambda row: paging.cursor_at(row.created, row.id))
        return Page([_token(row) for row in found], total, next_cursor)

    def revoke(self, owner: str, token_id: str | None = None) -> int:
        """Revoke one token, or all of this owner's. Gives how many went. A user's log tells when all did."""
        revoked = 0
        if token_id is None or is_id(token_id):
            which = [] if token_id is None else [tokens.c.id == token_id]
            with self._store.catalog(write=True) as connection:
                revoked = connection.execute(tokens.delete().where(tokens.c.user_id == owner, *which)).rowcount
        if token_id is not None and not revoked:
            raise NotFound("There is no token with that id.")
        if token_id is None and revoked and owner != SERVICE:
            # The tokens are gone, and the caller must hear so even if there is no log to write to.
            with suppress(NotFound, StoreUnavailable), self._store.writing(owner) as ledger:
                audit.log(ledger, "sign_out", {"tokens": revoked})
        return revoked


def _alive() -> ColumnElement[bool]:
    return or_(tokens.c.expires.is_(None), tokens.c.expires > instant(datetime.now(UTC)))


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _token(row: Any) -> Token:
    return Token(row.id, from_instant(row.created), None if row.expires is None else from_instant(row.expires))

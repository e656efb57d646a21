"""Every user of the store, for the service token alone."""

from bisect import bisect_right
from dataclasses import dataclass

from fastapi import Request

from cairn_api.routes.access import Cursor, Limit, reverie_of, user_router
from reverie.records import Page

router = user_router("Users", prefix="/v1/users")


@dataclass(frozen=True, slots=True)
class User:
    id: str


@router.get("")
def list_users(request: Request, limit: Limit = 100, cursor: Cursor = None) -> Page[User]:
    """In the order of their ids. A user's own token gets a 403."""
    users = sorted(reverie_of(request).users())
    rest = users[bisect_right(users, cursor or "") :]
    return Page([User(id) for id in rest[:limit]], len(users), rest[limit - 1] if len(rest) > limit else None)

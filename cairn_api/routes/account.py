"""The audit log, settings and tokens."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request

from cairn_api.routes.access import Cursor, Limit, UserMemory, reverie_of, user_router
from cairn_api.routes.bodies import SettingsChange
from reverie.admin import Admin, NewToken, Token, Tokens
from reverie.records import Event, Page, Settings

router = user_router("Account")


@dataclass(frozen=True, slots=True)
class Revoked:
    revoked: int


async def _tokens(request: Request) -> Tokens:
    return Admin(reverie_of(request)).tokens


StoreTokens = Annotated[Tokens, Depends(_tokens)]


@router.get("/audit")
def list_audit(
    memory: UserMemory,
    disclosures: Annotated[bool, Query(description="Only what went to a model.")] = False,
    limit: Limit = 100,
    cursor: Cursor = None,
) -> Page[Event]:
    """What happened, newest first: ids, counts and times, never words."""
    return memory.audit(disclosures=disclosures, limit=limit, cursor=cursor)


@router.get("/settings")
def get_settings(memory: UserMemory) -> Settings:
    return memory.settings()


@router.patch("/settings")
def change_settings(body: SettingsChange, memory: UserMemory) -> Settings:
    """A new zone moves no entry."""
    return memory.settings() if body.timezone is None else memory.set_timezone(body.timezone)


@router.post("/tokens", status_code=201)
def issue_token(memory: UserMemory, tokens: StoreTokens) -> NewToken:
    """A token for this user alone. It is shown this once."""
    return tokens.issue(memory.user)


@router.get("/tokens")
def list_tokens(memory: UserMemory, tokens: StoreTokens, limit: Limit = 100, cursor: Cursor = None) -> Page[Token]:
    return tokens.page(memory.user, limit, cursor)


@router.delete("/tokens")
def revoke_all_tokens(memory: UserMemory, tokens: StoreTokens) -> Revoked:
    return Revoked(tokens.revoke(memory.user))


@router.delete("/tokens/{token_id}")
def revoke_token(token_id: str, memory: UserMemory, tokens: StoreTokens) -> Revoked:
    return Revoked(tokens.revoke(memory.user, token_id))

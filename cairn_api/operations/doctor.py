"""What `cairn doctor` checks. It repairs only what can be derived again, and sends nothing anywhere."""

import stat
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cairn_api import llm, settings
from cairn_api.llm.keys import key_source
from reverie import Reverie, ReverieError
from reverie.admin import SERVICE, Admin, Repairs
from reverie.errors import InvalidInput, ModelUnavailable

Status = Literal["ok", "note", "repaired", "fault"]

_REPAIRS = ("entries whose cells or passages were wrong", "rows that belonged to no entry", "vectors of the wrong size")


@dataclass(frozen=True, slots=True)
class Check:
    check: Literal["store", "embedder", "key", "memory"]
    status: Status
    detail: str
    user: str | None = None


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """`healthy` unless a fault remains."""

    healthy: bool
    findings: list[Check]


def diagnose(user: str | None) -> Diagnosis:
    """Of the whole store, or of one user in it."""
    try:
        with settings.open_reverie() as reverie:
            findings = [_store(reverie), _embedder(reverie), _key(), *_memories(reverie, user)]
    except ReverieError as error:
        findings = [Check("store", "fault", str(error)), _key()]
    return Diagnosis(all(finding.status != "fault" for finding in findings), findings)


def _store(reverie: Reverie) -> Check:
    admin = Admin(reverie)
    admin.tokens.page(SERVICE, 1)
    if (root := admin.folder) is None:
        return Check("store", "ok", "PostgreSQL answers, and its format is current.")
    if root.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        return Check("store", "note", f"Other accounts can look into {root}. `chmod 700` keeps them out.")
    return Check("store", "ok", f"{root} opens, and its format is current.")


def _embedder(reverie: Reverie) -> Check:
    try:
        [vector] = reverie.embedder.embed(["sample"])
    except ModelUnavailable as error:
        return Check("embedder", "fault", str(error))
    return Check("embedder", "ok", f"{reverie.embedder.name} loads, and gives vectors of {len(vector)} numbers.")


def _key() -> Check:
    own_endpoint, source = settings.setting("CAIRN_LLM_BASE_URL"), key_source()
    try:
        model = llm.connect().model
    except llm.NoModel as error:
        if own_endpoint or source or settings.setting("CAIRN_LLM_PROTOCOL") not in (None, "anthropic-messages"):
            return Check("key", "fault", str(error))
        return Check("key", "note", "There is none, so briefings come without prose. `cairn key set` adds Claude's.")
    where = "at CAIRN_LLM_BASE_URL" if own_endpoint else f"with the key from {source}"
    return Check("key", "ok", f"{model} is set up {where}. Nothing was sent to try it.")


def _memories(reverie: Reverie, only: str | None) -> Iterator[Check]:
    users = reverie.users()
    if only is not None and only not in users:
        yield Check("memory", "note", "This user has no memory yet.", only)
        return
    sound = 0
    for user in users if only is None else [only]:
        findings = list(_memory(reverie, user))
        sound += not findings
        yield from findings
    yield Check("memory", "ok", f"Cells, passages and vectors agree with the entries. Users checked clean: {sound:,}.")


def _memory(reverie: Reverie, user: str) -> Iterator[Check]:
    try:
        admin = Admin(reverie)
        if any(repairs := admin.repair(user)):
            yield Check("memory", "repaired", _described(repairs), user)
        if not admin.scrub(user):
            yield Check("memory", "fault", "A scrub is held up, by a reader of the file or by a full disk.", user)
        admin.check_embedder(user)
    except InvalidInput:
        yield Check("memory", "fault", "The store holds a name or a setting that Cairn did not write.", user)
    except ReverieError as error:
        yield Check("memory", "fault", str(error), user)
    except Exception as error:  # a damaged row can break anything that reads it, and the next user must still be seen
        yield Check("memory", "fault", f"A row can't be read ({type(error).__name__}). Restore from a backup.", user)


def _described(repairs: Repairs) -> str:
    return "Mended " + "; ".join(f"{what}: {n:,}" for what, n in zip(_REPAIRS, repairs, strict=True) if n) + "."

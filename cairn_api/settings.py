"""Settings from the environment. docs/configuration.md lists them."""

import os

from platformdirs import user_data_dir

from reverie import Reverie, validation
from reverie.errors import InvalidInput
from reverie.library import DEFAULT_CACHE_BYTES


def setting(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def whole_number(name: str, default: int) -> int:
    value = setting(name) or str(default)
    if not (value.isascii() and value.isdigit() and int(value) > 0):
        raise InvalidInput(f"{name} must be a whole number above 0.")
    return int(value)


def user_named(given: str | None) -> str:
    return validation.user_id((setting("CAIRN_USER") or "me") if given is None else given)


def open_reverie(store: str | None = None) -> Reverie:
    return Reverie.open(
        store or setting("CAIRN_STORE") or user_data_dir("cairn", appauthor=False),
        embedder=setting("CAIRN_EMBEDDER"),
        cache_bytes=whole_number("CAIRN_CACHE_MB", DEFAULT_CACHE_BYTES >> 20) << 20,
    )

"""Settings from the environment. docs/commands.md lists them."""

import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from platformdirs import user_data_dir

from reverie import validation
from reverie.errors import InvalidInput

if TYPE_CHECKING:
    from reverie import Reverie


def setting(name: str, env: Mapping[str, str] = os.environ) -> str | None:
    return env.get(name, "").strip() or None


def listed(name: str) -> list[str]:
    """A setting with commas or line breaks between its values. Paths hold spaces, and addresses colons."""
    return [value.strip() for value in re.split(r"[,\n]", setting(name) or "") if value.strip()]


def whole_number(name: str, default: int, env: Mapping[str, str] = os.environ) -> int:
    value = setting(name, env) or str(default)
    if not (value.isascii() and value.isdigit() and int(value) > 0):
        raise InvalidInput(f"{name} must be a whole number above 0.")
    return int(value)


def local_user() -> str:
    """The person whose machine this is, to whom the calendars and mail in the settings belong."""
    return setting("CAIRN_USER") or "me"


def user_named(given: str | None) -> str:
    return validation.user_id(local_user() if given is None else given)


def open_reverie(store: str | None = None) -> "Reverie":
    from reverie.library import DEFAULT_CACHE_BYTES, Reverie  # the client reaches this module, and does without NumPy

    return Reverie.open(
        store or setting("CAIRN_STORE") or user_data_dir("cairn", appauthor=False),
        embedder=setting("CAIRN_EMBEDDER"),
        cache_bytes=whole_number("CAIRN_CACHE_MB", DEFAULT_CACHE_BYTES >> 20) << 20,
    )

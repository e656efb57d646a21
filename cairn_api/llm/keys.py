"""Claude's key: in the environment, or else in the system keyring."""

import os
from collections.abc import Mapping

from reverie.errors import InvalidInput, Unavailable

VARIABLE = "ANTHROPIC_API_KEY"
KEYRING = "the system keyring"
_SERVICE, _ACCOUNT = "cairn", "anthropic-api-key"


def store_key(key: str) -> None:
    """Put the key in the system keyring. Raises `InvalidInput`, or `Unavailable` where there is no keyring."""
    import keyring

    key = key.strip()
    if not is_well_formed(key):
        raise InvalidInput("That is not a key: a key is one word of ASCII letters, digits and marks.")
    try:
        keyring.set_password(_SERVICE, _ACCOUNT, key)
    except Exception as error:  # each backend lets its own errors through
        raise Unavailable(
            f"The key was not stored: this machine has no system keyring, or it is locked ({type(error).__name__}). "
            f"Set {VARIABLE} in the environment instead."
        ) from None
    if _stored_key() != key:  # the null backend takes anything and keeps nothing
        raise Unavailable(
            f"The key was not stored: the system keyring is switched off. Set {VARIABLE} in the environment instead."
        )


def clear_key() -> bool:
    """Take the key out of the system keyring, and say whether there was one."""
    import keyring

    if _stored_key() is None:
        return False
    try:
        keyring.delete_password(_SERVICE, _ACCOUNT)
    except Exception as error:
        raise Unavailable(f"The system keyring did not let go of the key ({type(error).__name__}).") from None
    return True


def key_source(env: Mapping[str, str] = os.environ) -> str | None:
    """Where the key in use comes from, in words for the person; None without a key."""
    if env.get(VARIABLE, "").strip():
        return VARIABLE
    return KEYRING if _stored_key() else None


def read_key(env: Mapping[str, str] = os.environ) -> str | None:
    return env.get(VARIABLE, "").strip() or _stored_key()


def is_well_formed(key: str) -> bool:
    """Whether it can stand in a header. An HTTP library would refuse any other with an error that quotes it."""
    return bool(key) and key.isascii() and key.isprintable() and " " not in key


def _stored_key() -> str | None:
    import keyring

    try:
        return keyring.get_password(_SERVICE, _ACCOUNT) or None
    except Exception:  # a headless machine has no keyring, and so no key
        return None

"""Reverie: one person's memory, kept as cells that the person can read and erase.

These names, `reverie.errors` and `reverie.records` are the public surface. Other modules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reverie.errors import ReverieError
    from reverie.library import Reverie
    from reverie.memory import Memory
    from reverie.records import Draft
    from reverie.text import Substrate
else:
    _HOMES = {
        "Draft": "records",
        "Memory": "memory",
        "Reverie": "library",
        "ReverieError": "errors",
        "Substrate": "text",
    }

    def __getattr__(name: str) -> object:
        """A name is imported at its first use, so that the records and errors can be had without NumPy and FAISS."""
        if name in ("errors", "records"):
            return import_module(f"reverie.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'reverie' has no attribute {name!r}")
        return getattr(import_module(f"reverie.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})


__all__ = ["Draft", "Memory", "Reverie", "ReverieError", "Substrate"]

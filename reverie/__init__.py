"""Reverie: one person's memory, kept as cells that the person can read and erase.

These names, `reverie.errors` and `reverie.records` are the public surface. Other modules may change.
"""

from reverie.errors import ReverieError
from reverie.library import Reverie
from reverie.memory import Memory
from reverie.records import Draft
from reverie.text import Substrate

__all__ = ["Draft", "Memory", "Reverie", "ReverieError", "Substrate"]

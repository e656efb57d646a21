"""What the marks of all entries add up to: people, threads and series. A cache, caught up by revision."""

from reverie.life.entries import ReadEntry
from reverie.life.journal import Journal, Mention
from reverie.life.life import Life

__all__ = ["Journal", "Life", "Mention", "ReadEntry"]

"""What the language rules are given: entries, and a way to compare meanings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reverie.substrate import Span


@dataclass(frozen=True, slots=True)
class Note:
    """An entry without its cells. Notes are passed oldest first."""

    id: str
    text: str
    occurred_at: datetime
    author: str | None = None
    tags: tuple[str, ...] = ()
    private: bool = False
    source_id: str = ""


class Meaning(Protocol):
    """The memory's sense of what is near in meaning."""

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        """The entry id and span of the passages that fit `text` best, best first."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text."""

"""What a recall or a question finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Protocol, runtime_checkable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Hit:
    """The passage of one entry that fits a query best. `why` names the signals behind it.

    `near_spellings` are its words that were taken for a word of the query which the memory lacks.
    """

    entry_id: str
    source_id: str
    text: str
    occurred_at: datetime
    author: str | None
    cell_ids: tuple[str, ...]
    score: float
    confident: bool
    private: bool
    why: tuple[str, ...]
    near_spellings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tally:
    """How many times something happened, and the entries that were counted, oldest first.

    Unless it is `complete`, more entries have the question's words than were weighed, so the count is a lower bound.
    """

    count: int
    entry_ids: tuple[str, ...]
    complete: bool = True


@dataclass(frozen=True, slots=True)
class Findings:
    """What memory has for a question. The first confident hit is the answer, and `history` is what that replaced."""

    hits: list[Hit]
    history: list[Hit] = field(default_factory=list)
    tally: Tally | None = None


@runtime_checkable
class Embedder(Protocol):
    """What turns text into vectors. `Reverie.open` takes one, or a model's name."""

    @property
    def name(self) -> str:
        """What is stored with the vectors, so that those of two models are never mixed."""

    @property
    def loaded(self) -> bool: ...

    def load(self) -> None:
        """Make the model ready, downloading it the first time. Raises `ModelUnavailable`."""

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One unit vector for each text, from the whole of it."""

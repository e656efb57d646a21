"""The one loop for work that must not outlive a change to the words that it read."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from reverie.errors import Stale

Result = TypeVar("Result")

_ATTEMPTS = 3


def retried(work: Callable[[], Result]) -> Result:
    """Do `work` afresh each time that it raises `Stale`, a few times at most."""
    for _ in range(_ATTEMPTS):
        with suppress(Stale):
            return work()
    raise Stale("The memory kept changing while it was read. Try again.")

"""Working something out once for each object, without holding up other objects."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Like `cached_property`, which in Python 3.11 has one lock for all instances: one user would wait for another.

    Two threads may both do the work, so either result must serve.
    """

    def __init__(self, work: Callable[[Any], Value]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, owner: Any, kind: type | None = None) -> Value:
        value = self._work(owner)
        object.__setattr__(owner, self._name, value)  # also where the owner is frozen
        return value


class once(lazy[Value]):
    """For long work: a second thread waits for the first, on the owner's `lock`."""

    def __get__(self, owner: Any, kind: type | None = None) -> Value:
        with owner.lock:
            known = vars(owner)
            value: Value = known[self._name] if self._name in known else super().__get__(owner)
            return value

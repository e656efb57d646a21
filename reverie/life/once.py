"""Working something out once for each object, without holding up other objects."""

from collections.abc import Callable
from threading import RLock
from typing import Generic, Protocol, TypeVar


class Locking(Protocol):
    lock: RLock


Owner = TypeVar("Owner", bound=Locking)
Value = TypeVar("Value")


class once(Generic[Owner, Value]):
    """Like `cached_property`, which in Python 3.11 has one lock for all instances: one user would wait for another."""

    def __init__(self, work: Callable[[Owner], Value]) -> None:
        self._work = work

    def __get__(self, owner: Owner, kind: type | None = None) -> Value:
        with owner.lock:
            known, name = vars(owner), self._work.__name__
            value: Value = known[name] if name in known else known.setdefault(name, self._work(owner))
            return value

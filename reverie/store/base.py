"""What both stores do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from reverie.errors import NotFound, StoreUnavailable
from reverie.store.ledger import Ledger

PATIENCE = 30
"""Seconds that a write waits for the writes before it."""

BUSY = "The store is busy with other writes to this memory. Try again."


class Store(ABC):
    """Hands out transactions on one user's rows, and makes erasures final."""

    reached: tuple[str, ...]
    not_reached: tuple[str, ...]

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._turns_lock = Lock()

    @contextmanager
    def reading(self, user: str) -> Iterator[Ledger]:
        """One snapshot of a memory. A user who has never written reads as empty."""
        with self._read(user) as connection:
            yield Ledger(connection, user)

    @contextmanager
    def writing(self, user: str, *, create: bool = False) -> Iterator[Ledger]:
        """The only write to this memory, in any process, until it commits or fails whole."""
        with self._turn(user), self._write(user, create=create) as connection:
            ledger = Ledger(connection, user)
            if not ledger.exists:
                if not create:
                    raise NotFound("This memory is empty.")
                ledger.create()
            yield ledger
            ledger.save()
            if ledger.erased:
                self._owe_scrub(user)

    @abstractmethod
    def catalog(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        """A transaction where the tokens are kept."""

    @abstractmethod
    def users(self) -> list[str]: ...

    @abstractmethod
    def fingerprints(self, users: Collection[str]) -> dict[str, Hashable]:
        """For those of `users` who exist, a value that is cheap to get and differs after an erasure."""

    @abstractmethod
    def verify(self, user: str) -> None:
        """Read all that holds this user's rows. Raises `StoreUnavailable`, saying where, if it is damaged."""

    @abstractmethod
    def tidy(self) -> None:
        """Finish what was held up, and what other processes left behind. Called about once a second."""

    @abstractmethod
    def scrub(self, user: str) -> bool:
        """Clear erased words from the store's files. False if that was held up; it is then retried until done."""

    @abstractmethod
    def erase(self, user: str) -> None:
        """Remove all of a user, tokens included."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _read(self, user: str) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _write(self, user: str, *, create: bool) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _owe_scrub(self, user: str) -> None:
        """Called just before an erasure commits, so that a kill right after it can't lose the scrub."""

    @contextmanager
    def _turn(self, user: str) -> Iterator[None]:
        """Queue this process's writers here, where they hold no connection and need not poll."""
        with self._turns_lock:
            turn = self._turns.setdefault(user, Lock())
        if not turn.acquire(timeout=PATIENCE):
            raise StoreUnavailable(BUSY)
        try:
            yield
        finally:
            turn.release()

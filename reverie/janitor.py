"""The chores of an open store that no request asks for."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread
from weakref import WeakMethod

from reverie.errors import StoreUnavailable

_PAUSE = 1.0
_REST = 50  # times the work of a round, so that a large cache costs an idle process about 2% of a core


class Janitor:
    """Calls its chores, which are bound methods, about once a second."""

    def __init__(self, *chores: Callable[[], None]) -> None:
        self._chores = [WeakMethod(chore) for chore in chores]  # so that a store that nobody closed can still go
        self._stopped = Event()
        self._thread = Thread(target=self._work, name="reverie-janitor", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _work(self) -> None:
        pause = _PAUSE
        while not self._stopped.wait(pause):
            began = time.thread_time()
            if not all(map(_done, self._chores)):
                return
            pause = min(max(_PAUSE, _REST * (time.thread_time() - began)), 10 * _PAUSE)


def _done(reference: Callable[[], Callable[[], None] | None]) -> bool:
    """False once the chore's owner is gone."""
    if (chore := reference()) is None:
        return False
    try:
        chore()
    except StoreUnavailable:
        pass  # requests report that, and the next round tries again
    except Exception as error:
        logging.getLogger("reverie").error("A chore failed with %s.", type(error).__name__)
    return True

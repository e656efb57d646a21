"""Loading the embedder in the background, so that health, listing, export and deletion answer meanwhile, or without."""

import time
from threading import Event, Thread

from cairn_api.operations.logs import log
from reverie.errors import ModelUnavailable
from reverie.recall.embedders import Embedder

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0


class Loader:
    """Tries until it works. `trouble` says why the model is not there yet."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._stopped = Event()
        self.trouble = "The embedding model is still loading."

    def __enter__(self) -> None:
        self._stopped.clear()
        self._thread = Thread(target=self._load, name="cairn-model", daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join(5)  # Python's exit can crash a thread that is inside the runtime; a download is left behind

    def _load(self) -> None:
        began, pause = time.monotonic(), FIRST_PAUSE
        while True:
            try:
                self._embedder.load()
            except ModelUnavailable as error:
                if str(error) != self.trouble:
                    log.error("model unavailable", extra={"fields": {"cause": str(error)}})
                self.trouble = str(error)
            else:
                log.info("model loaded", extra={"fields": {"ms": round((time.monotonic() - began) * 1000)}})
                return
            if self._stopped.wait(pause):
                return
            pause = min(2 * pause, LONGEST_PAUSE)

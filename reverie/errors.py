"""What can go wrong. A message names the cause and the remedy, and never quotes what the person wrote."""


class ReverieError(Exception):
    """The base of every error that Reverie raises on purpose."""


class InvalidInput(ReverieError, ValueError):
    """The request can't be understood. Nothing changed."""


class TooLarge(InvalidInput):
    """The request is over a stated limit."""


class NotFound(ReverieError, LookupError):
    """This memory has nothing with that id."""


class Denied(ReverieError):
    """The service does not take this token, or not for this user. Only `cairn_api.client` raises it."""


class Conflict(ReverieError):
    """The request is sound, but does not fit what the memory holds now."""


class Forgotten(Conflict):
    """The source id has a tombstone."""


class SharedCell(Conflict):
    """The cell stands in several entries, and the request did not say which to cut."""

    def __init__(self, count: int) -> None:
        super().__init__(f"This cell stands in {count} entries. Name one with entry_id, or erase it from all.")
        self.count = count


class Stale(Conflict):
    """An entry changed after the caller read it."""


class EmbedderMismatch(Conflict):
    """The memory's vectors come from another model than the one in use."""


class Unavailable(ReverieError):
    """Something that Reverie stands on is not working. Nothing changed."""


class ModelUnavailable(Unavailable):
    """The embedding model can't be loaded."""


class StoreUnavailable(Unavailable):
    """The store can't be read or written: it is full, busy, damaged, out of reach or from a newer version."""

"""How much an import takes. Each limit lies well above real exports; photos and recordings count towards none."""

from reverie.errors import TooLarge

MB = 1 << 20

MAX_JSON_BYTES = 4096 * MB  # read piece by piece
MAX_JSON_RECORD = 256 * MB  # in characters
MAX_TEXT_BYTES = 256 * MB  # text and CSV are read whole
MAX_UNPACKED_BYTES = 8192 * MB
MAX_HELD_BYTES = 512 * MB  # an inner zip, or the text in a tar, is held in memory: nothing is unpacked to disk
MAX_ZIP_DEPTH = 3
MAX_FILES = 500_000
MAX_FOLDER_DEPTH = 64
MAX_RECORDS = 1_000_000  # an import holds them all until it writes
MAX_JSON_VALUES = 4_000_000  # objects and lists in one record, which is parsed whole
MAX_LINES = 10_000_000
SMALL_LINES = 100_000
# Writing shrinks to about a tenth. Small files may do better, and do no harm.
MAX_COMPRESSION = 200
SMALL_BYTES = 32 * MB


def unpacked_limit(zip_bytes: int) -> int:
    return min(max(SMALL_BYTES, zip_bytes * MAX_COMPRESSION), MAX_UNPACKED_BYTES)


class Budget:
    """The lines and records that one file, with all that is packed in it, may hold.

    Each costs far more memory than its bytes do, and no real one packs into less than two bytes.
    """

    def __init__(self, file_bytes: int) -> None:
        self._left = self.most = min(max(SMALL_LINES, file_bytes // 2), MAX_LINES)

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise TooLarge(f"It has over {self.most:,} lines or records, too many for its size. Unpack or split it.")


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise TooLarge(f"There are over {MAX_RECORDS:,} records. Import them in parts.")


def check_size(size: int, limit: int, what: str, remedy: str = "Split it.") -> None:
    if size > limit:
        raise TooLarge(f"{what} is over the limit of {limit // MB:,} MB. {remedy}")

"""How much an import takes. Each limit lies well above real exports; photos and recordings count towards none."""

from reverie.errors import TooLarge

MB = 1 << 20

MAX_JSON_BYTES = 4096 * MB  # read piece by piece
MAX_JSON_RECORD = 256 * MB  # in characters
MAX_TEXT_BYTES = 256 * MB  # text and CSV are read whole
MAX_UNPACKED_BYTES = 8192 * MB
MAX_INNER_ZIP_BYTES = 512 * MB  # held in memory, since nothing is unpacked to disk
MAX_ZIP_DEPTH = 3
MAX_FILES = 500_000
# Writing shrinks to about a tenth. Small files may do better, and do no harm.
MAX_COMPRESSION = 200
SMALL_BYTES = 32 * MB


def unpacked_limit(zip_bytes: int) -> int:
    return min(max(SMALL_BYTES, zip_bytes * MAX_COMPRESSION), MAX_UNPACKED_BYTES)


def check_size(size: int, limit: int, what: str, remedy: str = "Split it.") -> None:
    if size > limit:
        raise TooLarge(f"{what} is over the limit of {limit // MB:,} MB. {remedy}")

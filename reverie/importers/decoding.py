"""Bytes to text, however the file was saved."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman", "koi8_r"]
_LEGACY += ["cp932", "gb18030", "cp950", "cp949", "euc_jp"]
# Western text has no symbol or stray capital inside a word, and no long run of accents. Other code pages, misread, do.
_NOT_WESTERN = re.compile(r"[a-z][¡-¬¯-³µ¶¸-º¼-¿À-ÞŒŠŽŸˆ˜†‡‰ƒ][a-z]|[^\x00-\x7f\s]{5}|[\x81\x8d\x8f\x90\x9d]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that the file's encoding lacks as Windows does: an older editor has added to the file."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in stray), error.end


codecs.register_error("reverie.windows", _as_windows_1252)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text in `data`, with `\\n` for every line end. A `declared` encoding counts if the bytes bear it out."""
    return _characters(data, declared).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """The encoding of a file, from all of it or from its start."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(data[:4096]) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(data)
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return "utf-8" if broken <= sound else _legacy_encoding(data)


def _characters(data: bytes, declared: str | None) -> str:
    # Mail often says Latin-1 and holds Windows' quotation marks or UTF-8, and every byte is valid Latin-1.
    if declared and declared.lower() not in ("iso-8859-1", "latin1", "latin-1"):
        try:
            return data.decode(declared)
        except (LookupError, ValueError):
            pass
    encoding = encoding_of(data)
    return data.decode(encoding, errors_for(encoding))


def errors_for(encoding: str) -> str:
    """What to do about a stray byte in a file of this encoding."""
    return "replace" if encoding.startswith(("utf-16", "utf-32")) else "reverie.windows"


def _legacy_encoding(data: bytes) -> str:
    """Windows-1252 unless that reads badly: on a few accents, a statistical guess is worse than none."""
    sample = b"\n".join(line for line in data[: 1 << 22].splitlines() if not line.isascii())[: 1 << 16]
    western = sample.decode("cp1252", "reverie.windows")
    accents = len(western) - len(western.encode("ascii", "ignore"))
    if len(_NOT_WESTERN.findall(western)) * 25 <= accents:
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=_LEGACY).best()
    return guess.encoding if guess else "cp1252"

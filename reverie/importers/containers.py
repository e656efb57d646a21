"""The files in a folder, a zip or a tar. An archive is read in place or in memory: nothing of it reaches the disk."""

import gzip
import io
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import limits
from reverie.text.dates.stamps import since_epoch

TABLES = {".csv", ".tsv"}
JSON = {".json", ".jsonl", ".ndjson"}
MARKDOWN = {".md", ".markdown"}
_ARCHIVES = {".zip", ".tgz", ".tar", ".bear2bk", ".bearnote", ".textpack"}
_READABLE = {".txt", ".text", ".journal", ".jrnl", ".enex", *_ARCHIVES, *MARKDOWN, *TABLES, *JSON}
# Writing that we can't read is reported file by file. Photos, recordings and the like are only counted.
OTHER_WRITING = {".doc", ".docx", ".odt", ".rtf", ".pages", ".org", ".xls", ".xlsx", ".ods", ".daylio"}
APP_DATA = {".xml", ".plist", ".opml", ".yaml", ".yml", ".db", ".sqlite", ".sqlite3"}
_APP_FILES = re.compile(r"(^|/)(\.[^/.]|__MACOSX/|node_modules/|logseq/(bak|version-files)/)|\.excalidraw\.md$")
UNPACK = "Unpack it, and import the folder."
HEAD_BYTES = 1 << 20
UNREADABLE = (InvalidInput, OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)


@dataclass(frozen=True, slots=True)
class File:
    """A file wherever it lies. `path` is its place in a report, and `inside` its path in its folder or archive.

    `companions` are the files that an app wrote with it, and without which it can't be read rightly. `copies`
    repeat its records as text files.
    """

    path: str
    size: int
    modified: datetime | None
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    inside: str = ""
    is_packed: bool = False
    companions: tuple["File", ...] = ()
    copies: tuple["File", ...] = ()

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def head(self, size: int = HEAD_BYTES) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def is_worth_reading(name: str) -> bool:
    path = PurePosixPath(name.lower())
    is_bare_date = re.fullmatch(r"[\d._-]{8,10}", path.name)
    return bool(path.suffix in _READABLE or path.suffix in OTHER_WRITING or is_bare_date or name.endswith(".tar.gz"))


def is_archive(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")) or head[257:263] in (b"ustar\0", b"ustar ")


def shown(path: str | Path) -> str:
    """A path as text that can be printed, whatever the locale made of its bytes."""
    return os.fsencode(Path(path).as_posix()).decode(errors="replace")


def on_disk(path: Path, inside: str = "") -> File:
    status = path.stat()
    modified = datetime.fromtimestamp(int(status.st_mtime), UTC)
    return File(shown(path), status.st_size, modified, lambda: path.open("rb"), inside)


def borrowed(stream: IO[bytes], name: str, modified: datetime | None = None) -> File:
    """An open file, which stays open."""

    def rewound() -> AbstractContextManager[IO[bytes]]:
        stream.seek(0)
        return nullcontext(stream)

    return File(name, stream.seek(0, os.SEEK_END), modified, rewound)


def in_folder(folder: Path, on_error: Callable[[OSError], None]) -> list[File]:
    paths: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if not _APP_FILES.search(f"{name}/")]
        paths |= {shown(Path(parent, name).relative_to(folder)): Path(parent, name) for name in names}
        _check_count(len(paths))
    return [on_disk(paths[name], name) for name in sorted(paths) if _is_visible(name) and paths[name].is_file()]


def in_archive(stream: IO[bytes], file: File) -> list[File]:
    is_zip = stream.read(2) == b"PK" and not file.name.endswith(".tar")
    stream.seek(0)
    files = _in_zip(stream, file.path) if is_zip else _in_tar(stream, file)
    if any(each.inside.count("/") > limits.MAX_FOLDER_DEPTH for each in files):
        raise TooLarge(f"Its folders are nested over {limits.MAX_FOLDER_DEPTH} deep.")
    return sorted((each for each in files if _is_visible(each.inside)), key=lambda each: each.inside)


def _in_zip(stream: IO[bytes], path: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidInput("The zip is damaged or cut short. Export or download it again.") from None
    _check_count(len(archive.filelist))
    members = {_name(member): member for member in archive.filelist if not member.is_dir()}
    if "[Content_Types].xml" in members or "META-INF/manifest.xml" in members:
        raise InvalidInput("Office documents can't be imported. Save it as CSV or as plain text.")
    if any(member.flag_bits & 1 for member in members.values()):
        raise InvalidInput(f"The zip has a password. {UNPACK}")
    return [
        File(f"{path}/{name}", each.file_size, _modified(each), partial(_open, archive, each), name, is_packed=True)
        for name, each in members.items()
    ]


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python bounds what these two unpack to the stated size, and not what the other methods do.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInput("It is packed with an unusual method. Unpack the zip, and import the folder.")
    try:
        stream = archive.open(member)
    except (ValueError, OSError):  # an offset or a name that damage has made impossible
        raise zipfile.BadZipFile from None
    if PurePosixPath(member.filename.lower()).suffix not in _ARCHIVES:
        return stream
    with stream:
        limits.check_size(member.file_size, limits.MAX_HELD_BYTES, "A zip inside a zip", "Unpack the outer one.")
        return io.BytesIO(stream.read())


def _in_tar(stream: IO[bytes], file: File) -> list[File]:
    """A packed tar can be read only from start to end, so the files that may be needed are held in memory."""
    is_packed = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    files: list[File] = []
    try:
        plain = _Unpacking(stream, file.size) if is_packed else stream
        with tarfile.open(fileobj=plain, mode="r:") as archive:
            held = 0
            for count, member in enumerate(archive, 1):
                _check_count(count)
                if not member.isfile():
                    continue
                name = PurePosixPath(member.name.encode(errors="replace").decode()).as_posix()
                is_data = PurePosixPath(name.lower()).suffix in APP_DATA
                size = member.size if is_worth_reading(name) else min(member.size, HEAD_BYTES) if is_data else 0
                held += size
                limits.check_size(
                    held, min(limits.MAX_HELD_BYTES, limits.unpacked_limit(file.size)), "Its text", UNPACK
                )
                content = partial(io.BytesIO, (archive.extractfile(member) or io.BytesIO()).read(size))
                modified = since_epoch(int(member.mtime)) if 0 < member.mtime < 1e10 else None
                files.append(File(f"{file.path}/{name}", member.size, modified, content, name, is_packed=True))
        _check_end(plain.read)
    except TooLarge:
        raise
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, OverflowError, RecursionError):
        raise InvalidInput(f"It is packed, but is no tar, or a damaged one. {UNPACK}") from None
    return files


def _check_end(read: Callable[[int], bytes]) -> None:
    """A whole tar ends in zeros. tarfile takes a damaged header for the end, and stops before gzip's checksum."""
    pieces = iter(partial(read, limits.MB), b"")
    if {any(piece) for piece in pieces} != {False}:
        raise tarfile.ReadError


class _Unpacking(gzip.GzipFile):
    """Stops a small file that unpacks without end, whether in a member or in a header of the tar."""

    def __init__(self, stream: IO[bytes], packed_bytes: int) -> None:
        super().__init__(fileobj=stream, mode="rb")
        self._most = max(limits.SMALL_BYTES, packed_bytes * limits.MAX_COMPRESSION)

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            raise tarfile.ReadError
        limits.check_size(size, limits.MAX_HELD_BYTES, "Its text", UNPACK)
        limits.check_size(super().seek(0, os.SEEK_CUR) + size, self._most, "What it unpacks to", UNPACK)
        return super().read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_SET and offset < super().seek(0, os.SEEK_CUR) - 1:  # a member of negative size
            raise tarfile.ReadError
        limits.check_size(offset, self._most, "What it unpacks to", UNPACK)
        return super().seek(offset, whence)


def _is_visible(name: str) -> bool:
    return not _APP_FILES.search(name)


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and Windows tools write backslashes."""
    try:
        name = member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        name = member.filename
    return name.replace("\\", "/")


def _modified(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time) if member.date_time[0] > 1980 else None
    except ValueError:
        return None


def _check_count(count: int) -> None:
    if count > limits.MAX_FILES:
        raise TooLarge(f"It holds over {limits.MAX_FILES:,} files. Import its folders one by one.")

"""The files worth reading in a folder or a zip. A zip is read in place: nothing of it reaches the disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import limits

TABLES = {".csv", ".tsv"}
JSON = {".json", ".jsonl", ".ndjson"}
MARKDOWN = {".md", ".markdown"}
_READABLE = {".txt", ".text", ".journal", ".jrnl", ".zip", *MARKDOWN, *TABLES, *JSON}
# Writing that we can't read is reported. Photos, recordings and an app's own files are passed over in silence.
OTHER_WRITING = {".doc", ".docx", ".odt", ".rtf", ".pages", ".enex", ".org", ".xls", ".xlsx", ".ods", ".daylio"}
_APP_FILES = re.compile(r"(^|/)(\.[^/.]|__MACOSX/|node_modules/|logseq/(bak|version-files)/)|\.excalidraw\.md$")
_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json")
_BESIDE_CONVERSATIONS = {"chat.html", "user.json", "users.json", "projects.json", "export_manifest.json"}


@dataclass(frozen=True, slots=True)
class File:
    """A file wherever it lies. `path` is its place in a report."""

    path: str
    size: int
    modified: datetime | None
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def shown(path: str | Path) -> str:
    """A path as text that can be printed, whatever the locale made of its bytes."""
    return os.fsencode(Path(path).as_posix()).decode(errors="replace")


def on_disk(path: Path) -> File:
    status = path.stat()
    return File(shown(path), status.st_size, datetime.fromtimestamp(int(status.st_mtime), UTC), lambda: path.open("rb"))


def borrowed(stream: IO[bytes], name: str) -> File:
    """An open file, which stays open."""

    def rewound() -> AbstractContextManager[IO[bytes]]:
        stream.seek(0)
        return nullcontext(stream)

    return File(name, stream.seek(0, os.SEEK_END), None, rewound)


def in_folder(folder: Path, on_error: Callable[[OSError], None]) -> list[File]:
    paths: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if not _APP_FILES.search(f"{name}/")]
        paths |= {Path(parent, name).relative_to(folder).as_posix(): Path(parent, name) for name in names}
        _check_count(len(paths))
    return [on_disk(paths[name]) for name in _worth_reading(list(paths)) if paths[name].is_file()]


def in_zip(stream: IO[bytes], path: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidInput("The zip is damaged or cut short. Export or download it again.") from None
    _check_count(len(archive.filelist))
    members = {_name(member): member for member in archive.filelist if not member.is_dir()}
    if "[Content_Types].xml" in members or "META-INF/manifest.xml" in members:
        raise InvalidInput("Office documents can't be imported. Save it as CSV or as plain text.")
    chosen = {name: members[name] for name in _worth_reading(list(members))}
    if any(member.flag_bits & 1 for member in chosen.values()):
        raise InvalidInput("The zip has a password. Unpack it, and import the folder.")
    return [
        File(f"{path}/{name}", each.file_size, _modified(each), partial(_open, archive, each))
        for name, each in chosen.items()
    ]


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python bounds what these two unpack to the stated size, and not what the other methods do.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInput("It is packed with an unusual method. Unpack the zip, and import the folder.")
    if member.filename.lower().endswith(".zip"):
        limits.check_size(member.file_size, limits.MAX_INNER_ZIP_BYTES, "A zip inside a zip", "Unpack the outer one.")
        return io.BytesIO(archive.read(member))
    return archive.open(member)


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


def _worth_reading(names: list[str]) -> list[str]:
    paths = {PurePosixPath(name): name for name in names if not _APP_FILES.search(name)}
    # Beside a chat export lie account details and uploaded files, which are not the person's writing.
    chats = {path.parent for path in paths if _CONVERSATIONS.fullmatch(path.name)}
    chats &= {path.parent for path in paths if path.name in _BESIDE_CONVERSATIONS}
    with_json = {path.parent for path in paths if path.suffix == ".json"}

    def is_wanted(path: PurePosixPath) -> bool:
        if chats and chats.intersection(path.parents):
            return bool(_CONVERSATIONS.fullmatch(path.name))
        is_keeps_labels = path.name == "Labels.txt" and path.parent in with_json
        is_bare_date = re.fullmatch(r"[\d._-]{8,10}", path.name)
        return bool(path.suffix.lower() in _READABLE | OTHER_WRITING or is_bare_date) and not is_keeps_labels

    return sorted(name for path, name in paths.items() if is_wanted(path))

"""Where a note lies, and what its folder says of it."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from reverie.importers.containers import File, shown
from reverie.importers.source import is_private_label
from reverie.records.imports import NotePath

NOTION_ID = re.compile(r" [0-9a-f]{32}$")

_TEMPLATES = re.compile(r"(?i)[\W_\d]*+(?:templates?|templater|sjablonen|vorlagen)")
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}
_FOLDERS_READ = 3  # those further up are likely outside the vault


class Location:
    def __init__(self, file: File) -> None:
        self._on_disk = _path_on_disk(file)
        self._path = PurePosixPath(shown(self._on_disk) if self._on_disk else file.path)
        # A folder at the root is the system's, as /private is on a Mac.
        self._folders = self._path.parent.parts[2 if self._path.is_absolute() else 0 :]

    def of_note(self, *, titled: bool) -> NotePath:
        if page := NOTION_ID.search(self._path.stem):  # it outlasts a new title, and the name of each export
            return NotePath("notion", page[0], titled)
        listing = self._names_beside if self._on_disk else None
        return NotePath(str(self._path.parent), self._path.name, titled, self._is_bare, listing)

    def of_section(self, name: str, every: list[str]) -> NotePath:
        return NotePath(str(self._path), name, False, self._is_bare, every.copy if self._on_disk else None)

    @property
    def is_private(self) -> bool:
        return any(map(is_private_label, self._folders))

    @property
    def is_template(self) -> bool:
        if any(map(_TEMPLATES.fullmatch, self._folders[-_FOLDERS_READ:])):
            return True
        return self._on_disk is not None and any(map(self._on_disk.is_relative_to, _template_folders(self._on_disk)))

    @property
    def _is_bare(self) -> bool:
        return len(self._path.parts) == 1

    def _names_beside(self) -> list[str]:
        """Raises `OSError` for a folder that can't be listed."""
        return [shown(path.name) for path in self._on_disk.parent.iterdir()] if self._on_disk else []


def _path_on_disk(file: File) -> Path | None:
    """The open file is asked, since the name of an upload must never be looked up on the server."""
    with file.open() as stream:
        name = stream.name if isinstance(stream, io.BufferedReader) and isinstance(stream.raw, io.FileIO) else None
    if not isinstance(name, str | Path) or shown(name) != file.path or file.modified is None:
        return None
    return Path(os.path.realpath(Path(name).parent), Path(name).name)


def _template_folders(note: Path) -> Iterator[Path]:
    """Those that the settings of the Obsidian vault around `note` name."""
    vault = next((folder for folder in note.parents if os.path.isdir(folder / ".obsidian")), None)  # noqa: PTH112
    for settings, key in _TEMPLATE_SETTINGS.items():
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if vault and (folder := json.loads((vault / ".obsidian" / settings).read_bytes())[key].strip("/.")):
                yield vault / folder

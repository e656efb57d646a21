"""Claude's memory tool, backed by Reverie: each file is an entry that the person can read, search and erase.

A file's path is one of its entry's tags, since a path can hold a name and forgetting reaches tags.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from secrets import token_hex
from threading import Lock

from anthropic.lib.tools import BetaAsyncBuiltinFunctionTool, BetaFunctionToolResultType
from anthropic.tools import ToolError
from anthropic.tools.memory import BetaAbstractMemoryTool
from anthropic.types import beta
from anyio import to_thread
from pydantic import TypeAdapter, ValidationError

from cairn_api.client import every
from cairn_api.disclosing import Shown, cells_between, disclosed
from reverie import Memory, ReverieError, validation
from reverie.records import Entry
from reverie.retrying import retried
from reverie.times import zone_named

__all__ = ["AsyncMemoryTool", "MemoryTool"]

AUTHOR = "Claude"
ROOT = "/memories"

_SOURCE = "claude-memory:"
_PATH = re.compile(rf"{ROOT}(?:/(?!\.+(?:/|\Z))[^/\\%\x00-\x1f\x7f\ud800-\udfff]+)*")
_COMMAND: TypeAdapter[beta.BetaMemoryTool20250818Command] = TypeAdapter(beta.BetaMemoryTool20250818Command)


class MemoryTool(BetaAbstractMemoryTool):
    """For the `tools` of `Anthropic().beta.messages.tool_runner`. `model` is named in the log of disclosures."""

    def __init__(
        self, memory: Memory, *, model: str = AUTHOR, cache_control: beta.BetaCacheControlEphemeralParam | None = None
    ) -> None:
        super().__init__(cache_control=cache_control)
        self._memory, self._model, self._one_at_a_time = memory, model, Lock()

    def call(self, input: object) -> BetaFunctionToolResultType:
        """The SDK checks no input, and would log any error but a `ToolError` with its message."""
        try:
            command = _COMMAND.validate_python(input)
        except ValidationError as error:
            faults = (f"{one['loc'][-1] if one['loc'] else 'command'}: {one['msg']}." for one in error.errors()[:5])
            raise ToolError(" ".join(faults)) from None
        try:
            with self._one_at_a_time:
                return retried(lambda: self.execute(command))
        except ReverieError as error:
            raise ToolError(str(error)) from None

    def view(self, command: beta.BetaMemoryTool20250818ViewCommand) -> str:
        path = _checked(command.path)

        def gather() -> Shown[str]:
            found = self._under(path)
            return _lines(path, found[path], command.view_range) if path in found else _listing(path, found)

        return disclosed(self._memory, gather, model=self._model, action="memory_tool")

    def create(self, command: beta.BetaMemoryTool20250818CreateCommand) -> str:
        path = self._free(command.path)
        self._memory.observe(command.file_text, source_id=_SOURCE + token_hex(8), author=AUTHOR, tags=[path])
        return f"File created successfully at: {path}"

    def str_replace(self, command: beta.BetaMemoryTool20250818StrReplaceCommand) -> str:
        note = self._file(command.path)
        if (times := note.text.count(command.old_str)) != 1:
            raise ToolError(f"No replacement was performed: old_str must appear once, and appears {times} times.")
        return self._rewrite(note, note.text.replace(command.old_str, command.new_str or ""))

    def insert(self, command: beta.BetaMemoryTool20250818InsertCommand) -> str:
        note = self._file(command.path)
        lines = note.text.removesuffix("\n").split("\n")
        if not 0 <= command.insert_line <= len(lines):
            raise ToolError(f"insert_line must be from 0 to {len(lines)}.")
        lines.insert(command.insert_line, command.insert_text.removesuffix("\n"))
        return self._rewrite(note, "\n".join(lines) + "\n")

    def delete(self, command: beta.BetaMemoryTool20250818DeleteCommand) -> str:
        path = _below_root(command.path)
        for note in self._under(path).values():
            self._memory.forget_entry(note.id)
        return f"Successfully deleted {path}"

    def rename(self, command: beta.BetaMemoryTool20250818RenameCommand) -> str:
        old, new = _below_root(command.old_path), self._free(command.new_path)
        if new.startswith(f"{old}/"):
            raise ToolError("A directory can't be moved into itself.")
        moved = {_checked(new + path.removeprefix(old)): note for path, note in self._under(old).items()}
        for path, note in moved.items():
            self._memory.edit(note.id, tags=[path, *(tag for tag in note.tags if not _PATH.fullmatch(tag))])
        return f"Successfully renamed {old} to {new}"

    def clear_all_memory(self) -> str:
        """Erase Claude's notes, and no other entry. One that the person made private stays."""
        for note in self._under(ROOT).values():
            self._memory.forget_entry(note.id)
        return "All memory cleared"

    def _files(self) -> dict[str, Entry]:
        """A note whose path was erased, or is a newer note's too, goes by its id."""
        files: dict[str, Entry] = {}
        for entry in every(self._memory.entries, author=AUTHOR):
            if entry.source_id.startswith(_SOURCE) and not entry.private:
                paths = (tag for tag in entry.tags if _PATH.fullmatch(tag) and tag != ROOT and tag not in files)
                files[next(paths, f"{ROOT}/{entry.id}.md")] = entry
        return files

    def _under(self, path: str) -> dict[str, Entry]:
        """The file at `path`, or those in the directory."""
        found = {name: note for name, note in self._files().items() if f"{name}/".startswith(f"{path}/")}
        if not found and path != ROOT:
            raise ToolError(f"The path {path} does not exist. Please provide a valid path.")
        return found

    def _file(self, given: str) -> Entry:
        path = _checked(given)
        if (note := self._under(path).get(path)) is None:
            raise ToolError(f"{path} is a directory.")
        return note

    def _free(self, given: str) -> str:
        path = _below_root(given)
        if any(f"{name}/".startswith(f"{path}/") or path.startswith(f"{name}/") for name in self._files()):
            raise ToolError(f"{path} already exists, or lies under a file. Edit that, or choose another path.")
        return path

    def _rewrite(self, note: Entry, text: str) -> str:
        """The reply quotes nothing, so only `view` discloses. A note is dated by its last change."""
        if not text.strip():
            raise ToolError("A file can't be empty. Delete it instead.")
        now = datetime.now(UTC).astimezone(zone_named(self._memory.settings().timezone))
        self._memory.edit(note.id, text=text, occurred_at=now, version=note.version)
        return "The memory file has been edited."


class AsyncMemoryTool(BetaAsyncBuiltinFunctionTool):
    """A `MemoryTool` for the runner of `AsyncAnthropic`. Its work is done in a thread."""

    def __init__(self, tool: MemoryTool) -> None:
        self._tool = tool

    def to_dict(self) -> beta.BetaMemoryTool20250818Param:
        return self._tool.to_dict()

    async def call(self, input: object) -> BetaFunctionToolResultType:
        return await to_thread.run_sync(self._tool.call, input)


def _checked(given: str) -> str:
    path = given.removesuffix("/")
    if len(path) > validation.MAX_LABEL_CHARS or not _PATH.fullmatch(path):
        raise ToolError(
            f"A path lies under {ROOT}, has at most {validation.MAX_LABEL_CHARS} characters, "
            "and has no . or .. part, no backslash and no %."
        )
    return path


def _below_root(given: str) -> str:
    if (path := _checked(given)) == ROOT:
        raise ToolError(f"Name a file or a directory under {ROOT}.")
    return path


def _listing(path: str, files: dict[str, Entry]) -> Shown[str]:
    rows = [f"{len(note.text.encode())}B\t{name}" for name, note in sorted(files.items())]
    text = "\n".join([f"Here are the files in {path}:", *(rows or ["(none)"])])
    return Shown(text, [(note.id, ()) for note in files.values()])


def _lines(path: str, note: Entry, view_range: list[int] | None) -> Shown[str]:
    spans = list(_line_spans(note.text))
    first, last = view_range if view_range and len(view_range) == 2 else (1, -1)
    shown = list(enumerate(spans, 1))[max(first, 1) - 1 : None if last == -1 else max(last, 0)]
    if not shown or len(view_range or ()) not in (0, 2):
        raise ToolError(f"view_range is a first and a last line, from 1 to {len(spans)}. The last may be -1.")
    rows = [f"{number:>6}\t{note.text[start:end]}" for number, (start, end) in shown]
    text = "\n".join([f"Here's the content of {path} with line numbers:", *rows])
    return Shown(text, [(note.id, cells_between(note, shown[0][1][0], shown[-1][1][1]))])


def _line_spans(text: str) -> Iterator[tuple[int, int]]:
    return (line.span() for line in re.finditer("^.*$", text.removesuffix("\n"), re.MULTILINE))

"""Which files of a folder or an archive hold the person's writing, by the way that apps lay out their exports."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from reverie.importers import containers, notion
from reverie.importers.containers import File
from reverie.importers.decoding import decode
from reverie.importers.source import listed

NOT_OWN = "an assistant's notes, artifacts, uploads or account details, which you did not write"

_TRASH = re.compile(r"(?i)(?:^|/)(?:_?trash|trashed|recently deleted|deleted (?:items|notes)|recycle bin)/")
_COPY = r"(?: ?\(\d+\))?"  # a second download
_CONVERSATIONS = re.compile(rf"(?:conversations(?:-\d+)?|Conversations_.*-chatgpt-.*?){_COPY}(?:\.json|\.zip)?")
_BESIDE_CONVERSATIONS = {"chat.html", "user.json", "users.json", "projects.json", "export_manifest.json"}
_BESIDE_CONVERSATIONS |= {"memories.json", "memories", "artifacts"}
_CLAUDE_PARTS = "memories|projects|frames|design_chats|feedback|light_metadata|claude_code_cloud"
_ASSISTANTS_PART = re.compile(
    rf"(?:(?:{_CLAUDE_PARTS})-(?:000|0\d\d(?=.*\.zip))|(?:Files|Dall-E|Ads)_.*-(?:files|dalle|ads)-\d{{4}}){_COPY}(?:\.zip)?"
)
_NUMBERED_PART = re.compile(rf"\w+-\d{{3}}{_COPY}\.zip")
_WHATSAPP = re.compile(r"WhatsApp.Chat\b|Chat.{0,4}WhatsApp|(?:Discussion|Conversa do) WhatsApp", re.IGNORECASE)

_STANDARD_NOTES = "Standard Notes Backup and Import"

_TOP = PurePosixPath()

Files = dict[PurePosixPath, File]


@dataclass(frozen=True, slots=True)
class Contents:
    """`app_data` is what no importer reads, and where an app may keep the dates of its notes.

    `left_out` tells of all that is neither `wanted` nor `trash`, as in "3 files with attachments".
    """

    wanted: list[File]
    trash: list[File]
    app_data: list[File]
    left_out: list[str]


def is_assistants(name: str) -> bool:
    """Whether this is a part of Claude's or OpenAI's export that holds no conversations."""
    return bool(_ASSISTANTS_PART.fullmatch(name[:300]))


def contents_of(files: list[File]) -> Contents:
    left_out = []
    kept = {PurePosixPath(file.inside): file for file in files}
    kept |= _with_copies(kept)
    for find, what in _NO_ENTRIES:
        if found := set(find(kept)):
            left_out.append(f"{_files(len(found))} with {what}")
            kept = {path: file for path, file in kept.items() if path not in found}
    wanted, trash, others = [], [], []
    for file in _with_companions(kept):
        if not containers.is_worth_reading(file.name):
            others.append(file)
        elif _TRASH.search(file.inside):
            trash.append(file)
        else:
            wanted.append(file)
    if others:
        kinds = Counter(file.suffix if re.fullmatch(r"\.\w{1,10}", file.suffix) else "other" for file in others)
        seen = listed([f"{count:,} {kind}" for kind, count in kinds.most_common()])
        left_out.append(f"{_files(len(others))} of a kind that is not imported ({seen})")
    return Contents(wanted, trash, [file for file in others if file.suffix in containers.APP_DATA], left_out)


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count:,} files"


def _beside_chats(files: Files) -> Iterator[PurePosixPath]:
    names: dict[PurePosixPath, set[str]] = defaultdict(set)
    for path in files:
        while path.name and path.name not in names[folder := path.parent]:
            names[folder].add(path.name)
            path = folder
    others = set()
    for folder, own in names.items():
        others |= {folder / name for name in own if is_assistants(name)}
        if not (chats := {name for name in own if _CONVERSATIONS.fullmatch(name[:300])}):
            continue
        # A vault may well have folders named conversations and memories.
        is_export = own & _BESIDE_CONVERSATIONS and any(name.endswith(".json") for name in chats)
        if folder.name == "User Online Activity" and any(name.startswith("Conversations_") for name in chats):
            is_export = True
            if folder.parent == _TOP or "report.html" in names[folder.parent]:
                others |= {folder.parent / name for name in names[folder.parent] - {folder.name}}
        others |= {folder / name for name in own - chats if is_export or _NUMBERED_PART.fullmatch(name)}
    return _under(others, files)


def _under(places: set[PurePosixPath], files: Files) -> Iterator[PurePosixPath]:
    """The files that are among `places`, or lie in one."""
    return (path for path in files if places and (path in places or not places.isdisjoint(path.parents)))


def _copies(files: Files) -> Iterator[PurePosixPath]:
    """Text files that repeat an app's records without their dates, and without telling which are in the trash."""
    folders = set()
    for path, file in files.items():
        if path.parts[-2:] == ("source", "notes.json") and _may_hold(file, '"(?:active|trashed)Notes"'):
            folders |= {path.parent.parent, path.parent.parent / "trash"}
    backups = {path.parent / "Items" for path in files if path.name.startswith(_STANDARD_NOTES)}
    yield from _under(backups, files)
    for path in files:
        if path.suffix == ".txt" and path.parent in folders:
            yield path
        elif notion.is_table(path.name) and path.with_name(f"{path.stem}_all.csv") in files:
            yield path  # the rows of one view


def _attachments(files: Files) -> Iterator[PurePosixPath]:
    chats = {path.parent for path, file in files.items() if _is_whatsapp(file)}
    accounts = [path.parent for path, file in files.items() if _is_telegram(file)]
    with_json = {path.parent for path in files if path.suffix == ".json"}
    folders = {path.parent / "assets" for path, file in files.items() if _is_bundled(file)}
    folders |= {account / name for account in accounts for name in ("files", "chats")}
    yield from _under(folders, files)
    for path, file in files.items():
        is_keeps_labels = path.name == "Labels.txt" and path.parent in with_json
        is_sent = path.parent in chats and not _is_whatsapp(file) and not _WHATSAPP.search(path.name)
        if is_keeps_labels or is_sent:
            yield path


def _is_telegram(file: File) -> bool:
    return file.name == "result.json" and _may_hold(file, r'"(?:personal_information|chats|messages)"|Telegram')


def _may_hold(file: File, pattern: str) -> bool:
    """Whether it opens as an app's records do. A failed export leaves it empty, and the other files beside it."""
    try:
        start = decode(file.head(2000))
    except containers.UNREADABLE:  # it is reported when its turn comes
        return True
    return not start.strip() or bool(re.search(pattern, start))


def _is_whatsapp(file: File) -> bool:
    if not (file.name == "_chat.txt" or (_WHATSAPP.search(file.name) and file.suffix == ".txt")):
        return False
    # A chat that was saved among a person's own notes must not cost them, so its folder must be the export's.
    folder = PurePosixPath(file.path).parent.name
    return (file.is_packed and file.inside == file.name) or bool(_WHATSAPP.search(folder))


def _is_bundled(file: File) -> bool:
    return file.name.startswith("text.") and PurePosixPath(file.path).parent.suffix in (".textbundle", ".bearnote")


def _with_copies(files: Files) -> Files:
    """Each backup of Standard Notes, with the text files of its notes."""
    folders: dict[PurePosixPath, list[File]] = defaultdict(list)
    for path, file in files.items():
        if path.parts[-3:-1] == ("Items", "Note"):
            folders[path.parents[2]].append(file)
    backups = (path for path in files if path.name.startswith(_STANDARD_NOTES))
    return {path: replace(files[path], copies=tuple(folders.pop(path.parent, ()))) for path in backups}


def _with_companions(files: Files) -> Iterator[File]:
    """A bundle's text with its info.json, and a Notion table with the pages of its rows."""
    infos = {path.with_name("info.json") for path, file in files.items() if _is_bundled(file)} & files.keys()
    pages: dict[PurePosixPath, list[File]] = defaultdict(list)
    for path, file in files.items():
        if path.suffix == ".md":
            pages[path.parent].append(file)
    for path, file in files.items():
        if _is_bundled(file) and path.with_name("info.json") in infos:
            yield replace(file, companions=(files[path.with_name("info.json")],))
        elif notion.is_table(file.name):
            own = (page for name in notion.folder_names(file.name) for page in pages.get(path.parent / name, ()))
            yield replace(file, companions=tuple(own))
        elif path not in infos:
            yield file


_NO_ENTRIES: tuple[tuple[Callable[[Files], Iterator[PurePosixPath]], str], ...] = (
    (_beside_chats, NOT_OWN),
    (_copies, "copies of the export's own records"),
    (_attachments, "attachments or labels"),
)

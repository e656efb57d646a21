"""Which entry an arriving note is: by its path, and by its text where the path has changed or misleads."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from unicodedata import normalize

from reverie.importers.found import UNDATED
from reverie.records import Found
from reverie.records.imports import NotePath
from reverie.store import tombstones
from reverie.stored import StoredEntry, StoredNote
from reverie.writing.likeness import Likeness, Sentence, body_of, likenesses, phrases, sentences_in

_ENOUGH_PHRASES = 3  # as many as a sentence of five words has


class Evidence(IntEnum):
    """Why a note is taken for an entry, strongest first."""

    PATH_AND_TEXT = 1
    NAME_AND_TEXT = 2
    TEXT = 3
    PATH = 4
    DOUBTFUL = 5


@dataclass(eq=False)
class Version:
    """A note's text with what is known of its place, as it arrives or as it is held."""

    text: str
    note: StoredNote
    stamp: str

    @cached_property
    def body(self) -> str:
        return body_of(self.text, self.note.titled) or self.text

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_in(self.body)

    @property
    def path(self) -> tuple[str, str, str]:
        return self.note.source, self.note.folder, self.note.name


@dataclass(eq=False)
class Held(Version):
    """An entry of format 1 has no folder and no name. Its stamp stands in for the name."""

    entry: StoredEntry


@dataclass(eq=False)
class Arriving(Version):
    """`alike` has every entry that shares much of its wording, whether or not that is its own."""

    found: Found
    where: NotePath
    held: Held | None = None
    doubtful: bool = False
    alike: dict[Held, Likeness] = field(default_factory=dict)


def arriving(found: Found, where: NotePath, stamp: str) -> Arriving:
    source, date = _parts(stamp)
    note = StoredNote(hashed(source), hashed(where.folder), hashed(where.name), date, where.titled)
    return Arriving(found.draft.text, note, stamp, found, where)


def held(entry: StoredEntry, graves: tombstones.Graves) -> Held:
    """Format 1 did not record what was taken from an entry, so one with a tombstone counts as edited."""
    if entry.note:
        return Held(entry.text, entry.note, "", entry)
    buried = graves.among(tombstones.names(entry.source_id, None))
    nameless = entry.source_id == entry.id
    stamp = entry.stamp or (f"notes:{UNDATED}" if nameless else entry.source_id.partition("#")[0])
    source, date = _parts(stamp)
    note = StoredNote(hashed(source), "", "", date, False, "edited" if buried or nameless else "whole")
    return Held(entry.text, note, stamp, entry)


def hashed(name: str) -> str:
    return hashlib.sha256(f"note {normalize('NFC', name)}".encode(errors="replace")).hexdigest()[:16]


def _parts(stamp: str) -> tuple[str, str]:
    source, _, date = stamp.partition(":")
    return source, "" if date.startswith(UNDATED) else date


class Pairing:
    """Gives each arriving note the entry that it is, if any. No entry is given twice."""

    def __init__(self, notes: Sequence[Arriving], entries: Sequence[Held]) -> None:
        self._taken: set[Held] = set()
        self._at: dict[tuple[str, str, str], list[Held]] = defaultdict(list)
        for entry in entries:
            self._at[entry.path].append(entry)
        self._listed, self._arrived = _listings(notes) if entries else ({}, set())
        self.former_folders: dict[str, set[str]] = defaultdict(set)  # of each folder that has moved

        for note in notes:
            for entry in self._at.get(note.path, ()):
                if entry.text == note.text:
                    self._pair(note, entry)
        changed = [note for note in notes if note.held is None]
        if changed and entries:
            _compare(changed, entries)
            self._pair_by_evidence(changed)

    def _pair_by_evidence(self, notes: Sequence[Arriving]) -> None:
        options = [
            (evidence, note, entry)
            for note in notes
            for entry in dict.fromkeys([*self._at.get(note.path, ()), *note.alike])
            if entry not in self._taken and (evidence := self._evidence(note, entry))
        ]
        options.sort(key=lambda one: (one[0], one[1].text != one[2].text, -_likeness(one[1], one[2]).of_longer))
        for evidence, note, entry in options:
            if evidence < Evidence.DOUBTFUL and self._pair(note, entry) and evidence == Evidence.NAME_AND_TEXT:
                self.former_folders[note.note.folder].add(entry.note.folder)
        for note in notes:
            for entry in self._left_behind(note):
                self._pair(note, entry, doubtful=True)
        for _, note, entry in options:
            self._pair(note, entry, doubtful=True)

    def _left_behind(self, note: Arriving) -> Iterator[Held]:
        """The entries of this note's name in a folder from which its neighbours came."""
        for folder in sorted(self.former_folders.get(note.note.folder, ())):
            yield from self._at.get((note.note.source, folder, note.note.name), ())

    def _pair(self, note: Arriving, entry: Held, *, doubtful: bool = False) -> bool:
        if note.held or entry in self._taken:
            return False
        note.held, note.doubtful = entry, doubtful
        self._taken.add(entry)
        return True

    def _evidence(self, note: Arriving, entry: Held) -> Evidence | None:
        if note.note.source != entry.note.source:
            return None
        shared, of_shorter, of_longer = _likeness(note, entry)
        equal = note.body == entry.body or note.text == entry.text
        if note.path == entry.path:
            if equal or of_shorter >= 0.5:
                return Evidence.PATH_AND_TEXT
            # An upload's bare name, such as index.md, may be that of any note.
            return Evidence.PATH if not note.where.bare or shared >= 2 else Evidence.DOUBTFUL
        folder = entry.note.folder
        is_listed = entry.note.name in self._listed.get(folder, ())
        # A cut entry lacks words that its note has, so only what it still holds is compared.
        part = of_longer if entry.note.state == "whole" else of_shorter
        alike = equal or (shared >= _ENOUGH_PHRASES and part >= 0.6)
        if note.note.name == entry.note.name or (entry.stamp and note.stamp == entry.stamp):
            if is_listed:
                return None
            if alike or (of_shorter == 1 and (shared >= _ENOUGH_PHRASES or entry.note.state != "whole")):
                return Evidence.NAME_AND_TEXT
            return Evidence.DOUBTFUL if shared >= 2 and of_shorter >= 1 / 3 else None
        if is_listed:  # its file is still there, so only a note that has taken over its name can have displaced it
            return Evidence.TEXT if alike and (folder, entry.note.name) in self._arrived else None
        # People write the same on two days, so a new name with a new date needs more evidence than either alone.
        is_redated = note.note.date and entry.note.date and note.note.date[:10] != entry.note.date[:10]
        if folder in self._listed:  # its file is gone
            if equal or (of_shorter == 1 and (len(entry.text) <= len(note.text) or entry.note.state != "whole")):
                return Evidence.TEXT
            if shared >= 2 and of_shorter >= 0.5:
                return Evidence.DOUBTFUL if is_redated and of_shorter < 0.8 else Evidence.TEXT
            return None
        if is_redated:
            return Evidence.DOUBTFUL if shared >= _ENOUGH_PHRASES and part == 1 else None
        if shared < _ENOUGH_PHRASES:
            return None
        has_grown = of_shorter == 1 and len(entry.body) < len(note.body)
        return Evidence.TEXT if alike else Evidence.DOUBTFUL if has_grown else None


def _likeness(note: Arriving, entry: Held) -> Likeness:
    return note.alike.get(entry, Likeness())


def _compare(notes: Sequence[Arriving], entries: Sequence[Held]) -> None:
    found = likenesses([phrases(note.sentences) for note in notes], [phrases(entry.sentences) for entry in entries])
    # A text that many notes have shares no rare phrase with any, but is still found under its own name.
    twins: dict[tuple[str, str], list[Held]] = defaultdict(list)
    for entry in entries:
        twins[entry.note.name or entry.stamp, entry.text].append(entry)
    for note, alike in zip(notes, found, strict=True):
        same = (entry for name in (note.note.name, note.stamp) for entry in twins.get((name, note.text), ()))
        note.alike = dict.fromkeys(same, Likeness()) | {entries[index]: one for index, one in alike.items()}


def _listings(notes: Sequence[Arriving]) -> tuple[dict[str, set[str]], set[tuple[str, str]]]:
    """The names in each folder whose content is known, and the paths that arrive."""
    listed: dict[str, set[str]] = {}
    for note in notes:
        if note.note.folder not in listed and note.where.listing:
            with suppress(OSError):
                listed[note.note.folder] = set(map(hashed, note.where.listing()))
    return listed, {(note.note.folder, note.note.name) for note in notes}

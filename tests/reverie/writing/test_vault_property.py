"""A person keeps a vault, and imports it again and again. Set VAULT_SEEDS to play more lives."""

import os
import random
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from operator import ne

import pytest

from reverie import Reverie
from reverie.importers.detect import read
from reverie.importers.source import Options
from reverie.writing import importing

SEEDS = range(int(os.environ.get("VAULT_SEEDS", "3")))
STEPS = 60
WORDS = "rain bus soup garden letter walked phoned mended late early quiet with the our a near after cold tea".split()  # noqa: SIM905
MARKINGS = ("private: true", "private:true", "private:\ttrue", "tags: [private]")


class InterruptedError(Exception):
    pass


@dataclass(eq=False)
class Note:
    """Each sentence holds a word that no other has, by which it is followed."""

    path: str
    sentences: list[str]
    created: date | None = None
    marking: str = ""
    ever: set[str] = field(default_factory=set)  # the words of all the sentences that it has had
    forgotten: set[str] = field(default_factory=set)
    is_private: bool = False  # as far as the memory was told
    has_strayed: bool = False  # to a new folder under a new name, where an edit can make it another note


def key(sentence):
    return next(word for word in sentence.strip(".").split() if word.startswith("zq"))


class Person:
    def __init__(self, seed, vault, reverie):
        self.random, self.vault, self.reverie = random.Random(seed), vault, reverie
        self.numbers = count()
        self.memory = reverie.memory("first")
        self.notes, self.exports, self.paths = [], [], {}

    # In the vault

    def sentence(self):
        words = self.random.choices(WORDS, k=self.random.randint(4, 11))
        words.insert(self.random.randint(1, len(words)), f"zq{next(self.numbers)}x")
        return f"{' '.join(words).capitalize()}."

    def free_path(self, name=None):
        day = date(2026, 3, self.random.randint(1, 3))
        names = (f"{day}.md", f"{day} Part {next(self.numbers)}.md", "index.md", f"Page {next(self.numbers)}.md")
        path = f"{self.random.choice(['work', 'home', 'home/old'])}/{name or self.random.choice(names)}"
        return self.free_path() if any(path in used for used in self.paths.values()) else path

    def save(self, note, path=None):
        (self.vault / note.path).unlink(missing_ok=True)
        note.path = path or note.path
        paths = self.paths.setdefault(note, [])
        note.has_strayed |= any(all(map(ne, os.path.split(old), os.path.split(note.path))) for old in paths)
        paths.append(note.path)
        note.ever |= set(map(key, note.sentences))
        fields = "".join(f"{line}\n" for line in (note.created and f"created: {note.created}", note.marking) if line)
        (self.vault / note.path).parent.mkdir(parents=True, exist_ok=True)
        (self.vault / note.path).write_text((fields and f"---\n{fields}---\n") + " ".join(note.sentences))

    def write(self, _):
        self.notes.append(Note(self.free_path(), [self.sentence() for _ in range(self.random.randint(1, 5))]))
        self.save(self.notes[-1])

    def edit(self, note):
        place = self.random.randrange(len(note.sentences))
        how = self.random.choice(["insert", "append", "delete", "reorder", "reword"])
        # A note that was erased whole is known only by its path and its longest sentences, so those stay in it.
        if how == "delete" and len(note.sentences) > 3 and (not note.forgotten or self.entries_of(note)):
            del note.sentences[place]
        elif how == "reorder":
            note.sentences.append(note.sentences.pop(place))
        elif how == "reword" and key(note.sentences[place]) not in note.forgotten:
            note.sentences[place] = f"{note.sentences[place][:-1]} {self.random.choice(WORDS)}."
        else:
            note.sentences.insert(place if how == "insert" else len(note.sentences), self.sentence())
        self.save(note)

    def rename(self, note):
        self.save(note, self.free_path())

    def move(self, note):
        self.save(note, self.free_path(note.path.rpartition("/")[2]))

    def redate(self, note):
        note.created = date(2026, 3, 1) + timedelta(self.random.randrange(3))
        self.save(note)

    def mark_in_the_vault(self, note):
        note.marking = "" if note.marking else self.random.choice(MARKINGS)
        self.save(note)

    # In the memory. Each gives the notes whose entries it may change.

    def entries_of(self, note):
        return [entry for entry in self.entries().values() if any(word in entry.text for word in note.ever)]

    def mark_in_the_memory(self, note):
        for entry in self.entries_of(note):
            self.memory.edit(entry.id, private=True)
            note.is_private = True
        return [note]

    def forget(self, note):
        held = self.entries_of(note)
        words = sorted({key(cell.template) for entry in held for cell in entry.cells if "zq" in cell.template})
        if held and self.random.random() < 0.25:
            for entry in held:
                self.memory.forget_entry(entry.id)
            note.forgotten.update(words)
        elif held:
            note.forgotten.add(word := self.random.choice(words))
            for cell in self.memory.cells(q=word).items:
                self.memory.forget_cell(cell.id, everywhere=True)
        return [note]

    def bring_in(self, note):
        scope = self.random.choice(["", "", note.path.partition("/")[0], note.path])
        notes = [one for one in self.notes if one.path.startswith(scope)]
        flags = {"update": self.random.random() < 0.4, "dry_run": self.random.random() < 0.1}
        flags["force"] = self.random.random() < (0.3 if scope == note.path else 0.03)
        with suppress(InterruptedError):
            self.memory.import_entries(read([self.vault / scope], Options()), **flags, progress=self.maybe_stop)
            for one in () if flags["dry_run"] else notes:
                one.is_private |= bool(one.marking and self.entries_of(one))
        for one in notes if flags["force"] and not flags["dry_run"] else ():
            one.forgotten = set()
        return [] if flags["dry_run"] else notes

    def export(self, _):
        self.exports.append(list(self.memory.export()))

    def restore_an_old_export(self, _):
        if self.exports:
            with suppress(InterruptedError):
                update = self.random.random() < 0.3
                self.memory.restore(self.random.choice(self.exports), update=update, progress=self.maybe_stop)
        return self.notes

    def move_to_a_new_memory(self, note):
        lines = list(self.memory.export())
        self.memory = self.reverie.memory(f"user{next(self.numbers)}")
        try:
            self.memory.restore(lines, progress=self.maybe_stop)
        except InterruptedError:
            self.bring_in(note)
            self.check_nothing_forgotten_is_back()
            self.memory.restore(lines)
        return self.notes

    def maybe_stop(self, done, total):
        if self.random.random() < 0.1:
            raise InterruptedError

    # The promises

    def entries(self):
        return {entry.id: entry for entry in self.memory.entries(limit=1000).items}

    def check_nothing_forgotten_is_back(self):
        held = " ".join(entry.text for entry in self.entries().values())
        assert not [word for note in self.notes for word in note.forgotten if word in held], "forgotten words are back"

    def check_nothing_private_is_offered(self):
        private = {word for note in self.notes if note.is_private for word in note.ever}
        offered = [entry.text for entry in self.entries().values() if not entry.private]
        if private:
            offered += [hit.text for hit in self.memory.recall(min(private), include_private=False, briefing=True)]
        assert not [word for word in private if word in " ".join(offered)], "private words are offered to a model"

    def live(self):
        acts = [self.write, self.rename, self.move, self.redate, self.mark_in_the_vault, self.mark_in_the_memory]
        acts += [self.export, self.restore_an_old_export, self.move_to_a_new_memory, self.write]
        acts += [self.edit] * 3 + [self.forget] * 3 + [self.bring_in] * 8
        self.write(None)
        for _ in range(STEPS):
            before = self.entries()
            act, note = self.random.choice(acts), self.random.choice(self.notes)
            touched = {word for one in act(note) or () for word in one.ever}
            after = self.entries()
            self.check_nothing_forgotten_is_back()
            self.check_nothing_private_is_offered()
            for entry in before.values():
                if "zq" in entry.text and not any(word in entry.text for word in touched):
                    assert after.get(entry.id) == entry, "an untouched entry has changed"
            for one in self.notes:
                holders = [entry for entry in after.values() if any(word in entry.text for word in one.ever)]
                assert len(holders) <= 1 or one.has_strayed, "a note is held twice"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_promises_hold_after_every_step(seed, folder, embedder, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH_ENTRIES", 2)  # so that an interruption can fall between two writes
    with Reverie.open(folder, embedder=embedder) as reverie:
        Person(seed, tmp_path / "vault", reverie).live()

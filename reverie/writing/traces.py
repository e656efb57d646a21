"""What an erasure leaves behind, so that no import undoes it.

A cut leaves the sizes of the sentences that it touched. A note with too little left to recognise it by also leaves
tombstones of its path and of its longest sentences. Those can confirm a guess, as docs/erasing.md says.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace

from reverie.store import tombstones
from reverie.store.ledger import Ledger
from reverie.stored import NoteState, StoredEntry, StoredNote
from reverie.text import Span, overlapping, sentences, tokens
from reverie.writing.likeness import DISTINCT_WORDS, Sentence, body_of, sentences_in
from reverie.writing.revising import Revision

Size = tuple[int, int]

_SENTENCES_BURIED = 3
_WORDS_TO_RECOGNISE = 3


def size_of(sentence: str) -> Size:
    """In tokens, and in characters other than white space."""
    found = tokens(sentence)
    return len(found), sum(token.end - token.start for token in found)


def sizes_touched(text: str, spans: Collection[Span]) -> list[Size]:
    every = sentences(text) if spans else []
    touched = {sentence for span in spans for sentence in overlapping(every, span)}
    return [size_of(sentence.of(text)) for sentence in sorted(touched)]


def marked(entry: StoredEntry, state: NoteState, sizes: Sequence[Size] = ()) -> StoredEntry:
    """`entry`, knowing that it now holds less than its note. An edit here outweighs any cut."""
    if (note := entry.note) is None:
        return entry
    if "edited" in (state, note.state):
        return replace(entry, note=note._replace(state="edited", cuts=()))
    return replace(entry, note=note._replace(state=state, cuts=tuple(sorted((*note.cuts, *sizes)))))


def bury(ledger: Ledger, revisions: Sequence[Revision]) -> None:
    """Leave the tombstones for revisions that erase."""
    tombstones.bury(ledger, [revision.before for revision in revisions if revision.before])
    tombstones.bury_names(ledger, {name for revision in revisions for name in _note_names(revision)})


def graves_of(
    graves: tombstones.Graves, paths: Iterable[StoredNote], text: Sequence[Sentence], living: Container[Sentence]
) -> set[str]:
    """The buried names which say that a note was forgotten: those of its paths, and of its sentences.

    A sentence that is `living` in some entry is a habit or a template, and tells of no one note.
    """
    named = {_sentence_name(sentence): sentence for sentence in text}
    hits = {name for name in graves.among(named) if named[name] not in living}
    lengths = [len(named[name]) for name in hits]
    is_telling = max(lengths, default=0) >= DISTINCT_WORDS or 3 * sum(lengths) >= sum(map(len, named.values()))
    return graves.among([*map(path_name, paths)]) | (hits if is_telling else set())


def path_name(note: StoredNote) -> str:
    return f"note:{note.source}/{note.folder}/{note.name}"


def _sentence_name(sentence: Sentence) -> str:
    return f"sentence:{' '.join(sentence)}"


def private_name(name: str) -> str:
    """Buried beside `name` for a private note, so that it is private again if it is forced back."""
    return f"private {name}"


def _note_names(revision: Revision) -> list[str]:
    old, new = revision.before, revision.after
    if old is None or old.note is None:
        return []
    before = set(sentences_in(body_of(old.text, old.note.titled)))
    left = set(sentences_in(body_of(new.text, old.note.titled))) if new else set()
    survivors = left if new and new.note and new.note.state == "cut" else left & before
    if sum(map(len, survivors)) >= _WORDS_TO_RECOGNISE:
        return []
    names = [*map(_sentence_name, _longest(before - left)), *([] if new else [path_name(old.note)])]
    return names + [private_name(name) for name in names if old.private]


def _longest(erased: Iterable[Sentence]) -> list[Sentence]:
    """A short sentence is easy to guess, so it is used only where there is no long one."""
    longest = sorted(erased, key=lambda sentence: (-len(sentence), sentence))[:_SENTENCES_BURIED]
    return [sentence for sentence in longest if len(sentence) >= DISTINCT_WORDS] or longest

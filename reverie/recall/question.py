"""Reading a question or an agenda item: its dates, its speakers, its words, and what is left to embed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import regex

from reverie.recall import terms
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places
from reverie.text.dates import Dated, DateOrder, asked_dates
from reverie.text.grammar import AGENDA_WORDS, MINE, MONTHS, WRITER
from reverie.text.identifiers import spellings
from reverie.text.languages import in_any_language, question_pattern
from reverie.text.words import content_words, stems, words

_SPEAKER_SHARE = 0.1  # an author of this share of a memory is one of its speakers
_BRIEF, _LONG = 4, 8  # content words
_WORD = regex.compile(r"(\w+)(?:['’]s\b)?")
_INNER_CAPITAL = regex.compile(r"(?<=[^\s.!?:][ \t]+|\b\p{Lu}\p{L}{0,2}\. )\p{Lu}[\p{L}\p{M}]+")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    stem: str
    capitalized: bool  # in mid-sentence, as a name is


@dataclass(frozen=True, slots=True)
class Question:
    """`gist` is the text less what other signals answer for. `speakers` holds the places of each one named."""

    gist: str
    words: list[Word]
    codes: list[tuple[int, range]]
    periods: list[Dated]
    speakers: list[Places]
    date_order: DateOrder = "dmy"
    asks: bool = False  # it is a question, and not a few words to look up
    asks_when: bool = False
    about_now: bool = False
    about_self: bool = False

    @property
    def brevity(self) -> float:
        """From 0 to 1. A brief question is after one fact, and a long one, or one about a speaker, after an episode."""
        if self.speakers or not self.asks:
            return 0
        return min(max((_LONG - len(self.words)) / (_LONG - _BRIEF), 0), 1)


def read_question(text: str, today: date, tables: Tables, order: DateOrder = "dmy") -> Question:
    periods = asked_dates(text, today, order)
    undated = _without(text, periods)
    found = _words(undated)
    speakers = _speakers(found, tables)
    said = set(words(text))
    is_past = not said.isdisjoint(in_any_language("past")) or question_pattern("happened").search(text)
    # April and June are also names.
    spoken = _without(text, [period for period in periods if text[period.start : period.end].lower() not in MONTHS])
    return Question(
        gist=_drop(undated, speakers) or text,
        words=_words(spoken) if found and spoken != undated else found,
        codes=_codes(undated),
        periods=periods,
        speakers=list(speakers.values()),
        date_order=order,
        asks=question_pattern("asks").search(text) is not None,
        asks_when=question_pattern("when").search(text) is not None,
        about_now=not periods and not is_past,
        about_self=not said.isdisjoint((WRITER | MINE) - {"me", "myself"}),
    )


def read_agenda_item(text: str, today: date, tables: Tables, order: DateOrder) -> Question:
    """Its dates say when the item is, and "lunch" says what kind it is. Neither says what to recall."""
    undated = _without(text, asked_dates(text, today, order))
    found = [word for word in _words(undated) if word.text not in AGENDA_WORDS]
    return Question(_drop(undated, AGENDA_WORDS) or text, found, _codes(undated), periods=[], speakers=[])


def _codes(text: str) -> list[tuple[int, range]]:
    return [(terms.code_term(spelling), place) for spelling, place in spellings(text)]


def _words(text: str) -> list[Word]:
    """One for each stem, in order."""
    found = content_words(words(text))
    capitalized = set(words(" ".join(_INNER_CAPITAL.findall(text))))
    by_stem = {stem: word for word, stem in zip(found, stems(found), strict=True)}
    return [Word(word, stem, word in capitalized) for stem, word in by_stem.items()]


def _speakers(found: list[Word], tables: Tables) -> dict[str, Places]:
    which, rows, _ = tables.postings.find(np.array([terms.author_term(word.stem) for word in found], np.uint32))
    frequent = np.flatnonzero(np.bincount(which) >= _SPEAKER_SHARE * len(tables))
    return {found[index].text: tables.timeline.places[rows[which == index]] for index in frequent}


def _without(text: str, periods: list[Dated]) -> str:
    for period in reversed(periods):
        text = text[: period.start] + text[period.end :]
    return text


def _drop(text: str, names: Iterable[str]) -> str:
    """`text` without `names`, or nothing if no word would be left."""
    dropped = set(names)
    if dropped:
        text = _WORD.sub(lambda word: word[0] if dropped.isdisjoint(words(word[1])) else "", text)
    return text if words(text) else ""

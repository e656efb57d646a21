"""Reading a question or an agenda item: its dates, its speakers, its words, and what is left to embed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import regex

from reverie.recall import identifiers, terms
from reverie.recall.corpus import Corpus
from reverie.recall.dates import Period, asked_periods, is_month
from reverie.recall.grammar import AGENDA_WORDS, FIRST_PERSON, PAST_WORDS
from reverie.recall.timeline import Places

_SPEAKER_SHARE = 0.1  # an author of this share of a memory is one of its speakers
_ASKS_WHEN = re.compile(r"^\W*(?:when|wanneer|how long|hoe ?lang)\b|\b(?:what|which) (?:year|month|day|date)\b", re.I)
_ASKS_WHAT_HAPPENED = re.compile(r"\W*(?:why|(?:who|what) \w+[^e]ed)\b", re.I)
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
    periods: list[Period]
    speakers: list[Places]
    asks_when: bool = False
    about_now: bool = False
    about_self: bool = False


def read_question(text: str, today: date, corpus: Corpus) -> Question:
    periods = asked_periods(text, today)
    undated = _without(text, periods)
    words = _words(undated)
    speakers = _speakers(words, corpus)
    said = set(terms.words(text))
    # April and June are also names.
    spoken = _without(text, [period for period in periods if not is_month(text[period.start : period.end])])
    return Question(
        gist=_drop(undated, speakers) or text,
        words=_words(spoken) if words and spoken != undated else words,
        codes=list(identifiers.codes(undated)),
        periods=periods,
        speakers=list(speakers.values()),
        asks_when=_ASKS_WHEN.search(text) is not None,
        about_now=not periods and _is_present(text, said),
        about_self=not said.isdisjoint({*FIRST_PERSON, "my", "our", "mijn"}),
    )


def read_agenda_item(text: str, today: date) -> Question:
    """Its dates say when the item is, and "lunch" says what kind it is. Neither says what to recall."""
    undated = _without(text, asked_periods(text, today))
    words = [word for word in _words(undated) if word.text not in AGENDA_WORDS]
    gist = _drop(undated, AGENDA_WORDS) or text
    return Question(gist, words, list(identifiers.codes(undated)), periods=[], speakers=[])


def _is_present(text: str, said: set[str]) -> bool:
    perfect = said & {"has", "have"} and not said & {"do", "does"}
    return not perfect and PAST_WORDS.isdisjoint(said) and not _ASKS_WHAT_HAPPENED.match(text)


def _words(text: str) -> list[Word]:
    """One for each stem, in order."""
    found = terms.content_words(terms.words(text))
    capitalized = set(terms.words(" ".join(_INNER_CAPITAL.findall(text))))
    by_stem = {stem: word for word, stem in zip(found, terms.stems(found), strict=True)}
    return [Word(word, stem, word in capitalized) for stem, word in by_stem.items()]


def _speakers(words: list[Word], corpus: Corpus) -> dict[str, Places]:
    which, rows, _ = corpus.postings.find(np.array([terms.author_term(word.stem) for word in words], np.uint32))
    frequent = np.flatnonzero(np.bincount(which) >= _SPEAKER_SHARE * len(corpus))
    return {words[index].text: corpus.timeline.places[rows[which == index]] for index in frequent}


def _without(text: str, periods: list[Period]) -> str:
    for period in reversed(periods):
        text = text[: period.start] + text[period.end :]
    return text


def _drop(text: str, names: Iterable[str]) -> str:
    """`text` without `names`, or nothing if no word would be left."""
    dropped = set(names)
    if dropped:
        text = _WORD.sub(lambda word: word[0] if dropped.isdisjoint(terms.words(word[1])) else "", text)
    return text if terms.words(text) else ""

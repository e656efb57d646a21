"""Themes: the areas of life that entries touch, their tags, the words that recur, and what marked each year."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import log

import regex

from reverie.life import Journal, Mention, ReadEntry
from reverie.life.lookup import Entries
from reverie.life.names import spread
from reverie.overview.outline import Outline, most_written, openings
from reverie.overview.quoting import LINES, telling
from reverie.reading.relations import relation_of
from reverie.text.areas import AREAS, HEALTH
from reverie.text.grammar import FUNCTION_WORDS, TITLES, WORDS_THAT_ARE_NAMES, any_of
from reverie.text.languages import in_any_language
from reverie.text.lexicon import NOT_NOUNS, lexicon

_MOST_AREAS = 10
_MOST_TAGS = 10
_MOST_WORDS = 6
_RECURRING = 3  # entries
_SAMPLED = 6
_FULL_YEAR = 25  # entries
_MOST_YEARS = 20
_VAGUE_KINDS = ("time", "person", "noun", "job", "group")
_AREA_OF = {kind: area for area in AREAS if area is not HEALTH for kind in area.kinds}  # health is among the facts
_NO_THEMES = FUNCTION_WORDS | WORDS_THAT_ARE_NAMES | TITLES.keys()
_HAN_OR_KATAKANA = regex.compile(r"\p{Han}{2,}|[\p{Katakana}ー]{3,}")
_HAN_GRAMMAR = regex.compile(any_of(in_any_language("grammar_characters")))


def themes(journal: Journal) -> list[Outline]:
    by_area = defaultdict(list)
    things: dict[str, str] = {}
    known = _theme_words()
    counts = {word: count for word, count in journal.by_word.counts() if word in known}
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        if counts[word] > 1 and 2 * len(journal.by_name[word]) >= counts[word]:
            continue  # it is mostly a name, as that of a cat called Biscuit
        if area := known[word]:
            by_area[area].append(word)
        elif len(things) < _MOST_WORDS and counts[word] >= _RECURRING:
            things.setdefault(lexicon().base(word), word)
    areas = [_of_words(area, found, journal) for area, found in by_area.items()]
    recurring = [_of_words(word.title(), [word], journal) for word in things.values()] + _unspaced(journal)
    return [
        *most_written((outline for outline in areas if len(outline.entries) > 1), _MOST_AREAS),
        *_tags(journal),
        *most_written(recurring, _MOST_WORDS),
    ]


@cache
def _theme_words() -> dict[str, str | None]:
    """Each with the title of its area of life, if it has one."""
    kinds = {word: kind for word, kind in lexicon().kinds.items() if word not in _NO_THEMES and len(word) > 2}
    plain = (word for word, kind in kinds.items() if kind not in NOT_NOUNS and kind not in _VAGUE_KINDS)
    return dict.fromkeys(plain) | {word: _AREA_OF[kind].title for word, kind in kinds.items() if kind in _AREA_OF}


def years(journal: Journal) -> list[Outline]:
    """For each well-filled year, the words that stand out in it against the other years."""
    by_year = journal.lookup(_year_of)
    full = sorted(year for year, size in by_year.counts() if size >= _FULL_YEAR)[-_MOST_YEARS:]
    if len(full) < 2:
        return []
    marked: dict[int, list[tuple[float, str]]] = defaultdict(list)
    by_word, shares = journal.by_word, {year: size / len(journal.entries) for year, size in by_year.counts()}
    for word, total in by_word.counts():
        if total >= 5 and (best := by_word.summary(word, _best_year)):
            year, count = best
            expected = total * shares[year]
            if count >= 2 * expected or (len(full) == 2 and count > 1.6 * expected):
                marked[year].append((count * log(count / expected), word))
    outlines = []
    for year in full:
        quotes = [
            quote
            for _, word in sorted(marked[year], reverse=True)[: LINES + 1]
            for quote in _quotes(word, [one for one in journal.by_word[word] if one.day.year == year], journal, 1)
        ]
        if quotes:
            outlines.append(Outline(f"{year}: {', '.join(map(journal.text_of, quotes))}", by_year[year], quotes))
    return outlines


def _best_year(word: str, entries: Entries) -> tuple[int, int] | None:
    """The year with most of its entries, and how many, for a name or a noun."""
    is_telling = word not in lexicon() or (lexicon().is_noun(word) and not relation_of(word))
    if len(word) < 3 or not word.isalpha() or word in FUNCTION_WORDS or word in TITLES or not is_telling:
        return None
    counts: dict[int, int] = {}
    start = 0
    while start < len(entries):
        end = bisect_right(entries, [year := entries[start].day.year], start + 1, key=_year_of)
        counts[year], start = counts.get(year, 0) + end - start, end
    return max(counts.items(), key=lambda each: each[1])


def _of_words(label: str, found: Sequence[str], journal: Journal) -> Outline:
    """A theme made of `found` words, quoted through the most frequent of them."""
    leading, by_word = found[:LINES], journal.by_word
    quotes = [quote for word in leading for quote in _quotes(word, by_word[word], journal, LINES // len(leading))]
    return Outline(label, set().union(*map(by_word.__getitem__, found)), sorted(quotes))


def _quotes(word: str, entries: Sequence[ReadEntry], journal: Journal, most: int) -> list[Mention]:
    return telling(list(journal.uses(word, spread(entries, _SAMPLED))), journal, most=most)


def _tags(journal: Journal) -> list[Outline]:
    tagged = journal.lookup(_tags_of)
    shown = sorted(tagged, key=lambda tag: (-len(tagged[tag]), tag))[:_MOST_TAGS]
    return [Outline(f"#{tag}", tagged[tag], openings(spread(tagged[tag], LINES), journal)) for tag in shown]


def _unspaced(journal: Journal) -> list[Outline]:
    """Chinese and Japanese words that recur: runs of two to four characters, the longest that keeps its count."""
    found = journal.lookup(_runs_of)
    recurring = (run for run, count in found.counts() if count > 1)
    kept: list[str] = []
    for run in sorted(recurring, key=lambda run: (-len(found[run]), -len(run), run)):
        if len(kept) < _MOST_WORDS and not any(run in other or other in run for other in kept):
            kept.append(run)
    return [Outline(run, found[run], _quotes(run, found[run], journal, LINES)) for run in kept]


def _year_of(entry: ReadEntry) -> list[int]:
    return [entry.day.year]


def _tags_of(entry: ReadEntry) -> list[str]:
    return [tag.removeprefix("#") for tag in entry.stored.tags]


def _runs_of(entry: ReadEntry) -> list[str]:
    runs = (
        run[start : start + length]
        for run in (() if entry.text.isascii() else _HAN_OR_KATAKANA.findall(entry.folded.plain))
        for length in ((2, 3, 4) if run[0] >= "\u3400" else (len(run),))
        for start in range(len(run) - length + 1)
    )
    return [run for run in runs if not _HAN_GRAMMAR.search(run)]

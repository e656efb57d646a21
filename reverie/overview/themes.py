"""Themes: the areas of life that entries touch, their tags, the words that recur, and what marked each year."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

import regex

from reverie.language.areas import AREAS, HEALTH
from reverie.language.corpus import Mention
from reverie.language.grammar import FUNCTION_WORDS, TITLES, WORDS_THAT_ARE_NAMES
from reverie.language.lexicon import lexicon
from reverie.language.relations import relation_of
from reverie.overview.quoting import LINES, telling
from reverie.overview.reading import Draft, Reading, most_written, spread
from reverie.substrate import Span

_MOST_AREAS = 10
_MOST_TAGS = 10
_MOST_WORDS = 6
_SAMPLED = 8
_FULL_YEAR = 25  # entries
_MOST_YEARS = 20
_VAGUE_KINDS = ("time", "person", "noun", "job", "group")
_AREA_OF = {kind: area for area in AREAS for kind in area.kinds}
_HAN_OR_KATAKANA = regex.compile(r"\p{Han}{2,}|[\p{Katakana}ー]{3,}")
_MAY_BE_UNSPACED = re.compile(r"[\u30a0-\u9fff]")
_HAN_GRAMMAR = regex.compile("[的了是在和我你他她们这那有也都就不很今明昨天一个去说]")


def themes(reading: Reading) -> list[Draft]:
    by_area = defaultdict(list)
    plain_nouns: dict[str, str] = {}
    for word in sorted(reading.notes_with, key=lambda word: (-len(reading.notes_with[word]), word)):
        kind = lexicon().kind(word)
        if word in FUNCTION_WORDS or word in WORDS_THAT_ARE_NAMES or word in TITLES or len(word) < 3:
            continue
        if kind in _AREA_OF and _is_no_name(word, reading):
            by_area[_AREA_OF[kind]].append(word)
        elif len(plain_nouns) < _MOST_WORDS and _is_recurring_thing(word, reading):
            plain_nouns.setdefault(lexicon().base(word), word)
    by_area.pop(HEALTH, None)  # it has its place among the facts
    areas = [_of_words(area.title, found, reading) for area, found in by_area.items()]
    recurring = [_of_words(word.title(), [word], reading) for word in plain_nouns.values()] + _unspaced(reading)
    return [
        *most_written((draft for draft in areas if draft.quotes and len(draft.notes) > 1), _MOST_AREAS),
        *_tags(reading),
        *most_written((draft for draft in recurring if draft.quotes), _MOST_WORDS),
    ]


def years(reading: Reading) -> list[Draft]:
    """For each well-filled year, the words that stand out in it against the other years."""
    year_of = [note.occurred_at.year for note in reading.notes]
    sizes = Counter(year_of)
    full = sorted(year for year, size in sizes.items() if size >= _FULL_YEAR)[-_MOST_YEARS:]
    if len(full) < 2:
        return []
    marked: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for word, notes in reading.notes_with.items():
        if len(notes) >= 5 and len(word) > 2 and word.isalpha() and _may_mark_a_year(word):
            year, count = Counter(map(year_of.__getitem__, notes)).most_common(1)[0]
            expected = len(notes) * sizes[year] / len(year_of)
            if count >= 2 * expected or (len(full) == 2 and count > 1.6 * expected):
                marked[year].append((count * log(count / expected), word))
    drafts = []
    for year in full:
        inside = frozenset(index for index, each in enumerate(year_of) if each == year)
        quotes = [
            quote
            for _, word in sorted(marked[year], reverse=True)[: LINES + 1]
            for quote in _quotes(word, [index for index in reading.notes_with[word] if index in inside], reading, 1)
        ]
        written = ", ".join(quote.span.of(reading.notes[quote.note].text) for quote in quotes)
        if quotes:
            drafts.append(Draft(f"{year}: {written}", inside, quotes))
    return drafts


def _is_recurring_thing(word: str, reading: Reading) -> bool:
    is_thing = lexicon().is_noun(word) and lexicon().kind(word) not in _VAGUE_KINDS
    return is_thing and len(reading.notes_with[word]) > 2 and _is_no_name(word, reading)


def _is_no_name(word: str, reading: Reading) -> bool:
    """False for Lord Sandwich, and for a cat called Biscuit."""
    texts = [reading.notes[index].text for index in spread(reading.notes_with[word], _SAMPLED)]
    capital = word.title()
    return 2 * sum(word in text or text.startswith(capital) or f". {capital}" in text for text in texts) > len(texts)


def _may_mark_a_year(word: str) -> bool:
    is_name = word not in lexicon()
    return (
        word not in FUNCTION_WORDS
        and word not in TITLES
        and (is_name or (lexicon().is_noun(word) and not relation_of(word)))
    )


def _of_words(label: str, found: Sequence[str], reading: Reading) -> Draft:
    """A theme made of `found` words, quoted through the most frequent of them."""
    leading = found[:LINES]
    quotes = [
        quote for word in leading for quote in _quotes(word, reading.notes_with[word], reading, LINES // len(leading))
    ]
    return Draft(label, frozenset(reading.notes_with_any(found)), sorted(quotes))


def _quotes(word: str, notes: Sequence[int], reading: Reading, most: int) -> list[Mention]:
    return telling(list(reading.uses(word, spread(notes, _SAMPLED))), reading, most=most)


def _tags(reading: Reading) -> list[Draft]:
    tagged = defaultdict(list)
    for index, note in enumerate(reading.notes):
        for tag in note.tags:
            tagged[tag.removeprefix("#")].append(index)
    shown = sorted(tagged, key=lambda tag: (-len(tagged[tag]), tag))[:_MOST_TAGS]
    return [Draft(f"#{tag}", frozenset(tagged[tag]), reading.openings(spread(tagged[tag], LINES))) for tag in shown]


def _unspaced(reading: Reading) -> list[Draft]:
    """Chinese and Japanese words that recur: runs of two to four characters, the longest that keeps its count."""
    found: dict[str, dict[int, Span]] = defaultdict(dict)
    for index, note in enumerate(reading.notes):
        for run in () if not _MAY_BE_UNSPACED.search(note.text) else _HAN_OR_KATAKANA.finditer(note.text):
            lengths = (2, 3, 4) if run[0][0] >= "\u3400" else (len(run[0]),)
            for length in lengths:
                for start in range(run.start(), run.end() - length + 1):
                    found[note.text[start : start + length]].setdefault(index, Span(start, start + length))
    recurring = (term for term, notes in found.items() if len(notes) > 1 and not _HAN_GRAMMAR.search(term))
    kept: list[str] = []
    for term in sorted(recurring, key=lambda term: (-len(found[term]), -len(term), term)):
        if len(kept) < _MOST_WORDS and not any(term in other or other in term for other in kept):
            kept.append(term)
    return [
        Draft(term, frozenset(found[term]), telling([Mention(*each) for each in found[term].items()], reading))
        for term in kept
    ]

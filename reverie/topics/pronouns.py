"""Sentences that carry on about the topic without naming it: "Her results came back"."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta

import regex

from reverie.life import Life, ReadEntry
from reverie.life.names import spread
from reverie.reading.marks import Kind, Sign
from reverie.reading.relations import gender_of, relation_of, role_words
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import PRONOUNS, TITLES, Gender, any_of
from reverie.text.lexicon import lexicon
from reverie.text.words import words
from reverie.topics.finding import Clue, Clues

_PATIENCE = 3  # sentences about nobody, after which a pronoun could be anyone
_STILL_IN_MIND = timedelta(days=21)
_EARLY = 12  # characters into the next entry, within which a pronoun can only look back
_SAMPLE = 40  # entries that are read for someone's pronoun
_GENDER_OF = {word: gender for gender, forms in PRONOUNS.items() for word in forms if not word.endswith("self")}
_PRONOUN = re.compile(rf"[她他](?![们們人])|\b{any_of(_GENDER_OF)}\b", re.I)
_BOTH = regex.compile(r"(?:we|they)\s+(?:both|two)\b|both\s+of\s+us\b|they\b", regex.I)
_THING = regex.compile(
    r"(?:it|its|they|that|this)\b(?!(?:['’]s| is| was)? (?:rain|snow|morning|evening|afternoon|week|night|day|year))",
    regex.I,
)


def about_someone(found: Mapping[int, set[Span]], own: set[str], gender: Gender | None, life: Life) -> Clues:
    """Follow "he" or "she" from each sentence in `found`, also into the next entries, until someone else comes up."""
    gender = gender or _usual_gender(found, own, life)
    for index, matched in found.items():
        for sentence in matched:
            idle, following = 0, gender
            for position, (later, span) in enumerate(_after(index, sentence, life)):
                if idle >= _PATIENCE or span in found.get(later, ()):
                    break
                entry = life.entries[later]
                pronoun = _first_pronoun(entry, span, following)
                lead = Span(span.start, pronoun.start() if pronoun else span.end)
                is_late = later != index and span == entry.sentences[0] and lead.end - lead.start > _EARLY
                if is_late or _has_someone_else(entry, lead, own, following, life):
                    break
                if pronoun:
                    idle, following = 0, _GENDER_OF.get(fold(pronoun[0]))
                    source = "an earlier sentence" if later == index else "an earlier entry"
                    yield later, Clue(span, f"“{pronoun[0]}” carries on from {source}")
                elif position == 0 and later == index and _BOTH.match(entry.text, *span):
                    yield later, Clue(span, "carries on from the sentence before")
                else:
                    idle += 1


def about_something(found: Mapping[int, set[Span]], life: Life) -> Clues:
    """Sentences that open with "it" straight after a match."""
    for index, matched in found.items():
        carried = False
        for span in life.entries[index].sentences:
            pronoun = _THING.match(life.entries[index].text, *span) if carried else None
            if pronoun:
                yield index, Clue(span, f"“{pronoun[0]}” carries on from the sentence before")
            carried = span in matched or pronoun is not None


def _after(index: int, sentence: Span, life: Life) -> Iterator[tuple[int, Span]]:
    own = life.entries[index].sentences
    yield from ((index, own[position]) for position in range(bisect_right(own, sentence), len(own)))
    for later in range(index + 1, len(life.entries)):
        if life.entries[later].day - life.entries[later - 1].day > _STILL_IN_MIND:
            return
        yield from ((later, span) for span in life.entries[later].sentences)


def _first_pronoun(entry: ReadEntry, span: Span, gender: Gender | None) -> re.Match[str] | None:
    found = _PRONOUN.finditer(entry.text, *span)
    return next((one for one in found if gender in (None, _GENDER_OF.get(fold(one[0])))), None)


def _has_someone_else(entry: ReadEntry, span: Span, own: set[str], gender: Gender | None, life: Life) -> bool:
    """Whether someone comes up here whom the pronoun could mean as well."""
    return any(gender is None or theirs in (None, gender) for theirs in _others(entry, span, own, life))


def _others(entry: ReadEntry, span: Span, own: set[str], life: Life) -> Iterator[Gender | None]:
    """The gender of each, where it is known."""
    for mark in entry.marks(Kind.NAME, span):
        parts = words(mark.of(entry.text))
        people, name = life.people.called(" ".join(parts)), life.people.names.get(" ".join(parts))
        is_unknown = not mark.flags & (Sign.PLACE | Sign.THING | Sign.UNPROVEN) and not (name and name.sort == "place")
        if parts and own.isdisjoint(parts) and (people or is_unknown):
            yield TITLES.get(parts[0]) or (gender_of(people[0].relation or "") if people else None)
    for word in role_words().intersection(words(span.of(entry.text))) - own:
        if (relation := relation_of(word)) and lexicon().kind(word) != "animal":
            yield gender_of(relation)


def _usual_gender(found: Mapping[int, set[Span]], own: set[str], life: Life) -> Gender | None:
    """The pronoun in the sentences that name nobody else, if it is nearly always the same."""
    votes: Counter[Gender | None] = Counter()
    for index in spread(list(found), _SAMPLE):
        entry = life.entries[index]
        for span in spread(sorted(found[index]), _PATIENCE):
            pronoun = _first_pronoun(entry, span, None)
            if pronoun and not _has_someone_else(entry, Span(span.start, pronoun.start()), own, None, life):
                votes[_GENDER_OF.get(fold(pronoun[0]))] += 1
    return next((gender for gender, count in votes.items() if count >= 3 and 4 * count >= 3 * votes.total()), None)

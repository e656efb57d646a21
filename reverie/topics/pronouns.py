"""Sentences that carry on about the topic without naming it: "Her results came back"."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta

import regex

from reverie.life import Life
from reverie.reading.relations import could_be_name, gender_of, relation_of
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import PRONOUNS, TITLES, Gender
from reverie.text.lexicon import lexicon
from reverie.topics.finding import Clue

_PATIENCE = 3  # sentences about nobody, after which a pronoun could be anyone
_STILL_IN_MIND = timedelta(days=21)
_GENDER_OF = {word: gender for gender, forms in PRONOUNS.items() for word in forms}
_WORD = regex.compile(r"[她他](?![们們人])|[\p{Latin}\p{Cyrillic}\p{Greek}\p{M}]+")
_BOTH = regex.compile(r"(?:we|they)\s+(?:both|two)\b|both\s+of\s+us\b|they\b", regex.I)
_THING = regex.compile(
    r"(?:it|its|they|that|this)\b(?!(?:['’]s| is| was)? (?:rain|snow|morning|evening|afternoon|week|night|day|year))",
    regex.I,
)


def about_someone(
    found: Mapping[int, set[Span]], own: set[str], gender: Gender | None, life: Life
) -> Iterator[tuple[int, Clue]]:
    """Follow "he" or "she" from each sentence in `found`, also into the next entries, until someone else comes up."""
    others = {fold(each.name): gender_of(each.relation) for each in life.introductions}
    gender = gender or _usual_gender(found, own, others, life)
    for index, matched in found.items():
        for sentence in matched:
            idle, following = 0, gender
            for position, (later, span) in enumerate(_after(index, sentence, life)):
                if idle >= _PATIENCE or span in found.get(later, ()):
                    break
                text = span.of(life.entries[later].text)
                pronoun, is_taken_over = _first_pronoun(text, own, following, others)
                if pronoun:
                    idle, following = 0, _GENDER_OF[fold(pronoun)]
                    source = "an earlier sentence" if later == index else "an earlier entry"
                    yield later, Clue(span, f"“{pronoun}” carries on from {source}")
                elif is_taken_over:
                    break
                elif position == 0 and later == index and _BOTH.match(text):
                    yield later, Clue(span, "carries on from the sentence before")
                else:
                    idle += 1


def about_something(found: Mapping[int, set[Span]], life: Life) -> Iterator[tuple[int, Clue]]:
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


def _first_pronoun(
    sentence: str, own: set[str], gender: Gender | None, others: Mapping[str, Gender | None]
) -> tuple[str | None, bool]:
    """The first fitting pronoun; or, as the second value, that someone else whom it could mean comes first."""
    previous = ""
    for position, word in enumerate(_WORD.findall(sentence)):
        plain = fold(word)
        if plain in _GENDER_OF:
            if gender in (None, _GENDER_OF[plain]):
                return word, False
        elif plain not in own and _is_someone(word, previous, position, others):
            theirs = (
                others.get(plain) or TITLES.get(plain) or TITLES.get(previous) or gender_of(relation_of(plain) or "")
            )
            if gender is None or theirs in (None, gender):
                return None, True
        previous = plain
    return None, False


def _is_someone(word: str, previous: str, position: int, others: Mapping[str, Gender | None]) -> bool:
    plain = fold(word)
    if relation_of(plain) is not None and lexicon().kind(plain) != "animal":
        return True
    if not word.istitle() or not could_be_name(word) or lexicon().kind(word) == "place" or previous in ("in", "at"):
        return False
    return position > 0 or plain in others or plain not in lexicon()


def _usual_gender(
    found: Mapping[int, set[Span]], own: set[str], others: Mapping[str, Gender | None], life: Life
) -> Gender | None:
    """The pronoun that follows the name within its sentence, if it is nearly always the same."""
    votes: Counter[Gender] = Counter()
    for index, matched in found.items():
        for sentence in matched:
            words = _WORD.findall(sentence.of(life.entries[index].text))
            named = next((position for position, word in enumerate(words) if fold(word) in own), None)
            if named is not None and (pronoun := _first_pronoun(" ".join(words[named:]), own, None, others)[0]):
                votes[_GENDER_OF[fold(pronoun)]] += 1
    return next((gender for gender, count in votes.items() if count >= 3 and 4 * count >= 3 * votes.total()), None)

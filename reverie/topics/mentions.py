"""Where a text mentions the topic itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from reverie.life import Life
from reverie.reading.context import context
from reverie.reading.ownership import is_own_relation, owner
from reverie.reading.usage import usage
from reverie.text import Span
from reverie.text.folding import Folded, fold
from reverie.text.grammar import DETERMINERS, IGNORED, MINE, TITLES, WORDS_THAT_ARE_NAMES
from reverie.text.identifiers import code_places, is_code
from reverie.text.lexicon import lexicon
from reverie.text.phrases import Place, places
from reverie.topics.finding import Clue
from reverie.topics.wording import Topic

# A "wordlike" name is also an everyday word.
TargetKind = Literal["identifier", "relation", "name", "wordlike", "acronym", "subject"]

_SAMPLE = 60  # places


@dataclass(frozen=True, slots=True)
class Target:
    """A topic, and what sort of thing this person's entries show it to be."""

    topic: Topic
    kind: TargetKind
    spellings: tuple[tuple[str, ...], ...]

    @property
    def is_name(self) -> bool:
        return self.kind in ("name", "wordlike")


def target_of(topic: Topic, life: Life) -> Target:
    kind = _kind(topic, life)
    *leading, last = topic.words
    numbers = _other_numbers(last) if kind == "subject" else []
    spellings = [(*leading, word) for word in [last, *numbers]]
    if topic.written.startswith(("O", "D")) and topic.written[1:].istitle() and topic.written.isalpha():
        spellings.append((last[0], last[1:]))  # O'Brien, typed without its apostrophe
    return Target(topic, kind, tuple(spellings))


def every_mention(target: Target, life: Life) -> list[tuple[int, Clue]]:
    """The clues in all entries, each with the position of its entry."""
    if target.kind == "identifier":
        positions: Iterable[int] = range(len(life.entries))
    else:
        positions = sorted({at for spelling in target.spellings for at in life.holding(max(spelling, key=len))})
    return [(at, clue) for at in positions for clue in mentions(target, life.entries[at].folded)]


def mentions(target: Target, text: Folded) -> Iterator[Clue]:
    """The clues in an entry's text: certain ones, and those where the same letters may mean something else."""
    if target.kind == "identifier":
        for span, doubt in code_places("".join(target.topic.words), text):
            yield Clue(span, doubt or "has this number", certain=not doubt)
    for spelling in target.spellings:
        for place in places(spelling, text):
            if clue := _judge(target, text.text, place):
                yield clue


def _kind(topic: Topic, life: Life) -> TargetKind:
    if is_code("".join(topic.words)):
        return "identifier"
    if not topic.words[0][0].isalnum():
        return "subject"
    if topic.is_relation:
        return "relation"
    if len(topic.words) > 1:
        if topic.title and not topic.whose:
            return "name"
        is_plain = all(word in lexicon() or word.isdigit() or len(word) < 3 for word in topic.words)
        if "'" in fold(topic.written)[2:] or (is_plain and not _is_capitalised(topic, life)):
            return "subject"
        return "name" if _is_capitalised(topic, life) or topic.written.istitle() else "subject"
    word = topic.words[0]
    is_word = word in lexicon() or word in WORDS_THAT_ARE_NAMES or word in IGNORED
    if topic.written.isupper() and (is_word or word in TITLES) and _is_written_so(topic, life):
        return "acronym"
    if is_word:
        return "wordlike" if _is_wordlike_name(topic, life) else "subject"
    is_caseless = topic.written.lower() == topic.written.upper()
    is_introduced = topic.relation is not None or (not topic.owned and life.people.called(word))
    return (
        "name" if is_caseless or is_introduced or topic.written.istitle() or _is_capitalised(topic, life) else "subject"
    )


def _is_capitalised(topic: Topic, life: Life) -> bool:
    """Whether the entries mostly give its last word a capital."""
    found = islice(life.places(topic.words), _SAMPLE)
    written = [place.span.of(life.entries[index].text).split()[-1] for index, place in found]
    return 2 * sum(word[0].isupper() and not word.isupper() for word in written) > len(written)


def _is_written_so(topic: Topic, life: Life) -> bool:
    return topic.words[0] not in WORDS_THAT_ARE_NAMES and any(
        place.span.of(life.entries[index].text).isupper() for index, place in life.places(topic.words)
    )


def _is_wordlike_name(topic: Topic, life: Life) -> bool:
    word = topic.words[0]
    is_given_name = word in WORDS_THAT_ARE_NAMES
    if topic.title or topic.relation or any(fold(each.name).split()[0] == word for each in life.introductions):
        return True
    if word in IGNORED or (is_given_name and not topic.written.islower()):
        return True
    if topic.owned or (topic.written.islower() and not is_given_name):
        return False
    return any(_stands_as_name(life.entries[index].text, place.span) for index, place in life.places(topic.words))


def _stands_as_name(text: str, span: Span) -> bool:
    around = context(text, span)
    in_longer_name = around.before.istitle() and around.earlier != ""
    is_alone = not (around.opens or in_longer_name or fold(around.before) in DETERMINERS or around.before == "of")
    return span.of(text).istitle() and is_alone


def _other_numbers(word: str) -> list[str]:
    """The singular of a plural noun, or the plural of a singular."""
    known = lexicon()
    if not known.is_noun(word):
        return []
    base = known.base(word)
    plurals = [form for form in (f"{base}s", f"{base}es", f"{base[:-1]}ies") if known.base(form) == base]
    return [form for form in (base, *plurals) if form != word and known.is_noun(form)]


def _judge(target: Target, text: str, place: Place) -> Clue | None:
    topic, span = target.topic, place.span
    mentioned = f"mentions “{topic.written}”"
    doubt = place.doubt
    if target.kind == "relation":
        is_own = is_own_relation(text, span) if topic.owned else True
        if is_own is False:
            return (
                Clue(span, f"“{span.of(text)}” may be someone else's", is_stray=True) if _says_my(text, span) else None
            )
        doubt = doubt or (None if is_own else "may be yours")
    elif target.kind == "wordlike":
        used = usage(text, span)
        if used == "word":
            is_grammar = topic.words[0] in IGNORED and not span.of(text).istitle()
            return None if is_grammar else Clue(span, f"“{span.of(text)}” seems to be no name here", is_stray=True)
        doubt = doubt or (None if used == "name" else "may not be the name here")
    elif target.kind == "acronym" and not span.of(text).isupper():
        stray = Clue(span, f"“{span.of(text)}” is not in capitals here", is_stray=True)
        return None if topic.words[0] in IGNORED else stray
    elif topic.owned and owner(text, span) == "other":
        doubt = "may be someone else's"
    if target.is_name and _names_a_place(text, span):
        doubt = "is part of a place's name"
    if topic.title and _has_other_title(topic.title, text, span):
        doubt = "has another title here"
    return Clue(span, f"“{span.of(text)}” {doubt}") if doubt else Clue(span, mentioned, certain=True)


def _says_my(text: str, span: Span) -> bool:
    """As "my brother-in-law" does, which has the letters of "my brother"."""
    return fold(context(text, span).before) in MINE


def _names_a_place(text: str, span: Span) -> bool:
    """As Ann does in Ann Arbor, and York in New York."""
    around, written = context(text, span), span.of(text)
    return "place" in (lexicon().kind(f"{written} {around.after}"), lexicon().kind(f"{around.before} {written}"))


def _has_other_title(title: str, text: str, span: Span) -> bool:
    other = fold(context(text, span).before)
    return other in TITLES and TITLES[other] != TITLES[title]

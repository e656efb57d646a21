"""Where a text mentions the topic itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reverie.forgetting.topic.finding import Clue
from reverie.forgetting.topic.numbers import is_identifier, number_clues
from reverie.forgetting.topic.wording import Topic
from reverie.language.context import context
from reverie.language.corpus import Corpus
from reverie.language.folding import Folded, fold
from reverie.language.grammar import DETERMINERS, FUNCTION_WORDS, TITLES, WORDS_THAT_ARE_NAMES
from reverie.language.lexicon import lexicon
from reverie.language.ownership import is_own_relation, owner
from reverie.language.phrases import Place, places
from reverie.language.usage import MONTHS, usage
from reverie.substrate import Span

# A "wordlike" name is also an everyday word.
Kind = Literal["identifier", "relation", "name", "wordlike", "acronym", "subject"]


@dataclass(frozen=True, slots=True)
class Target:
    """A topic, and what sort of thing this person's entries show it to be."""

    topic: Topic
    kind: Kind
    spellings: tuple[tuple[str, ...], ...]
    may_mean_the_word: bool

    @property
    def is_name(self) -> bool:
        return self.kind in ("name", "wordlike")


def target_of(topic: Topic, corpus: Corpus) -> Target:
    kind = _kind(topic, corpus)
    *leading, last = topic.words
    numbers = _other_numbers(last) if kind == "subject" else []
    spellings = [(*leading, word) for word in [last, *numbers]]
    if topic.written.startswith(("O", "D")) and topic.written[1:].istitle() and topic.written.isalpha():
        spellings.append((last[0], last[1:]))  # O'Brien, typed without its apostrophe
    return Target(topic, kind, tuple(spellings), kind == "wordlike" and _may_mean_the_word(topic, corpus))


def mentions(target: Target, text: Folded) -> Iterator[Clue]:
    """The clues in an entry's text: certain ones, and those where the same letters may mean something else."""
    if target.kind == "identifier":
        yield from number_clues("".join(target.topic.words), text)
    for spelling in target.spellings:
        for place in places(spelling, text):
            if clue := _judge(target, text.text, place):
                yield clue


def _kind(topic: Topic, corpus: Corpus) -> Kind:
    if is_identifier("".join(topic.words)):
        return "identifier"
    if not topic.words[0][0].isalnum():
        return "subject"
    if topic.is_relation:
        return "relation"
    if len(topic.words) > 1:
        is_plain = all(word in lexicon() or word.isdigit() or len(word) < 3 for word in topic.words)
        if "'" in fold(topic.written)[2:] or (is_plain and not _is_capitalised(topic, corpus)):
            return "subject"
        return "name" if _is_capitalised(topic, corpus) or topic.written.istitle() else "subject"
    word = topic.words[0]
    is_word = word in lexicon() or word in WORDS_THAT_ARE_NAMES
    if topic.written.isupper() and (is_word or word in TITLES) and _is_written_so(topic, corpus):
        return "acronym"
    if is_word:
        return "wordlike" if _is_wordlike_name(topic, corpus) else "subject"
    is_caseless = topic.written.lower() == topic.written.upper()
    is_introduced = topic.relation is not None or any(fold(each.name) == word for each in corpus.introductions)
    return (
        "name"
        if is_caseless or is_introduced or topic.written.istitle() or _is_capitalised(topic, corpus)
        else "subject"
    )


def _is_capitalised(topic: Topic, corpus: Corpus) -> bool:
    """Whether the entries mostly give its last word a capital."""
    written = [place.span.of(corpus.notes[index].text).split()[-1] for index, place in corpus.places(topic.words)]
    return 2 * sum(word[0].isupper() and not word.isupper() for word in written) > len(written)


def _is_written_so(topic: Topic, corpus: Corpus) -> bool:
    return topic.words[0] not in WORDS_THAT_ARE_NAMES and any(
        place.span.of(corpus.notes[index].text).isupper() for index, place in corpus.places(topic.words)
    )


def _is_wordlike_name(topic: Topic, corpus: Corpus) -> bool:
    word = topic.words[0]
    is_given_name = word in WORDS_THAT_ARE_NAMES
    if topic.title or topic.relation or any(fold(each.name).split()[0] == word for each in corpus.introductions):
        return True
    if is_given_name and (word in FUNCTION_WORDS or not topic.written.islower()):
        return True
    if topic.owned or (topic.written.islower() and not is_given_name):
        return False
    return any(_stands_as_name(corpus.notes[index].text, place.span) for index, place in corpus.places(topic.words))


def _may_mean_the_word(topic: Topic, corpus: Corpus) -> bool:
    """Whoever types "bill", or "June" while knowing nobody of that name, may not mean a person."""
    word = topic.words[0]
    if topic.relation or topic.title or word == "will" or any(fold(each.name) == word for each in corpus.introductions):
        return False
    if word in MONTHS or (word in WORDS_THAT_ARE_NAMES and not topic.written.islower()):
        return all(usage(corpus.notes[index].text, place.span) != "name" for index, place in corpus.places([word]))
    return True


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
            return None
        doubt = doubt or (None if is_own else "may be yours")
    elif target.kind == "wordlike":
        used = usage(text, span)
        is_auxiliary = topic.words[0] in FUNCTION_WORDS and not span.of(text).istitle()
        if used == "word" and (is_auxiliary or not target.may_mean_the_word):
            return None
        doubt = doubt or {"name": None, "unsure": "may not be the name here", "word": "is not a name here"}[used]
    elif target.kind == "acronym" and not span.of(text).isupper():
        return None
    elif topic.owned and owner(text, span) == "other":
        doubt = "may be someone else's"
    if target.is_name and _names_a_place(text, span):
        doubt = "is part of a place's name"
    if topic.title and _has_other_title(topic.title, text, span):
        doubt = "has another title here"
    return Clue(span, f"“{span.of(text)}” {doubt}") if doubt else Clue(span, mentioned, certain=True)


def _names_a_place(text: str, span: Span) -> bool:
    """As Ann does in Ann Arbor, and York in New York."""
    around, written = context(text, span), span.of(text)
    return "place" in (lexicon().kind(f"{written} {around.after}"), lexicon().kind(f"{around.before} {written}"))


def _has_other_title(title: str, text: str, span: Span) -> bool:
    other = fold(context(text, span).before)
    return other in TITLES and TITLES[other] != TITLES[title]

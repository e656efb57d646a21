"""What the writer says of themselves that stays true: name, home, work, tastes, health and habits."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from reverie.reading.context import context
from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mark
from reverie.reading.relations import could_be_name, relation_of
from reverie.reading.voice import Voice
from reverie.text import Span
from reverie.text.grammar import FUNCTION_WORDS
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import words

LASTING = ENGLISH.words("lasting")

_FIGURATIVE = ENGLISH.words("figurative")
_WHERE = ENGLISH.words("before_a_place")
_DRUG_ENDINGS = tuple(ENGLISH.words("drug_endings"))
_SAYS_I = re.compile(r"(?:i|im|we|my|our)\b")
_AS_A_SUBJECT = re.compile(r"\b(?:about|on the subject of) $")


def facts(scan: Scan, voice: Voice) -> Iterator[Mark]:
    found = [*_stated(scan, voice), *_health(scan, voice), *_habits(scan, voice)]
    return (mark for mark in found if not voice.is_unreal(mark.span))


def is_medical(word: str) -> bool:
    """Whether a folded word is an ailment, a medicine or a specialist."""
    kind = lexicon().kind(word) or lexicon().kind(word.title())
    is_drug = kind is None and len(word) > 7 and word.endswith(_DRUG_ENDINGS)
    is_specialist = kind == "care" and word.endswith(("ologist", "iatrist"))
    return word not in _FIGURATIVE and (word in LASTING or is_drug or is_specialist or kind in ("ailment", "medicine"))


def _stated(scan: Scan, voice: Voice) -> Iterator[Mark]:
    for cue, (kind, fits) in _STATED.items():
        for match in scan.cues(cue):
            span = Span(*match.span())
            if match.lastindex and not fits(scan.text[slice(*match.span(match.lastindex))]):
                continue
            # In "Sam sold up and moved to Leeds", it was not the writer who moved.
            may_be_anothers = scan.lower.endswith(" and ", 0, span.start) and not _SAYS_I.match(match[0])
            if voice.is_about_the_writer(span) if may_be_anothers else not voice.is_someone_elses(span):
                yield Mark(kind, *span)


def _health(scan: Scan, voice: Voice) -> Iterator[Mark]:
    named = scan.words_that(is_medical) if scan.language is ENGLISH else []
    for span in [*(span for span in named if _is_meant_medically(scan, span)), *scan.spans("health")]:
        if voice.is_about_the_writer(span):
            yield Mark(Kind.HEALTH, *span)


def _is_meant_medically(scan: Scan, span: Span) -> bool:
    """Not so in "camping in Wales", or "a book about cancer"."""
    written = span.of(scan.text)
    around = context(scan.text, span)
    is_name = written.istitle() and not around.opens and (lexicon().kind(written) == "place" or around.before in _WHERE)
    return not is_name and not _AS_A_SUBJECT.search(scan.lower, max(0, span.start - 20), span.start)


def _habits(scan: Scan, voice: Voice) -> Iterator[Mark]:
    for span in scan.spans("habit"):
        is_own = scan.lower.startswith("i ", span.start) or voice.is_about_the_writer(span)
        if is_own and not voice.is_denied(span):
            yield Mark(Kind.HABIT, *span)


def _is_a_given_name(word: str) -> bool:
    """ "I'm Ama", but not "I'm Dutch" or "I'm Googling"."""
    is_quality = lexicon().kind(word.lower()) in ("adj", "adv") or (len(word) > 6 and word.endswith("ing"))
    return word.istitle() and could_be_name(word) and not is_quality


def _is_a_place(word: str) -> bool:
    is_thing = word.lower() in lexicon() and lexicon().kind(word.lower()) not in ("site", "adj", "faith")
    return word[0].isdigit() or (word[0].isupper() and (lexicon().kind(word) == "place" or not is_thing))


def _is_a_trade(phrase: str) -> bool:
    """ "I'm a baker", but not "I'm a mess"."""
    described = takewhile(lambda word: word not in FUNCTION_WORDS, words(phrase))
    return any(lexicon().kind(word) in ("job", "care") and relation_of(word) for word in described)


def _is_a_thing(word: str) -> bool:
    plain = word.lower()
    return plain not in FUNCTION_WORDS and lexicon().kind(plain) != "adv" and not plain.endswith(("ly", "like"))


_STATED: dict[str, tuple[Kind, Callable[[str], bool]]] = {
    "identity": (Kind.IDENTITY, _is_a_given_name),
    "home": (Kind.HOME, _is_a_place),
    "work": (Kind.WORK, _is_a_trade),
    "employer": (Kind.WORK, lambda word: word[0].isupper()),
    "taste": (Kind.TASTE, _is_a_thing),
}

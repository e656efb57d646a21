"""The functions that read an entry, a journal, a topic or a question."""

from collections.abc import Callable
from functools import cache

from model.bench.parsers.targets import NEXT, PLAIN, Shape, Target, repeats
from model.bench.storeless import FIRST, life_of
from reverie.answers.inquiry import read_inquiry
from reverie.life import Life
from reverie.notices.choosing import listed
from reverie.reading.reader import read
from reverie.text import CUT, Span, Substrate, blocks, identifiers, passages, phrases, sentences, tokens, words
from reverie.text.dates import prose, stamps
from reverie.text.folding import Folded, fold
from reverie.topics.coverage import cover
from reverie.writing import aligning, cutting, likeness
from reverie.writing.traces import sizes_touched

TODAY = FIRST.date()

_SCRIPTS = [
    *PLAIN,
    *repeats("é", "王", "ß", "한", "👨‍", "a'", "a-", "A"),
    Shape("\u0301", "e"),
    Shape("\u0301\u0323", "e"),
]
_MARKS = repeats(
    ".", ". ", "!", "-", "(", '"', "“a ", "'a ", "a, ", "a.", "A. ", "Dr. ", CUT, "# a\n", "a:\n", "> a\n", "- "
)
_PADDED = [*repeats(" ", "\n", ")", before="Tea.", after="x"), *repeats(" ", before="# a", after="b\nc")]
_CODES = [
    *repeats("1 ", "1-", "1.", "1,", "A1", "A1-", "a@", "a.", "+1 ", "http://", "NL91 ", "€1 "),
    Shape("a.", "a@"),
]
_DAYS = [
    *repeats("May ", "5 May ", "1/", "1/2 ", "Monday, ", "next ", "tomorrow ", "1 and ", "2024-01-", "two ", "9:30 "),
    *repeats(" ", before="on 5", after="x May"),
]
_PROSE = [
    *repeats(
        "Sam ", "Sam, ", "Sam and ", "Sam's ", "my ", "my wife ", "my wife Ann, ", "I ", "not ", "I will ", "I ran "
    ),
    *repeats("I must call Sam tomorrow. ", "I live in Leeds and ", "Sam said ", "- [ ] pay\n", "sam met ann ", "Ma§ "),
    *repeats(" ", before="My wife", after="Ann will call"),
]
_ANY = list(dict.fromkeys([*_SCRIPTS, *_MARKS, *_PADDED, *_CODES, *_DAYS, *_PROSE]))
_LINES = (
    "I ran with Sam. She was tired.",
    "I promised to send Sam the report.",
    "Lunch with my friend Ma§ tomorrow.",
    "I met Sam Ma§ today.",
    "I must pay the § bill. Paid the bill.",
)
_JOURNALS = [*repeats(*(line + end for line in _LINES for end in (NEXT, " "))), *repeats("Sam ", "Sam, "), *PLAIN[-2:]]
_ASKED = [
    *PLAIN,
    *repeats("Sam ", "Sam and ", "my ", "my wife's ", "about ", "how many ", "in May ", "?", '"', "Ma§, "),
]
_NOTES = [*PLAIN, *repeats("Tea with §. ", "a, ", f"a {CUT} ", f"Tea. {CUT} ")]


def _journal(text: str) -> Life:
    """A hundred entries a day, so that those of a long journal are still recent enough to bear on each other."""
    return life_of(*filter(sentences, text.split(NEXT)), days=0.01)


def _of_journal(view: Callable[[Life], object]) -> Callable[[str], object]:
    return lambda text: view(_journal(text))


@cache
def _small_life() -> Life:
    return life_of("My wife Ann met Sam in May.", "I promised Sam the report. She has a migraine.")


def _places(text: str) -> list[Span]:
    folded = Folded(text)
    found = [
        *phrases.places(["a"], folded),
        *phrases.places(["a", "b"], folded),
        *identifiers.code_places("a1a1a1", folded),
    ]
    return [place.span for place in found]


def _cut(text: str) -> object:
    return cutting.cut(text, Substrate().cells(text), tokens(text)[::3], Substrate())


def _carry_cuts(text: str) -> object:
    erased = sentences(text)[::2]
    held, sizes = cutting.without(text, erased), sizes_touched(text, erased)
    return [
        carry(held, sizes, new) for carry in (aligning.carry_cuts, aligning.cut_by_size) for new in (text, text.upper())
    ]


def _likenesses(text: str) -> object:
    notes = [likeness.phrases(likeness.sentences_in(note)) for note in text.split(NEXT)]
    return likeness.likenesses(notes, notes)


def _spans(name: str, function: Callable[[str], object], shapes: list[Shape]) -> Target:
    return Target(name, function, shapes, gives_spans=True)


TARGETS = (
    Target("fold", fold, _SCRIPTS),
    Target("stems", words.content_stems, _SCRIPTS),
    Target("capitalized words", words.capitalized_words, _SCRIPTS),
    _spans("tokens", tokens, _SCRIPTS + _CODES),
    _spans("sentences", sentences, PLAIN + _MARKS + _PADDED),
    _spans("cells and passages", lambda text: passages(text, Substrate().cells(text)), _SCRIPTS + _MARKS),
    _spans("sections", lambda text: [span for pair in blocks.sections(text) for span in pair], _MARKS + _PADDED),
    _spans("quotations", blocks.quotations, _MARKS + _PADDED),
    _spans("phrases", _places, [*_SCRIPTS, *repeats("A1", "A1-", "é a ")]),
    _spans("identifiers", lambda text: [found.span for found in identifiers.identifiers(text)], PLAIN + _CODES),
    Target("spellings of codes", identifiers.spellings, PLAIN + _CODES),
    _spans("dates in prose", lambda text: prose.dates(text, TODAY), PLAIN + _DAYS),
    _spans("dates in questions", lambda text: prose.asked_dates(text, TODAY), PLAIN + _DAYS),
    Target("time stamps", lambda text: stamps.Dates(None, [text]).read(text), PLAIN + _DAYS + _CODES),
    _spans("marks", lambda text: read(text, TODAY), _ANY),
    Target("people", _of_journal(lambda life: (life.people.all, life.addresses)), _JOURNALS),
    Target("threads", _of_journal(lambda life: life.threads.open_on(TODAY.replace(day=20))), _JOURNALS),
    Target("notices", _of_journal(lambda life: listed(life, TODAY)), _JOURNALS),
    Target("series", _of_journal(lambda life: life.series), _JOURNALS[:2]),
    Target("preview of a name", _of_journal(lambda life: cover("Sam", life, None)), _JOURNALS),
    Target("preview of a thing", _of_journal(lambda life: cover("the report", life, None)), _JOURNALS[2:4]),
    Target("topic", lambda text: cover(text, _small_life(), None), _ASKED),
    Target("question", lambda text: read_inquiry(text, TODAY, _small_life()), _ASKED),
    Target("cutting", _cut, _NOTES),
    Target("aligning", _carry_cuts, _NOTES),
    Target("likeness", _likenesses, [*_NOTES, *repeats(f"Tea with Sam.{NEXT}", f"Tea with §.{NEXT}")]),
)

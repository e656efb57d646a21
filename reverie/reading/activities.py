"""Where the writer says that they did something of the kind that recurs, or had an ailment."""

from collections.abc import Iterator

from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mark
from reverie.reading.timing import Tenses
from reverie.reading.voice import Voice
from reverie.text import Span, overlapping
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon

_AND = (" and ", " but ", " then ", " so ")
_GROUPS = [group.split("/") for group in ENGLISH.data["forms"]["activities"].split()]
_ACTIVITIES: dict[str, str] = {word: group[0] for group in _GROUPS for word in group}


def activity_of(word: str) -> str:
    """The usual word for an activity: "swam" gives "swimming"."""
    return _ACTIVITIES.get(word, word)


def words_for(word: str) -> list[str]:
    """All the words for the same activity, if it is one."""
    return next((group for group in _GROUPS if group[0] == activity_of(word)), [])


def activities(scan: Scan, voice: Voice, tenses: Tenses, health: list[Mark]) -> Iterator[Mark]:
    """A plan, a question or a skipped run is none."""
    done = scan.words_that(_ACTIVITIES.__contains__)
    figures_of_speech = scan.spans("no_activity") if done else []
    suffered = [mark.span for mark in health if lexicon().kind(mark.of(scan.lower)) == "ailment"]
    for span in (*(span for span in done if not overlapping(figures_of_speech, span)), *suffered):
        sentence = scan.sentence_at(span.start)
        is_planned = overlapping(tenses.ahead, Span(sentence.start, span.start)) and not tenses.is_past(span, sentence)
        goes_on = overlapping(tenses.past, span) and scan.lower.endswith(_AND, 0, span.start)  # "skipped tea and ran"
        is_unreal = is_planned or (voice.is_denied(span) and not goes_on) or voice.is_unreal(span)
        if not is_unreal and voice.is_about_the_writer(span):
            yield Mark(Kind.ACTIVITY, *span)

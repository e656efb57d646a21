"""Whether words are said of the writer or of someone else, and whether they are said to be so."""

from collections.abc import Sequence

from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mark
from reverie.reading.relations import could_be_name, relation_of
from reverie.text import Span, overlapping
from reverie.text.folding import fold
from reverie.text.grammar import DETERMINERS, MINE, PRONOUNS, THEIRS, WRITER
from reverie.text.lexicon import lexicon
from reverie.text.words import written_words

_LONG_SENTENCE = 160  # characters; in a longer sentence, the writer must be named close by to be meant
_CLOSE_BY = 30
_FIRST_PERSON = WRITER | MINE
_OTHERS = PRONOUNS["she"] | PRONOUNS["he"] | THEIRS | {"they", "you", "who"}


class Voice:
    """`cased` is the text with a capital on every name, and `blocks` its headings and quotations."""

    def __init__(self, scan: Scan, cased: str, blocks: Sequence[Mark]) -> None:
        self._scan, self._cased = scan, cased
        self._quotations = [mark.span for mark in blocks if mark.kind == Kind.QUOTATION]
        self._under_a_name: list[Span] = []
        for mark in blocks:
            heading = written_words(mark.of(cased)) if mark.kind == Kind.HEADING else []
            is_new = not self._under_a_name or mark.first >= self._under_a_name[-1].end
            if 0 < len(heading) <= 2 and all(map(_is_only_a_name, heading)) and is_new:
                self._under_a_name.append(mark.other)
        self.denials, self.unreal, self._reported = (scan.spans(name) for name in ("negated", "unreal", "reported"))

    def asks(self, sentence: Span) -> bool:
        return any(mark in self._cased[max(sentence.start, sentence.end - 3) : sentence.end] for mark in "?？؟")

    def is_denied(self, span: Span, reach: int = _CLOSE_BY) -> bool:
        """Whether a "not" stands within `reach` characters before it, with no comma between."""
        lead = self._lead(span, reach)
        return any("," not in self._cased[one.end : span.start] for one in overlapping(self.denials, lead))

    def is_unreal(self, span: Span) -> bool:
        """Whether it is asked, wished, dreamt or supposed."""
        asked = self.asks(self._scan.sentence_at(span.start))
        return asked or bool(overlapping(self.unreal, self._lead(span, _LONG_SENTENCE)))

    def is_someone_elses(self, span: Span) -> bool:
        """Whether it is quoted, or stands under a heading that is just a name and is no statement with "I"."""
        if overlapping(self._quotations, span) or overlapping(self._reported, self._lead(span, _LONG_SENTENCE)):
            return True
        if not overlapping(self._under_a_name, span):
            return False
        return _FIRST_PERSON.isdisjoint(map(fold, self._opening_words(self._scan.sentence_at(span.start))))

    def is_about_the_writer(self, span: Span) -> bool:
        """Whether the nearest person before it is the writer. A sentence with nobody in it is about them too."""
        if self.is_someone_elses(span):
            return False
        sentence = self._scan.sentence_at(span.start)
        lead = self._lead(span, _CLOSE_BY if sentence.end - sentence.start > _LONG_SENTENCE else _LONG_SENTENCE)
        before = written_words(lead.of(self._cased))
        for position in reversed(range(len(before))):
            plain = fold(before[position])
            if plain in _FIRST_PERSON:
                return True
            if plain in _OTHERS or (_is_someone(before, position) and not _is_beside_the_point(before, position)):
                return False
        return lead.start == sentence.start

    def includes_the_writer(self, sentence: Span) -> bool:
        """Whether it has an "I" or a "me", or opens with nobody else, as a diary's sentences do."""
        opening = self._opening_words(sentence)
        if not WRITER.isdisjoint(map(str.lower, opening)):
            return True
        return not any(fold(word) in _OTHERS or _is_someone(opening, at) for at, word in enumerate(opening[:1]))

    def _opening_words(self, sentence: Span) -> list[str]:
        return written_words(self._cased[sentence.start : min(sentence.end, sentence.start + _LONG_SENTENCE)])

    def _lead(self, span: Span, reach: int) -> Span:
        return Span(max(self._scan.sentence_at(span.start).start, span.start - reach), span.start)


def _is_only_a_name(word: str) -> bool:
    return word.istitle() and could_be_name(word) and fold(word) not in lexicon()


def _is_someone(sentence: list[str], position: int) -> bool:
    """A doctor does not count, since what a doctor says is about the writer. A vet does, since it is about a pet."""
    word, plain = sentence[position], fold(sentence[position])
    if plain in ("vet", "vets", "veterinarian"):
        return True
    if relation_of(plain):
        return lexicon().kind(plain) != "care"
    is_subject = sentence[position + 1 : position + 2] in (["s"], ["has"], ["is"], ["was"], ["had"], ["got"])
    is_first_word = position == 0 and plain in lexicon() and not is_subject
    return word.istitle() and could_be_name(word) and not is_first_word and lexicon().kind(word) is None


def _is_beside_the_point(sentence: list[str], position: int) -> bool:
    """In "squash with Sam every Friday" the habit is still the writer's."""
    lead = [word for word in sentence[max(0, position - 3) : position] if word.islower() and word not in DETERMINERS]
    return lead[-1:] in (["with"], ["at"], ["in"]) and sentence[position + 1 : position + 2] != ["s"]

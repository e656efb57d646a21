"""Whether a sentence holds more than the topic, and the clause that can go without changing what the rest says."""

import re
from collections.abc import Sequence
from functools import partial

from reverie.life import ReadEntry
from reverie.reading.marks import Kind, Sign
from reverie.reading.relations import role_words
from reverie.text import Span
from reverie.text.grammar import AUXILIARIES, MINE, any_of
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import words

_JOINT = re.compile(rf"(?:;|,|,? [—–-]) (?:{any_of(ENGLISH.words('joining'))} )?| {any_of(ENGLISH.words('joining'))} ")
_FREE_JOINT = re.compile(r"; (?:and )?|,? and (?:then )?")
_GOVERNING, _LOOKING_BACK = ENGLISH.words("governing"), ENGLISH.words("looking_back")
_ENCLOSING = re.compile(r"""[?:"“”«»()\[\]]|(?<!\w)['‘]""")
_LONGEST = 400  # characters; what hangs on what in a longer sentence is beyond these rules
_OPENING = 60  # characters after a joint, which hold the subject and the verb of what follows
_WRITER = ("i", "we")
_CLAUSE = 10  # characters, from which the far side of a joint says something of its own


def holds_more(entry: ReadEntry, sentence: Span, clues: Sequence[Span]) -> bool:
    """Whether it has another name, an amount or a code, or a clause with none of the `clues`."""
    first, last = min(clue.start for clue in clues), max(clue.end for clue in clues)
    if first <= sentence.start and last >= sentence.end:
        return False
    before = _JOINT.search(entry.text, sentence.start + _CLAUSE, first)
    if before or _JOINT.search(entry.text, last, sentence.end - _CLAUSE):
        return True
    names = (mark for mark in entry.marks(Kind.NAME, sentence) if _may_be_someone(mark.flags))
    others = (*names, *entry.marks(Kind.IDENTIFIER, sentence), *entry.marks(Kind.AMOUNT, sentence))
    return any(all(mark.end <= clue.start or clue.end <= mark.start for clue in clues) for mark in others)


def clause_of(entry: ReadEntry, sentence: Span, clues: Sequence[Span]) -> Span | None:
    """The start or the end of the sentence that holds every clue, with its joint, if the rest stands by itself."""
    text = entry.text
    if sentence.end - sentence.start > _LONGEST or _ENCLOSING.search(text, *sentence):
        return None
    first, last = min(clue.start for clue in clues), max(clue.end for clue in clues)
    joints = list(_FREE_JOINT.finditer(text, *sentence))
    parts = partial(_parts_two_statements, text, sentence)
    found = []
    if after := next((one for one in joints if one.start() >= last and parts(one)), None):
        leans = not _LOOKING_BACK.isdisjoint(words(text[after.end() : sentence.end]))
        found += [] if leans else [Span(sentence.start, after.end() - 1)]
    if before := next((one for one in reversed(joints) if one.end() <= first and parts(one)), None):
        found.append(Span(before.start(), sentence.start + len(sentence.of(text).rstrip(".!"))))
    return min(found, key=lambda span: span.end - span.start, default=None)


def _parts_two_statements(text: str, sentence: Span, joint: re.Match[str]) -> bool:
    """Not in "Sam says I left and I lied", "Sam and I ran" or "Sam came and bought milk"."""
    right = words(text[joint.end() : min(sentence.end, joint.end() + _OPENING)])
    if not _opens_a_statement(right, text[joint.end() : joint.end() + 1].isupper()):
        return False
    before = text[sentence.start : joint.start()]
    left = words(before)
    if len(left) < 2 or not _GOVERNING.isdisjoint(left) or not any(map(_is_a_verb, left)):
        return False
    if joint[0].startswith(" "):  # without a comma, "and" may join two people
        return right[0] in _WRITER and before.rpartition(" ")[2].islower() and left[-1] not in role_words()
    return True


def _opens_a_statement(right: list[str], has_capital: bool) -> bool:
    if len(right) < 2:
        return False
    if right[0] in MINE or right[0] == "the":
        return any(map(_is_a_verb, right[2:4]))
    return right[0] in _WRITER or (has_capital and not _is_a_verb(right[0]) and _is_a_verb(right[1]))


def _may_be_someone(signs: int) -> bool:
    return bool(signs & (Sign.PERSON | Sign.PERSONAL)) or not signs & (Sign.UNPROVEN | Sign.PLACE | Sign.THING)


def _is_a_verb(word: str) -> bool:
    return word in AUXILIARIES or (lexicon().kind(word) == "verb" and not word.endswith("ing"))

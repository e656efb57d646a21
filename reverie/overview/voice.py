"""Whether a statement is about the writer or about someone else."""

from reverie.language.blocks import quotations, sections
from reverie.language.corpus import Corpus, Mention
from reverie.language.folding import fold, words
from reverie.language.grammar import DETERMINERS, word_set
from reverie.language.lexicon import lexicon
from reverie.language.relations import could_be_name, relation_of

_LONG_SENTENCE = 160  # in one of these, the writer must stand close by to be meant
_CLOSE_BY = 30
_WRITER = word_set("i me my myself ik mijn we our")
_OTHERS = word_set("he she his her him they their you your who")


def is_about_the_writer(mention: Mention, corpus: Corpus) -> bool:
    """Whether the nearest person before the mention is the writer. A sentence with nobody in it is about them too."""
    if is_someone_elses(mention, corpus):
        return False
    sentence = corpus.sentences_over(*mention)[0]
    reach = _CLOSE_BY if sentence.end - sentence.start > _LONG_SENTENCE else _LONG_SENTENCE
    start = max(sentence.start, mention.span.start - reach)
    before = words(corpus.notes[mention.note].text[start : mention.span.start])
    for position in reversed(range(len(before))):
        plain = fold(before[position])
        if plain in _WRITER:
            return True
        if plain in _OTHERS or (_is_someone(before, position) and not _is_beside_the_point(before, position)):
            return False
    return start == sentence.start


def is_someone_elses(mention: Mention, corpus: Corpus) -> bool:
    """Whether it is quoted, or stands under a heading that is just a name and is no statement with "I"."""
    text = corpus.notes[mention.note].text
    if any(map(mention.span.overlaps, quotations(text))):
        return True
    headings = [words(heading.of(text)) for heading, body in sections(text) if body.overlaps(mention.span)]
    named = any(0 < len(heading) <= 2 and all(map(_is_only_a_name, heading)) for heading in headings)
    return named and _WRITER.isdisjoint(words(fold(corpus.sentences_over(*mention)[0].of(text))))


def _is_only_a_name(word: str) -> bool:
    return word.istitle() and could_be_name(word) and fold(word) not in lexicon()


def _is_someone(sentence: list[str], position: int) -> bool:
    word, plain = sentence[position], fold(sentence[position])
    if relation_of(plain):
        return lexicon().kind(plain) != "care"
    is_subject = sentence[position + 1 : position + 2] in (["s"], ["has"], ["is"], ["was"], ["had"], ["got"])
    is_first_word = position == 0 and plain in lexicon() and not is_subject
    return word.istitle() and could_be_name(word) and not is_first_word and lexicon().kind(word) is None


def _is_beside_the_point(sentence: list[str], position: int) -> bool:
    """In "squash with Sam every Friday" the habit is still the writer's."""
    lead = [word for word in sentence[max(0, position - 3) : position] if word.islower() and word not in DETERMINERS]
    return lead[-1:] in (["with"], ["at"], ["in"]) and sentence[position + 1 : position + 2] != ["s"]

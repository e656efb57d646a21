"""Whether a statement is about the writer or about someone else."""

import re

from reverie.language.corpus import Corpus, Mention
from reverie.language.folding import fold
from reverie.language.grammar import word_set
from reverie.language.lexicon import lexicon
from reverie.language.relations import could_be_name, relation_of

_REACH = 90
_LONG_SENTENCE = 160  # in one of these, the writer must stand close by to be meant
_CLOSE_BY = 30
_WORD = re.compile(r"[^\W\d_]+|[.!?\n]")
_WRITER = word_set("i me my myself ik mijn we our")
_OTHERS = word_set("he she his her him they their you your who")


def is_about_the_writer(mention: Mention, corpus: Corpus) -> bool:
    """Whether the nearest person before the mention is the writer. A short sentence with nobody in it is too."""
    text = corpus.notes[mention.note].text
    sentence = corpus.sentences_over(*mention)[0]
    start = max(0, mention.span.start - (_CLOSE_BY if sentence.end - sentence.start > _LONG_SENTENCE else _REACH))
    before = _WORD.findall(text, start, mention.span.start)
    for position in reversed(range(len(before))):
        word, plain = before[position], fold(before[position])
        if plain in _WRITER:
            return True
        if not word.isalpha():
            return "." not in text[sentence.start : mention.span.start]  # else the point was a title's: "Mr. Hall"
        opens = position == 0 or not before[position - 1].isalpha()
        is_name = (
            word.istitle() and could_be_name(word) and not (opens and _is_plain_word(plain, before[position + 1 :]))
        )
        is_carer = lexicon().kind(plain) == "care"
        if plain in _OTHERS or (not is_carer and (relation_of(plain) or (is_name and not lexicon().kind(word)))):
            return False
    return start == 0


def _is_plain_word(plain: str, following: list[str]) -> bool:
    return plain in lexicon() and following[:1] not in (["s"], ["has"], ["is"], ["was"], ["had"], ["got"])

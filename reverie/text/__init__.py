"""One way to read text: its fold, words, sentences, cells, passages, identifiers and dates. Pure functions."""

from reverie.text.cells import Substrate, template
from reverie.text.passages import passages
from reverie.text.sentences import sentences
from reverie.text.tokens import CUT, Span, has_words, overlapping, tokens

__all__ = ["CUT", "Span", "Substrate", "has_words", "overlapping", "passages", "sentences", "template", "tokens"]

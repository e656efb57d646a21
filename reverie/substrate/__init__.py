"""The rule that turns text into cells and passages. Pure functions over character offsets."""

from reverie.substrate.cells import Substrate, template
from reverie.substrate.passages import passages
from reverie.substrate.sentences import sentences
from reverie.substrate.tokens import CUT, Span, has_words, tokens

__all__ = ["CUT", "Span", "Substrate", "has_words", "passages", "sentences", "template", "tokens"]

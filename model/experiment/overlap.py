"""The published retrieval: the templates that share the most keywords with the question.

This definition was fixed before anything was measured. It keeps its own stop words, so that tuning the product's
ranking can't move the baseline.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable

from reverie.text import has_words, tokens

_STOP_WORDS = """
's ’s a about after all am an and any are as at be been before but by can could did do does for from had has have he her
him his how i if in into is it its many me much my no not of on or our she so some that the their them there these they
this those to up us was we were what when where which who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


def keywords(text: str) -> set[str]:
    """The words of `text` in lower case, unstemmed, without stop words."""
    return {token.of(text).casefold() for token in tokens(text) if has_words(token.of(text))} - STOP_WORDS


class Overlap:
    """Templates, ready to be ranked. The subject's name is no keyword: it stands in every fact."""

    def __init__(self, templates: Iterable[str], subject: str) -> None:
        self._name = keywords(subject)
        self._templates_with: dict[str, list[str]] = defaultdict(list)
        for template in templates:
            for word in keywords(template):
                self._templates_with[word].append(template)

    def rank(self, question: str, seed: int) -> list[str]:
        """Most distinct shared keywords first, with ties broken by the seed. No overlap means not retrieved."""
        shared = Counter(found for word in keywords(question) - self._name for found in self._templates_with[word])
        templates = sorted(shared)
        random.Random(f"{seed} {question}").shuffle(templates)
        return sorted(templates, key=lambda template: -shared[template])

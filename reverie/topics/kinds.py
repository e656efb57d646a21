"""What kind of episode a topic is, such as an illness or a theft, and so what its entries tend to say."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reverie.reading.facts import is_medical
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import content_stems, content_words, words
from reverie.topics.nearness import Meaning
from reverie.topics.wording import Topic

_KINDS: dict[str, str] = ENGLISH.data["episodes"]
_NAMES = [(name, kind) for kind in _KINDS for name in kind.split(", ")]
_ILLNESS = next(iter(_KINDS))
_BODY, _VAGUE = ENGLISH.words("body_parts"), ENGLISH.words("troubles")
_SAME_KIND, _LIKE_A_KIND = 0.65, 0.5  # cosines between a word of the topic and a name of the kind


class Sought(NamedTuple):
    """Vectors of the topic as it was asked, of its subject alone, and of what its kind of episode tends to say."""

    asked: NDArray[np.float32]
    subject: NDArray[np.float32]
    usual: NDArray[np.float32]
    stems: frozenset[str]
    usual_stems: frozenset[str]
    is_illness: bool


def sought(topic: Topic, meaning: Meaning) -> Sought:
    every = content_words(words(topic.subject))
    own = [word for word in every if lexicon().base(word) not in _VAGUE] or every
    kind = _kind([topic.subject, *own], meaning)
    usual = _KINDS[kind] if kind else topic.subject
    asked, subject, usually = meaning.embed([topic.asked, topic.subject, usual])
    stems, usual_stems = (frozenset(content_stems(text)) for text in (" ".join(own), f"{kind} {usual}" if kind else ""))
    return Sought(asked, subject, usually, stems, usual_stems, kind == _ILLNESS)


def is_of_the_body(word: str) -> bool:
    return is_medical(word) or lexicon().base(word) in _BODY or lexicon().kind(word) == "care"


def _kind(wordings: list[str], meaning: Meaning) -> str | None:
    vectors = meaning.embed([*wordings[:8], *(name for name, _ in _NAMES)])
    cosines = (vectors[-len(_NAMES) :] @ vectors[: -len(_NAMES)].T).max(axis=1)
    if cosines.max() < _SAME_KIND and any(map(is_of_the_body, wordings)):
        return _ILLNESS
    return _NAMES[int(cosines.argmax())][1] if cosines.max() >= _LIKE_A_KIND else None

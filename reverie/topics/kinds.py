"""What kind of episode a topic is, such as asthma or a theft, and so what its entries tend to say."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reverie.life import Life
from reverie.reading.facts import is_medical
from reverie.text.grammar import DETERMINERS
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import content_stems, content_words, stems, term, words
from reverie.topics.nearness import Meaning
from reverie.topics.wording import Topic

_TABLE = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text("utf-8"))
_ILLNESSES: dict[str, str] = _TABLE["illnesses"]
_KINDS: dict[str, str] = _ILLNESSES | _TABLE["events"]
_BODY, _VAGUE = ENGLISH.words("body_parts"), ENGLISH.words("troubles")
_OFTEN, _EVERYDAY = 20, 0.03  # entries, and their share of the journal

# Cosines between a topic and the names of a kind.
_MEANT = 0.3  # "my back trouble" reaches it, and "the back garden" does not
_LIKE_A_KIND = 0.35
_LIKE_AN_ILLNESS = 0.45  # higher, because a topic that is taken for an illness draws in every visit to a doctor


class Sought(NamedTuple):
    """Vectors and stems of what to look for. The subject is the topic without whose it is."""

    asked: NDArray[np.float32]
    subject: NDArray[np.float32]
    kind: NDArray[np.float32]
    stems: frozenset[str]
    kind_stems: frozenset[str]
    illness_stems: frozenset[str]  # those of any illness; none if the topic is no illness

    @property
    def is_illness(self) -> bool:
        return bool(self.illness_stems)


def sought(topic: Topic, life: Life, meaning: Meaning) -> Sought:
    every = content_words(words(topic.subject))
    own = [word for word in every if lexicon().base(word) not in _VAGUE] or every
    asked, subject = meaning.embed([topic.asked, topic.subject])
    kinds = _named(topic.subject, subject, meaning) or _nearest(own, subject, meaning)
    usual = [_KINDS[kind] for kind in kinds]
    general = [_TABLE["any_illness"]] if _ILLNESSES.keys() & kinds else []
    kind = meaning.embed([*usual, *general]).sum(axis=0) if kinds else subject
    kind_stems, illness_stems = (_telling(" ".join(texts), life) for texts in (kinds + usual, general))
    return Sought(
        asked, subject, kind / np.linalg.norm(kind), frozenset(stems(own)), kind_stems, illness_stems - kind_stems
    )


def is_of_the_body(word: str) -> bool:
    return is_medical(word) or lexicon().base(word) in _BODY or lexicon().kind(word) == "care"


def _telling(text: str, life: Life) -> frozenset[str]:
    """Its stems, less those that this person uses all the time: a nurse's "ward" tells of no illness."""
    most = max(_OFTEN, _EVERYDAY * len(life.entries))
    return frozenset(stem for stem in content_stems(text) if len(life.by_term[term(stem)]) <= most)


def _named(subject: str, vector: NDArray[np.float32], meaning: Meaning) -> list[str]:
    """The kinds with a name in the subject. A longer name wins, so a heart attack is no assault."""
    said = _name_stems(subject)
    names = [(own, kind) for kind in _KINDS for name in kind.split(", ") if (own := _name_stems(name)) <= said]
    kinds = dict.fromkeys(kind for own, kind in names if not any(own < other for other, _ in names))
    return [kind for kind in kinds if kind not in _ILLNESSES or meaning.embed([kind])[0] @ vector >= _MEANT]


def _nearest(own: list[str], vector: NDArray[np.float32], meaning: Meaning) -> list[str]:
    cosines = meaning.embed(list(_KINDS)) @ vector
    kind, has_medical_word = list(_KINDS)[int(cosines.argmax())], any(map(is_medical, own))
    if cosines.max() >= (_LIKE_AN_ILLNESS if kind in _ILLNESSES and not has_medical_word else _LIKE_A_KIND):
        return [kind]
    return [next(iter(_ILLNESSES))] if has_medical_word else []


def _name_stems(text: str) -> set[str]:
    return set(stems([word for word in words(text) if word not in DETERMINERS]))

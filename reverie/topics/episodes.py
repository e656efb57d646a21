"""The passages of an illness or an episode, also those that never name it.

A fitted model first asks how like the topic and its kind each passage is. In later rounds it also weighs the passage's
ties to those that are likely by then.
"""

from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from reverie.fitted import weights
from reverie.life import Life
from reverie.text import Span
from reverie.text.words import words
from reverie.topics.finding import Clues
from reverie.topics.kinds import is_of_the_body, sought
from reverie.topics.nearness import Meaning, candidates
from reverie.topics.offers import offers
from reverie.topics.ties import Column, Columns, Ties, chances, column, standing_out
from reverie.topics.wording import Topic

ROUNDS = 3
# A journal tells of a topic that it never names if a passage is this near, or the likeliest hold words of its kind.
_NEAR, _NEAR_AN_ILLNESS = 0.25, 0.35
_LIKELIEST, _TELLING_WORDS = 8, 3
_FITTED_AT = 130  # entries; among more, more come near by chance


class Episode:
    """The evidence on each candidate passage. `covered` holds the sentences that have all the topic's words."""

    def __init__(self, topic: Topic, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]) -> None:
        self._life, self._is_named = life, bool(covered)
        self.passages = candidates(topic.asked, life, meaning, covered)
        self._sought = sought(topic, life, meaning)
        self._ties = Ties(topic, self.passages, life.people.called(topic.whose or ""), life, meaning)
        self._likeness = self._own_evidence() if self.passages else {}

    def clues(self) -> Clues:
        if not self.passages:
            return ()
        likely = chances(self.evidence(0, None), weights("episodes"))
        for number in range(1, ROUNDS):
            likely = chances(self.evidence(number, likely), weights("episodes"))
        if not self._is_written_about(likely):
            likely *= self._likeness["words of its kind"] > 0
        return offers(likely, self._ties, self._life, self._reason)

    def evidence(self, number: int, likely: Column | None) -> Columns:
        """For one round, given how `likely` the round before found each passage. Each round has weights of its own.

        A second weight for each feature says how much more it counts for an illness than for an event.
        """
        found = self._likeness if likely is None else self._with_ties(likely)
        scales = {"": 1, ", for an illness": self._sought.is_illness - 0.5}
        return {f"{number}: {name}{case}": found[name] * scale for case, scale in scales.items() for name in found}

    def _with_ties(self, likely: Column) -> Columns:
        own, ties = self._likeness, self._ties.evidence(likely)
        both = {
            "like its kind, in those weeks": np.maximum(0, own["like its kind"]) * ties["weeks from most"],
            "medical words, in those weeks": own["medical words"] * ties["weeks from most"],
            "short, and days from one": -own["length"] * ties["days from one"],
        }
        return own | ties | both

    def _is_written_about(self, likely: Column) -> bool:
        """Some passages are always the likeliest. For an illness that nobody had, they are those on another one."""
        chance = 0.04 * np.log10(max(1, len(self._life.entries) / _FITTED_AT))
        nearest = (self._ties.vectors @ self._sought.subject).max() - chance
        held = {stem for at in np.argsort(-likely, kind="stable")[:_LIKELIEST] for stem in self._ties.stems[at]}
        is_near = nearest >= (_NEAR_AN_ILLNESS if self._sought.is_illness else _NEAR)
        return bool(self._is_named or is_near or len(held & self._sought.kind_stems) >= _TELLING_WORDS)

    def _own_evidence(self) -> Columns:
        wanted, ties = self._sought, self._ties
        medical = column(min(2, sum(map(is_of_the_body, set(words(one.text))))) for one in self.passages)
        return ties.alone() | {
            "few passages": np.full(len(medical), np.log(np.clip(_FITTED_AT / len(medical), 1, 4))),
            "length": column(np.log(len(own) + 1) - 2.5 for own in ties.stems),
            "like the topic": standing_out(ties.vectors @ wanted.asked),
            "much like its subject": np.maximum(0, standing_out(ties.vectors @ wanted.subject) - 1.5),
            "like its kind": standing_out(ties.vectors @ wanted.kind),
            "its words": self._holding(wanted.stems, 2),
            "words of its kind": self._holding(wanted.kind_stems, 3),
            "words of any illness": self._holding(wanted.illness_stems, 2),
            "medical words": medical,
            "names whose it is": column(map(set.__ne__, ties.people, ties.others)),
        }

    def _holding(self, wanted: frozenset[str], most: int) -> Column:
        """How many of these stems each passage has. One that many passages have counts for less."""
        held = [sorted(own & wanted) for own in self._ties.stems]
        counts = Counter(stem for own in held for stem in own)
        return column(min(most, sum(counts[stem] ** -0.3 for stem in own)) for own in held)

    def _reason(self, written: Mapping[str, str]) -> str | None:
        wanted = self._sought
        if own := sorted(wanted.stems & written.keys()):
            return f"has “{written[own[0]]}”"
        if usual := sorted(wanted.kind_stems & written.keys()) or sorted(wanted.illness_stems & written.keys()):
            return f"has “{written[usual[0]]}”, which often goes with it"
        return None

"""The passages of an illness or an episode, also those that never name it.

A fitted model first asks how like the topic and its kind each passage is. In later rounds it also weighs the passage's
ties to those that are likely by then.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from reverie.fitted import weights
from reverie.life import Life
from reverie.text import Span
from reverie.text.lexicon import lexicon
from reverie.text.words import content_words, stems, words
from reverie.topics.finding import Clue, Clues
from reverie.topics.kinds import is_of_the_body, sought
from reverie.topics.nearness import Meaning, candidates
from reverie.topics.ties import Column, Columns, Ties, column, is_main, unit
from reverie.topics.wording import Topic

ROUNDS = 3
LIKELY = 0.17  # a wrong suggestion costs a glance, and a missed one stays in the memory
# A journal tells of a topic that it never names if a passage is this near, or the likeliest hold words of its kind.
_NEAR, _NEAR_AN_ILLNESS = 0.25, 0.35
_LIKELIEST, _TELLING_WORDS = 8, 3
_USUAL_COSINE, _USUAL_SPREAD, _FEW = 0.09, 0.08, 20  # assumed, until there are more than a few passages
_FITTED_AT = 130  # entries; among more, more come near by chance
_NEAR_ENOUGH = 0.6  # of the best cosine in its passage, for a sentence to be offered too
_MOST_CHOSEN = 60  # passages; the model knows episodes of a dozen, and among hundreds everything is near to one


class Episode:
    """The evidence on each candidate passage. `covered` holds the sentences that have all the topic's words."""

    def __init__(self, topic: Topic, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]) -> None:
        self._life, self._meaning, self._is_named = life, meaning, bool(covered)
        self.passages = candidates(topic.asked, life, meaning, covered)
        self._sought = sought(topic, life, meaning)
        self._ties = Ties(self.passages, life.people.called(topic.whose or ""), life)
        self._likeness = self._own_evidence() if self.passages else {}

    def clues(self) -> Clues:
        if not self.passages:
            return ()
        likely = self.judged(self.evidence(None), weights("topics"), 0)
        for number in range(1, ROUNDS):
            likely = self.judged(self.evidence(likely), weights("topics"), number)
        if not self._is_written_about(likely):
            likely *= self._likeness["words of its kind"] > 0
        return self._sentences(likely)

    def evidence(self, likely: Column | None) -> Columns:
        """For the first round, or given how `likely` the round before found each passage."""
        own = self._likeness
        if likely is None:
            return own
        ties = self._ties.evidence(likely)
        both = {
            "like its kind, in those weeks": np.maximum(0, own["like its kind"]) * ties["weeks from most"],
            "medical words, in those weeks": own["medical words"] * ties["weeks from most"],
            "short, and days from one": -own["length"] * ties["days from one"],
        }
        return own | ties | both

    def judged(self, evidence: Columns, known: Mapping[str, float], number: int) -> Column:
        odds = sum(known[f"{number}: {name}"] * values for name, values in evidence.items())
        likely: Column = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
        return likely

    def _is_written_about(self, likely: Column) -> bool:
        """Some passages are always the likeliest. For an illness that nobody had, they are those on another one."""
        chance = 0.04 * np.log10(max(1, len(self._life.entries) / _FITTED_AT))
        nearest = (self._ties.vectors @ self._sought.subject).max() - chance
        held = {stem for at in np.argsort(-likely, kind="stable")[:_LIKELIEST] for stem in self._ties.stems[at]}
        is_near = nearest >= (_NEAR_AN_ILLNESS if self._sought.is_illness else _NEAR)
        return bool(self._is_named or is_near or len(held & self._sought.kind_stems) >= _TELLING_WORDS)

    def _own_evidence(self) -> Columns:
        wanted, ties, is_illness = self._sought, self._ties, self._sought.is_illness
        medical = column(min(2, sum(map(is_of_the_body, set(words(one.text))))) for one in self.passages)
        return {
            "any passage": np.ones(len(medical)),
            "few passages": np.full(len(medical), np.log(np.clip(_FITTED_AT / len(medical), 1, 4))),
            "an illness": np.full(len(medical), float(is_illness)),
            "length": column(np.log(len(own) + 1) - 2.5 for own in ties.stems),
            "like the topic": self._standing_out(wanted.asked),
            "much like its subject": np.maximum(0, self._standing_out(wanted.subject) - 1.5),
            "like its kind": self._standing_out(wanted.kind),
            "its words": self._holding(wanted.stems, 2),
            "words of its kind": self._holding(wanted.kind_stems, 3),
            "words of any illness": self._holding(wanted.illness_stems, 2),
            "medical words": medical * is_illness,
            "names whose it is": column(map(set.__ne__, ties.people, ties.others)),
            "someone else of daily life": column(any(map(is_main, others)) for others in ties.others),
        }

    def _standing_out(self, vector: NDArray[np.float32]) -> Column:
        """Each passage's cosine, in standard deviations above the usual one."""
        cosines = self._ties.vectors @ vector
        trust = len(cosines) / (len(cosines) + _FEW)
        usual = trust * np.median(cosines) + (1 - trust) * _USUAL_COSINE
        found: Column = (cosines - usual) / max(trust * cosines.std() + (1 - trust) * _USUAL_SPREAD, _USUAL_SPREAD / 2)
        return found

    def _holding(self, wanted: frozenset[str], most: int) -> Column:
        """How many of these stems each passage has. One that many passages have counts for less."""
        held = [sorted(own & wanted) for own in self._ties.stems]
        counts = Counter(stem for own in held for stem in own)
        return column(min(most, sum(counts[stem] ** -0.3 for stem in own)) for own in held)

    def _sentences(self, likely: Column) -> Clues:
        """Of each likely passage, the sentences that hold a tie and those that are nearest in meaning."""
        chosen = [at for at in np.argsort(-likely, kind="stable").tolist() if likely[at] >= LIKELY][:_MOST_CHOSEN]
        names, shared = self._ties.names.shared(likely, LIKELY), self._ties.words.shared(likely, LIKELY)
        near = set(self._nearest_sentences(chosen, likely))
        for at in chosen:
            position = self.passages[at].position
            for span in self.passages[at].sentences:
                reason = self._reason(span.of(self._life.entries[position].text), names[at], shared[at])
                if reason or (at, span) in near:
                    yield position, Clue(span, reason or "is near in meaning")

    def _nearest_sentences(self, chosen: list[int], likely: Column) -> Iterator[tuple[int, Span]]:
        spans = [(at, span) for at in chosen for span in self.passages[at].sentences]
        yield from (one for one in spans if len(self.passages[one[0]].sentences) == 1)
        if spans := [one for one in spans if len(self.passages[one[0]].sentences) > 1]:
            texts = [span.of(self._life.entries[self.passages[at].position].text) for at, span in spans]
            theme = unit(likely[chosen] @ self._ties.vectors[chosen]) * (1 - 1 / len(chosen))  # one passage has none
            cosines = dict(zip(spans, self._meaning.embed(texts) @ unit(self._sought.subject + theme), strict=True))
            best = {at: cosine for (at, _), cosine in sorted(cosines.items(), key=lambda each: each[1])}
            yield from (one for one in spans if cosines[one] >= min(best[one[0]], _NEAR_ENOUGH * best[one[0]]))

    def _reason(self, sentence: str, names: list[str], shared: list[str]) -> str | None:
        found = content_words(words(sentence))
        written, wanted = dict(zip(stems(found), found, strict=True)), self._sought
        if own := sorted(wanted.stems & written.keys()):
            return f"has “{written[own[0]]}”"
        if usual := sorted(wanted.kind_stems & written.keys()) or sorted(wanted.illness_stems & written.keys()):
            return f"has “{written[usual[0]]}”, which often goes with it"
        things = (written[stem] for stem in shared if stem in written and _is_a_thing(written[stem]))
        tie = next((name for name in names if name in sentence), None) or next(things, None)
        return f"shares “{tie}” with other entries on it" if tie else None


def _is_a_thing(word: str) -> bool:
    """Sharing "went" or "13" is no reason that a person would accept."""
    return word.isalpha() and (word not in lexicon() or (lexicon().is_noun(word) and lexicon().kind(word) != "time"))

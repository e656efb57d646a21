"""What each passage shares with those that are likely to be on a topic: a name, a word, a meaning, a week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reverie.life import Life
from reverie.life.people import Person
from reverie.recall.embedders import unit_rows
from reverie.text.words import content_stems
from reverie.topics.nearness import Meaning, Nearness, Passage
from reverie.topics.wording import Topic

Column = NDArray[np.float64]
"""One number for each passage."""
Columns = dict[str, Column]

_MAIN = 5  # entries, from which someone is part of daily life
_USUAL_COSINE, _USUAL_SPREAD, _FEW = 0.09, 0.08, 20  # assumed, until there are more than a few passages


class Terms:
    """The words or names that recur among the passages. The whole journal uses each `unseen` times as often."""

    def __init__(self, terms: list[set[str]], unseen: float) -> None:
        counts = Counter(term for own in terms for term in own)
        self._terms = sorted(term for term, count in counts.items() if count > 1) or [""]
        places = {term: at for at, term in enumerate(self._terms)}
        self._holds = np.zeros((len(terms), len(self._terms)))
        for row, own in enumerate(terms):
            self._holds[row, [places[term] for term in own if term in places]] = 1
        self._uses = np.maximum(1, self._holds.sum(axis=0) * unseen)

    def shares(self, likely: Column) -> NDArray[np.float64]:
        """For each passage and each term of it: how much of the term's use lies in other likely passages."""
        found: NDArray[np.float64] = self._holds * (likely @ self._holds - likely[:, None]) / self._uses
        return found

    def shared(self, likely: Column, least: float) -> list[list[str]]:
        """For each passage, its terms with at least this share, the greatest first."""
        rows = (sorted(np.flatnonzero(row >= least).tolist(), key=(-row).__getitem__) for row in self.shares(likely))
        return [[self._terms[at] for at in row] for row in rows]


class Ties:
    """Naming the `owners`, whose illness or episode it is, ties no passage to another: they are in many others too."""

    def __init__(
        self, topic: Topic, passages: Sequence[Passage], owners: Sequence[Person], life: Life, meaning: Meaning
    ) -> None:
        self.passages, self.vectors = passages, np.array([one.vector for one in passages])
        self.nearness = Nearness(topic, passages, life, meaning)
        self.stems = [set(content_stems(one.text)) for one in passages]
        self.people = [_people_in(one, life) for one in passages]
        self.others = [people.difference(owners) for people in self.people]
        names = [
            {person.name for person in others} | _other_names(one, life)
            for one, others in zip(passages, self.others, strict=True)
        ]
        owners_names = [topic.owner or "", *(name.written for person in owners for name in person.names)]
        owners_stems = set(content_stems(" ".join(owners_names)))
        unseen = max(1, len(life.entries) / max(1, len(passages))) ** 0.5
        self.names, self.words = Terms(names, unseen), Terms([own - owners_stems for own in self.stems], unseen)
        days = column(life.entries[one.position].day.toordinal() for one in passages)
        self._days_after = days[:, None] - days[None, :]

    def alone(self) -> Columns:
        """What speaks for each passage on any topic, before its ties are known."""
        return {
            "any passage": np.ones(len(self.passages)),
            "near the topic": standing_out(self.nearness.to_topic),
            "someone else of daily life": column(any(map(is_main, others)) for others in self.others),
        }

    def evidence(self, likely: Column) -> Columns:
        """Given how `likely` each passage is. None is evidence for itself, and squaring lets the sure ones lead."""
        apart, gaps, is_after = 1 - np.eye(len(likely)), np.abs(self._days_after), self._days_after >= 0
        alike, others = self._alike * likely * apart, likely**2 * apart
        mass, days = others.sum(axis=1) + 0.5, others * np.exp(-gaps / 3)
        by_name, by_word = (-np.sort(-terms.shares(likely), axis=1) for terms in (self.names, self.words))
        share_before = (others * likely * is_after).sum(axis=1) / ((others * likely).sum(axis=1) + 1e-6)
        near = self._near * likely * apart
        return {
            "near one of them": 5 * near.max(axis=1),
            "near one of those weeks": 10 * (near * np.exp(-gaps / 20)).max(axis=1),
            "near most of them": 10 * (self._near * others).sum(axis=1) / mass,
            "how many are likely": np.log(mass),
            "like one of them": 5 * alike.max(axis=1),
            "like one of those weeks": 10 * (alike * np.exp(-gaps / 20)).max(axis=1),
            "next to one": np.maximum(np.r_[0, likely[:-1]], np.r_[likely[1:], 0]) ** 2,
            "days from one": days.max(axis=1),
            "in the week after one": (others * is_after * np.exp(-gaps / 7)).max(axis=1),
            "weeks from most": 3 * (others * np.exp(-gaps / 15)).sum(axis=1) / mass,
            "before they begin": np.exp(-8 * share_before),
            "best shared name": 5 * by_name[:, 0],
            "best shared word": 5 * by_word[:, 0],
            "more shared words": 5 * by_word[:, 1:3].sum(axis=1),
        }

    @cached_property
    def _near(self) -> NDArray[np.float32]:
        """Cosines between the passages by the tuned model."""
        return self.nearness.passages @ self.nearness.passages.T

    @cached_property
    def _alike(self) -> NDArray[np.float64]:
        """Cosines between the passages, less what comes of the writer's style or of naming the same friend."""
        main = sorted({one for people in self.people for one in people if is_main(one)}, key=lambda one: one.key)
        named = np.array([[one in people for one in main] for people in self.people], float)
        rest = self.vectors - self.vectors.sum(axis=0) / (len(named) + 2)
        rest = unit_rows(rest - named @ np.linalg.solve(named.T @ named + 2 * np.eye(len(main)), named.T @ rest))
        return np.asarray(rest @ rest.T, np.float64)


def is_main(person: Person) -> bool:
    return bool(person.relation or len(person.entries) >= _MAIN) and not any(name.title for name in person.names)


def column(values: Iterable[float]) -> Column:
    return np.fromiter(values, float)


def standing_out(cosines: NDArray[np.float32]) -> Column:
    """Each passage's cosine, in standard deviations above the usual one."""
    trust = len(cosines) / (len(cosines) + _FEW)
    usual = trust * np.median(cosines) + (1 - trust) * _USUAL_COSINE
    found: Column = (cosines - usual) / max(trust * cosines.std() + (1 - trust) * _USUAL_SPREAD, _USUAL_SPREAD / 2)
    return found


def chances(evidence: Columns, weights: Mapping[str, float]) -> Column:
    odds = sum(weights[name] * values for name, values in evidence.items())
    likely: Column = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return likely


def _people_in(passage: Passage, life: Life) -> set[Person]:
    named = life.people.in_entry(life.entries[passage.position])
    return {meant[0] for mark, meant in named if mark.start in range(*passage.span)}


def _other_names(passage: Passage, life: Life) -> set[str]:
    entry, people = life.entries[passage.position], life.people
    names = (people.names[key] for key in entry.names if key in people.names and not people.called(key))
    return {name.written for name in names if name.sort != "none" and name.written in passage.text}

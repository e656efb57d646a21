"""The passages of an illness or an episode, also those that never name it.

A fitted model first asks how like the topic each passage is. In a second round it also asks what the passage shares
with those that are likely by then: a doctor, a medicine, a rare word, a meaning, a week.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from reverie.fitted import weights
from reverie.life import Life
from reverie.life.people import Person
from reverie.reading.marks import Kind
from reverie.text import Span
from reverie.text.words import content_stems, words
from reverie.topics.finding import Clue
from reverie.topics.kinds import is_of_the_body, sought
from reverie.topics.nearness import Meaning, Passage, candidates
from reverie.topics.wording import Topic

Column = NDArray[np.float64]
Columns = dict[str, Column]

ROUNDS = 2
_LIKELY = 0.25  # a wrong suggestion costs a glance, and a missed one stays in the memory
_FOOTHOLD = 0.25  # the cosine that some passage must reach, or the journal is taken to be silent on the topic
_USUAL_COSINE, _USUAL_SPREAD, _FEW = 0.09, 0.08, 20  # assumed, until there are more than a few passages
_FITTED_AT = 130  # entries; among more, more come near by chance
_MAIN = 5  # entries, from which someone is part of daily life
_NEAR_ENOUGH = 0.6  # of the best cosine in its passage, for a sentence to be offered too
_MOST_EMBEDDED = 400  # sentences


class Terms:
    """The words or names that recur among the passages."""

    def __init__(self, terms: list[set[str]], unseen: float) -> None:
        counts = Counter(term for own in terms for term in own)
        self.terms = sorted(term for term, count in counts.items() if count > 1) or [""]
        places = {term: at for at, term in enumerate(self.terms)}
        self._holds = np.zeros((len(terms), len(self.terms)))
        for row, own in enumerate(terms):
            self._holds[row, [places[term] for term in own if term in places]] = 1
        self._uses = np.maximum(1, self._holds.sum(axis=0) * unseen)

    def ties(self, likely: Column) -> Column:
        """For each passage and each term of it: how much of the term's use lies in other likely passages."""
        found: Column = self._holds * (likely @ self._holds - likely[:, None]) / self._uses
        return found


class Episode:
    """The evidence on each candidate passage. `covered` holds the sentences that have all the topic's words."""

    def __init__(self, topic: Topic, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]) -> None:
        self._topic, self._life, self._meaning = topic, life, meaning
        self.passages = found = candidates(topic.asked, life, meaning, covered)
        self._sought = sought(topic, meaning)
        self._vectors = np.array([one.vector for one in found], float).reshape(len(found), len(self._sought.asked))
        self._covered = _column(any((one.position, span) in covered for span in one.sentences) for one in found)
        self._stems = [set(content_stems(one.text)) for one in found]
        owners = life.people.called(topic.whose or "")
        self._people = [self._people_in(one) for one in found]
        self._others = [people.difference(owners) for people in self._people]
        names = [
            {person.name for person in others} | self._other_names(one)
            for one, others in zip(found, self._others, strict=True)
        ]
        unseen = max(1, len(life.entries) / max(1, len(found))) ** 0.5
        self._terms = {"name": Terms(names, unseen), "word": Terms(self._stems, unseen)}
        self._chance = 0.04 * np.log10(max(1, len(life.entries) / _FITTED_AT))

    def clues(self) -> Iterator[tuple[int, Clue]]:
        near = self._vectors @ self._sought.subject >= _FOOTHOLD + self._chance
        if self._covered.any() or near.any() or self._rarity(self._sought.usual_stems).max(initial=0) >= 2:
            likely = self.judged(self.evidence(None), weights("topics"), 0)
            for number in range(1, ROUNDS):
                likely = self.judged(self.evidence(likely), weights("topics"), number)
            yield from self._sentences(likely)

    def evidence(self, likely: Column | None) -> Columns:
        """For the first round, or given how `likely` the round before found each passage."""
        own = self._likeness()
        return own if likely is None else own | self._ties(likely, own["like its kind"])

    def judged(self, evidence: Columns, known: Mapping[str, float], number: int) -> Column:
        odds = sum(known[f"{number}: {name}"] * values for name, values in evidence.items())
        likely: Column = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
        return likely

    def _likeness(self) -> Columns:
        wanted, is_illness = self._sought, self._sought.is_illness
        subject, usual = self._standing_out(wanted.subject), self._standing_out(wanted.usual)
        entries = [self._life.entries[one.position] for one in self.passages]
        medical = _column(min(2, sum(map(is_of_the_body, set(words(one.text))))) for one in self.passages)
        is_own_illness = is_illness and not self._topic.whose
        of_owner = _column(people != others for people, others in zip(self._people, self._others, strict=True))
        return {
            "any passage": np.ones(len(subject)),
            "an illness": np.full(len(subject), float(is_illness)),
            "length": _column(np.log(len(stems) + 1) - 2.5 for stems in self._stems),
            "like the topic": self._standing_out(wanted.asked),
            "like its subject": subject,
            "much like its subject": np.maximum(0, subject - 1.5),
            "like its kind": usual,
            "like its kind, if no illness": usual * (not is_illness),
            "its words": self._rarity(wanted.stems),
            "words of its kind": self._rarity(wanted.usual_stems),
            "medical words": medical * is_illness,
            "the writer's health": _column(Kind.HEALTH in entry.kinds for entry in entries) * is_own_illness,
            "names whose it is": of_owner,
            "names whose it is, and is like its kind": of_owner * np.clip(usual, 0, 2),
            "a doctor": _column(any(map(_is_a_doctor, people)) for people in self._people) * is_illness,
            "someone else of daily life": _column(any(map(_is_main, others)) for others in self._others),
        }

    def _ties(self, likely: Column, usual: Column) -> Columns:
        """No passage is evidence for itself."""
        apart = 1 - np.eye(len(likely))
        alike, others = self._alike() * apart, likely**2 * apart
        days = _column(self._life.entries[one.position].day.toordinal() for one in self.passages)
        later = days[:, None] - days[None, :]
        gaps, mass = np.abs(later), others.sum(axis=1) + 0.5
        before, after = (np.minimum(1, (others * side).sum(axis=1)) for side in (later >= 0, later <= 0))
        by_name, by_word = (-np.sort(-terms.ties(likely), axis=1) for terms in self._terms.values())
        month = (others * np.exp(-gaps / 30)).sum(axis=1) / mass
        return {
            "how many are likely": np.log(mass),
            "like the likely": 10 * (alike @ likely**2) / mass,
            "like one of them": 5 * (alike * likely).max(axis=1),
            "like one of those weeks": 10 * (alike * likely * np.exp(-gaps / 20)).max(axis=1),
            "like its kind, in those weeks": 3 * month * np.maximum(0, usual),
            "days from one": (others * np.exp(-gaps / 3)).max(axis=1),
            "weeks from most": 3 * (others * np.exp(-gaps / 15)).sum(axis=1) / mass,
            "between two": np.minimum(before, after),
            "best shared name": 5 * by_name[:, 0],
            "best shared word": 5 * by_word[:, 0],
            "more shared words": 5 * by_word[:, 1:3].sum(axis=1),
        }

    def _standing_out(self, vector: NDArray[np.float32]) -> Column:
        """Each passage's cosine, in standard deviations above the usual one."""
        cosines = self._vectors @ vector
        trust = len(cosines) / (len(cosines) + _FEW)
        usual = trust * np.median(cosines) + (1 - trust) * _USUAL_COSINE
        found: Column = (cosines - usual) / max(trust * cosines.std() + (1 - trust) * _USUAL_SPREAD, _USUAL_SPREAD / 2)
        return found

    def _rarity(self, wanted: frozenset[str]) -> Column:
        counts = Counter(stem for stems in self._stems for stem in stems & wanted)
        return _column(min(2, sum(counts[stem] ** -0.3 for stem in sorted(stems & wanted))) for stems in self._stems)

    def _alike(self) -> Column:
        """Cosines, less what comes of the writer's style or of naming the same friend."""
        main = sorted({one for people in self._people for one in people if _is_main(one)}, key=lambda one: one.key)
        named = np.array([[one in people for one in main] for people in self._people], float)
        rest = self._vectors - self._vectors.sum(axis=0) / (len(named) + 2)
        rest = _unit(rest - named @ np.linalg.solve(named.T @ named + 2 * np.eye(len(main)), named.T @ rest))
        return rest @ rest.T

    def _people_in(self, passage: Passage) -> set[Person]:
        named = self._life.people.in_entry(self._life.entries[passage.position])
        return {meant[0] for mark, meant in named if mark.start in range(*passage.span)}

    def _other_names(self, passage: Passage) -> set[str]:
        entry, people = self._life.entries[passage.position], self._life.people
        names = (people.names[key] for key in entry.names if key in people.names and not people.called(key))
        return {name.written for name in names if name.sort != "none" and name.written in passage.text}

    def _sentences(self, likely: Column) -> Iterator[tuple[int, Clue]]:
        """Of each likely passage, the sentences that hold its tie and those that are nearest in meaning."""
        chosen = [at for at in np.argsort(-likely, kind="stable").tolist() if likely[at] >= _LIKELY]
        spans = [(at, span) for at in chosen for span in self.passages[at].sentences][:_MOST_EMBEDDED]
        if not spans:
            return
        texts = [span.of(self._life.entries[self.passages[at].position].text) for at, span in spans]
        theme = _unit(likely[chosen] @ self._vectors[chosen]) * (1 - 1 / len(chosen))  # one passage has no theme
        centre = _unit(self._sought.subject + theme)
        cosines = dict(zip(spans, self._meaning.embed(texts) @ centre, strict=True))
        best = {at: cosine for (at, _), cosine in sorted(cosines.items(), key=lambda each: each[1])}
        ties = {kind: terms.ties(likely) for kind, terms in self._terms.items()}
        for (at, span), text in zip(spans, texts, strict=True):
            reason = self._reason(text, {kind: own[at] for kind, own in ties.items()})
            if reason or cosines[at, span] >= min(best[at], _NEAR_ENOUGH * best[at]):
                yield self.passages[at].position, Clue(span, reason or "is near in meaning")

    def _reason(self, sentence: str, ties: Columns) -> str | None:
        stems = {stem: word for word in words(sentence) for stem in content_stems(word)}
        if own := sorted(self._sought.stems & stems.keys()):
            return f"has “{stems[own[0]]}”"
        for kind, strengths in ties.items():
            for at in np.argsort(-strengths, kind="stable")[:3].tolist():
                term = self._terms[kind].terms[at]
                written = term if kind == "name" and term in sentence else stems.get(term)
                if written and strengths[at] >= _LIKELY:
                    return f"shares “{written}” with other entries on it"
        return None


def _is_a_doctor(person: Person) -> bool:
    return person.relation == "doctor" or any(name.title in ("dr", "doctor") for name in person.names)


def _is_main(person: Person) -> bool:
    return bool(person.relation or len(person.entries) >= _MAIN) and not any(name.title for name in person.names)


def _column(values: Iterable[float]) -> Column:
    return np.fromiter(values, float)


def _unit(vectors: Column) -> Column:
    unit: Column = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return unit

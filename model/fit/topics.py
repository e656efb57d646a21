"""Which passages belong to an illness, an event or a person, and who a relative is whom no entry introduces."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from statistics import fmean

from model.bench.lives import Case, LabelledLife, split_stories, training_lives
from model.bench.topics import read_lives
from model.fit.linear import Features, Weights, choice, logistic, rows_of, save
from reverie.life import Life
from reverie.topics import Meaning
from reverie.topics.aliases import is_unintroduced
from reverie.topics.coverage import Coverage
from reverie.topics.episodes import ROUNDS, Episode
from reverie.topics.implied import Implied
from reverie.topics.links import people_meant
from reverie.topics.mentions import Target, target_of
from reverie.topics.nearness import Passage
from reverie.topics.relatives import Guess
from reverie.topics.ties import Column, chances
from reverie.topics.wording import read_topic
from reverie.views.topics import RecalledMeaning

_SHRINK = 4.0
_SELDOM = 4


@dataclass(frozen=True, slots=True)
class Asked:
    """A labelled topic. `wanted` holds the source ids of its entries."""

    target: Target
    wanted: list[str]
    life: Life
    meaning: Meaning

    def labels(self, passages: Sequence[Passage]) -> list[bool]:
        return [self.life.entries[one.position].stored.source_id in self.wanted for one in passages]


def fit(data: Path) -> None:
    lives = [life for life in training_lives(data) if life.forget] + split_stories()[1]
    whole, thinned = list(topics_of(lives)), topics_of([_thinned(life) for life in lives])
    source = f"{len(lives)} model-labelled journals"
    found = [*episodes(whole), *(one for one in episodes(thinned) if any(one[1]))]
    save("episodes", fitted(found), f"{source}, whole and thinned")
    rows, labels = zip(*implied(whole), strict=True)
    save("implied", logistic(rows, labels, shrink=_SHRINK), source)
    guessed = list(guesses(whole))
    for model in sorted({model for model, _, _ in guessed}):
        save(model, choice([(rows, right) for own, rows, right in guessed if own == model]), source)


def topics_of(lives: Sequence[LabelledLife]) -> Iterator[Asked]:
    for labelled, life, scope in read_lives(lives):
        meaning = RecalledMeaning(scope, life, True)
        for case in _once_each(labelled.forget):
            yield Asked(target_of(read_topic(case["topic"]), life), case["entries"], life, meaning)


def episodes(topics: Iterable[Asked]) -> Iterator[tuple[Episode, list[bool]]]:
    for asked in (one for one in topics if one.target.kind == "subject"):
        coverage = Coverage(asked.life)
        coverage.follow_words(asked.target)
        episode = Episode(asked.target.topic, asked.life, asked.meaning, coverage.sentences)
        yield episode, asked.labels(episode.passages)


def implied(topics: Iterable[Asked]) -> Iterator[tuple[Features, bool]]:
    """The passages that the rules leave out."""
    for asked in (one for one in topics if one.target.is_name or one.target.kind == "relation"):
        coverage, people = Coverage(asked.life), people_meant(asked.target, asked.life)
        coverage.follow(asked.target, None)
        if coverage.sentences:
            found = Implied(asked.target.topic, people, asked.life, asked.meaning, coverage.sentences)
            yield from compress(
                zip(rows_of(found.evidence()), asked.labels(found.passages), strict=True), 1 - found.known
            )


def guesses(topics: Iterable[Asked]) -> Iterator[tuple[str, Sequence[Features], list[int]]]:
    """The model's name, its rows and the right ones. Someone is the relative if most of their entries are wanted."""
    for asked in (one for one in topics if is_unintroduced(one.target, one.life)):
        for guess in (Guess(asked.target.topic, asked.life, meaning) for meaning in (asked.meaning, None)):
            shares = [fmean(one.stored.source_id in asked.wanted for one in each.entries) for each in guess.people]
            if shares:
                yield guess.model, guess.evidence(), [at for at, one in enumerate(shares) if one > 0.5] or [len(shares)]


def fitted(found: Sequence[tuple[Episode, list[bool]]]) -> Weights:
    """Each round is fitted on what the round before it found."""
    known: Weights = {}
    likely: Sequence[Column | None] = [None] * len(found)
    labels = [label for _, own in found for label in own]
    for number in range(ROUNDS):
        evidence = [one.evidence(number, before) for (one, _), before in zip(found, likely, strict=True)]
        known |= logistic([row for own in evidence for row in rows_of(own)], labels, shrink=_SHRINK)
        likely = [chances(own, known) for own in evidence]
    return known


def _once_each(cases: Sequence[Case]) -> list[Case]:
    """One wording of each topic."""
    return list({tuple(case["entries"]): case for case in reversed(cases)}.values())


def _thinned(life: LabelledLife) -> LabelledLife:
    """The life of someone who writes seldom. From full ones alone, the model would expect a dozen entries a topic."""
    return replace(life, entries=life.entries[::_SELDOM])

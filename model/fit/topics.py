"""Which passages belong to an illness or an episode. Each round is fitted on what the round before it found."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from model.bench.lives import LabelledLife, training_lives
from model.bench.topics import read_lives
from model.fit.linear import Weights, logistic, save
from reverie.life import Life
from reverie.scope import Scope
from reverie.topics.coverage import Coverage
from reverie.topics.episodes import ROUNDS, Column, Episode
from reverie.topics.mentions import target_of
from reverie.topics.wording import read_topic
from reverie.views.topics import RecalledMeaning

Example = tuple[Episode, list[bool]]

_SHRINK = 4.0


def examples(labelled: LabelledLife, life: Life, scope: Scope) -> Iterator[Example]:
    for case in labelled.forget:
        target = target_of(read_topic(case["topic"]), life)
        if target.kind == "subject":
            coverage = Coverage(life)
            coverage.follow_words(target)
            episode = Episode(target.topic, life, RecalledMeaning(scope, life, True), coverage.sentences)
            yield episode, [life.entries[one.position].stored.source_id in case["entries"] for one in episode.passages]


def fitted(found: Sequence[Example]) -> Weights:
    known: Weights = {}
    likely: Sequence[Column | None] = [None] * len(found)
    labels = [label for _, own in found for label in own]
    for number in range(ROUNDS):
        evidence = [episode.evidence(before) for (episode, _), before in zip(found, likely, strict=True)]
        rows = [dict(zip(own, row, strict=True)) for own in evidence for row in zip(*own.values(), strict=True)]
        known |= {f"{number}: {name}": one for name, one in logistic(rows, labels, shrink=_SHRINK).items()}
        likely = [episode.judged(own, known, number) for (episode, _), own in zip(found, evidence, strict=True)]
    return known


def fit(data: Path) -> None:
    lives = training_lives(data)
    found = [example for read in read_lives(lives) for example in examples(*read)]
    save("topics", fitted(found), f"{len(found)} topics in {len(lives)} model-labelled lives")

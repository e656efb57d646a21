"""Which passages belong to an illness or an episode, and who a relative is whom no entry introduces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from model.bench.lives import LabelledLife, training_lives
from model.bench.topics import read_lives
from model.fit.linear import Features, Weights, logistic, save
from reverie.life import Life
from reverie.scope import Scope
from reverie.topics import relatives
from reverie.topics.coverage import Coverage
from reverie.topics.episodes import ROUNDS, Episode
from reverie.topics.mentions import target_of
from reverie.topics.ties import Column
from reverie.topics.wording import read_topic
from reverie.views.topics import RecalledMeaning

Example = tuple[Episode, list[bool]]

_SHRINK = 4.0
_SELDOM = 4


def examples(labelled: LabelledLife, life: Life, scope: Scope) -> Iterator[Example]:
    for case in labelled.forget:
        target = target_of(read_topic(case["topic"]), life)
        if target.kind == "subject":
            coverage = Coverage(life)
            coverage.follow_words(target)
            episode = Episode(target.topic, life, RecalledMeaning(scope, life, True), coverage.sentences)
            yield episode, [life.entries[one.position].stored.source_id in case["entries"] for one in episode.passages]


def relative_examples(labelled: LabelledLife, life: Life) -> Iterator[tuple[Features, bool]]:
    """Someone is the relative if most of their entries are on that topic. An entry that introduces them is hidden."""
    for case in labelled.forget:
        topic = read_topic(case["topic"])
        if topic.is_relation and topic.relation:
            introducing = {one.entry for one in life.introductions if one.relation == topic.relation}
            places = [one for one in relatives.places_of(topic.relation, life) if one[0] not in introducing]
            for person in life.people.all:
                is_meant = fmean(one.stored.source_id in case["entries"] for one in person.entries) > 0.5
                is_open = not person.relation or (is_meant and not any(name.is_relation for name in person.names))
                if is_open and relatives.could_be(person, topic.relation, places):
                    yield relatives.evidence(person, topic.relation, places, life), is_meant


def fitted(found: Sequence[Example]) -> Weights:
    """Each round is fitted on what the round before it found."""
    known: Weights = {}
    likely: Sequence[Column | None] = [None] * len(found)
    labels = [label for _, own in found for label in own]
    for number in range(ROUNDS):
        evidence = [episode.evidence(before) for (episode, _), before in zip(found, likely, strict=True)]
        rows = [dict(zip(own, row, strict=True)) for own in evidence for row in zip(*own.values(), strict=True)]
        known |= {f"{number}: {name}": one for name, one in logistic(rows, labels, shrink=_SHRINK).items()}
        likely = [episode.judged(own, known, number) for (episode, _), own in zip(found, evidence, strict=True)]
    return known


def _thinned(life: LabelledLife) -> LabelledLife:
    """The life of someone who writes seldom. From full ones alone, the model would expect a dozen entries a topic."""
    return replace(life, entries=life.entries[::_SELDOM])


def fit(data: Path) -> None:
    lives = training_lives(data)
    found: list[Example] = []
    people: list[tuple[Features, bool]] = []
    for labelled, life, scope in read_lives(lives):
        found += examples(labelled, life, scope)
        people += relative_examples(labelled, life)
    for labelled, life, scope in read_lives([_thinned(life) for life in lives]):
        found += (one for one in examples(labelled, life, scope) if any(one[1]))
    rows, labels = zip(*people, strict=True)
    save("relatives", logistic(rows, labels), f"{len(rows)} people in {len(lives)} model-labelled lives")
    save("topics", fitted(found), f"{len(found)} topics in {len(lives)} model-labelled lives, whole and thinned")

"""Which passage answers a question, which tell of one of the times asked about, and which matters are meant."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import compress, cycle, islice
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from model.bench.datasets import calibration_journal, plain_facts
from model.bench.lives import Case, LabelledLife, training_lives, tuning_lives
from model.bench.systems import import_records, scratch_store
from model.embedding import CachingEmbedder
from model.fit import linear
from reverie import Draft, Reverie
from reverie.answers import matters, odds
from reverie.answers.candidates import RECALLED
from reverie.answers.evidence import Evidence, Features
from reverie.answers.finding import evidence_for
from reverie.answers.inquiry import read_inquiry
from reverie.answers.wording import Array
from reverie.recall.embedders import embedder_named
from reverie.views.answers import LifeSearch
from reverie.views.current import life_of

Models = dict[str, linear.Weights]

_SHRINK = 2.0
_MOST_WRONG = 0.16  # of the answerable questions, on the training data. Unseen journals come out a little worse.
_MOST_TAKEN = 0.3  # of the unanswerable ones
_HISTORY_RIGHT = 0.7
_BARS = np.arange(0.1, 0.9, 0.01)
_PLAIN_SIZES = (30, 400)
_NEW_SIZES, _FIRST_DAY = (1, 2, 3, 5, 9), date(2026, 1, 5)


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled question. `ids` names the entry of each candidate, or of each matter if it asks for those."""

    journal: str
    case: Case
    ids: list[str]
    evidence: Evidence | None = None
    matters: Features | None = None

    def among(self, *labels: str) -> Array:
        return np.isin(self.ids, [entry_id for label in labels for entry_id in self.case[label]]).astype(np.float64)

    def labelled(self, features: Features) -> list[tuple[linear.Features, bool]]:
        """Each candidate, and whether it is on the subject.

        Some lives label only the last or the first time. The entries on its far side may be other times, or none.
        """
        on_subject = self.among("expected", "stale").astype(bool)
        is_known = np.ones(len(self.ids), bool)
        if self.case.get("kind") == "last" and not self.case["stale"] and self.evidence:
            step = -1 if self.evidence.inquiry.kind == "first" else 1
            is_known = np.logical_or.accumulate(on_subject[::step])[::step]
        return list(compress(zip(linear.rows_of(features), on_subject.tolist(), strict=True), is_known))


def fit(data: Path) -> None:
    for_tuning = tuning_lives()
    unseen = [life for life in training_lives(data) if life not in for_tuning]
    with scratch_store(CachingEmbedder(embedder_named())) as reverie:
        found = [
            *(one for life in unseen for one in _of_a_life(life, life.questions, reverie)),
            *(one for life in for_tuning for one in _of_a_life(life, _about_matters(life), reverie)),
            *_of_plain_journals(reverie),
            *_of_new_memories(reverie),
        ]
    for name, weights in fitted(found).items():
        linear.save(name, weights, "the model-labelled questions of the lives, the tuning journal and facts.tsv")


def _of_a_life(life: LabelledLife, cases: Sequence[Case], reverie: Reverie) -> Iterator[Example]:
    life.remembered(reverie)
    return _asked(life.name, cases, reverie)


def _about_matters(life: LabelledLife) -> list[Case]:
    """The embedding model is not tuned on these, so every life may lend them."""
    return [case for case in life.questions if case["kind"] == "open"]


def _of_plain_journals(reverie: Reverie) -> Iterator[Example]:
    for person in (calibration_journal("tuning", size) for size in _PLAIN_SIZES):
        import_records(reverie.memory(person.name), person.records)
        plain = (one for one in person.questions if one.category == "questions")
        now = person.now.date().isoformat()
        cases = [{"question": one.text, "expected": sorted(one.evidence), "stale": [], "now": now} for one in plain]
        yield from _asked(person.name, cases, reverie)


def _of_new_memories(reverie: Reverie) -> Iterator[Example]:
    """A few entries, asked about in their own words. The lives have neither, and people begin with both."""
    facts = iter(plain_facts())
    for number, size in enumerate(cycle(_NEW_SIZES)):
        if len(chosen := list(islice(facts, size + 1))) <= size:
            return
        days = [_FIRST_DAY + timedelta(weeks=at) for at in range(size + 1)]
        drafts = (Draft(text, days[at], str(at)) for at, (text, _) in enumerate(chosen[:size]))
        reverie.memory(f"new{number}").observe_many(drafts)
        cases = [  # The last fact is left out, so its question has no answer.
            {"question": question, "expected": [str(at)] * (at < size), "stale": [], "now": days[-1].isoformat()}
            for at, (_, question) in enumerate(chosen)
        ]
        yield from _asked(f"new{number}", cases, reverie)


def fitted(found: Sequence[Example]) -> Models:
    models: Models = {}
    asked = [(one, one.evidence) for one in found if one.evidence]
    answerable = [(one, evidence) for one, evidence in asked if one.case["expected"]]
    for name, features in ((odds.ALONE, odds.alone), (odds.TIED, lambda one: odds.tied(one, models.__getitem__))):
        models[name] = _on_subject((one, features(evidence)) for one, evidence in answerable)

    single = [(one, evidence) for one, evidence in asked if evidence.inquiry.kind != "count"]
    groups = [
        (linear.rows_of(odds.choices(evidence, models.__getitem__)), right or [len(one.ids)])
        for one, evidence in single
        if (right := np.flatnonzero(one.among("expected")).tolist()) or not one.case["expected"]
    ]
    models[odds.CHOICE] = linear.choice(groups, shrink=_SHRINK)

    repeated = [(one, evidence) for one, evidence in answerable if evidence.inquiry.is_about_times]
    models[odds.TIMES] = _on_subject((one, odds.times(evidence, models.__getitem__)) for one, evidence in repeated)

    listed = [(one, one.matters) for one in found if one.matters]
    wanted = [bool(label) for one, _ in listed for label in one.among("expected")]
    models[odds.MATTERS] = linear.logistic(
        [row for _, own in listed for row in linear.rows_of(own)], wanted, shrink=0.3
    )

    weights = models.__getitem__
    counts = [(one, odds.counting(own, weights)) for one, own in repeated if own.inquiry.kind == "count"]
    open_ones = [(one, odds.chances(own, models[odds.MATTERS])) for one, own in listed]
    changing = [(one, own) for one, own in single if one.case["stale"]]
    hard = [(one, own) for one, own in single if "kind" in one.case]  # those of the lives
    models[odds.BARS] = {
        "answer": _answer_bar([(one, odds.answering(own, weights)) for one, own in hard]),
        "history": _history_bar([(one, odds.on_the_subject(own, weights)) for one, own in changing]),
        "count": _list_bar(counts),
        "open": _list_bar([(one, matters.beside_the_likeliest(chance)) for one, chance in open_ones]),
    }
    return models


def _on_subject(found: Iterable[tuple[Example, Features]]) -> linear.Weights:
    rows, labels = zip(*(pair for one, features in found for pair in one.labelled(features)), strict=True)
    return linear.logistic(rows, labels, shrink=_SHRINK)


def _asked(user: str, cases: Sequence[Case], reverie: Reverie) -> Iterator[Example]:
    life = life_of(reverie.scope(user), embed=True)
    for case in cases:
        now = datetime.fromisoformat(case["now"]).replace(hour=20, tzinfo=ZoneInfo(life.zone))
        search = LifeSearch(reverie.scope(user), life, now)
        inquiry = read_inquiry(case["question"], now.date(), life)
        if inquiry.kind == "open":
            if threads := matters.matters(inquiry, life):
                ids = [thread.entry.stored.source_id for thread in threads]
                yield Example(user, case, ids, matters=matters.features(threads, inquiry, life))
        elif evidence := evidence_for(inquiry, search.recall(inquiry.text, RECALLED), life, search):
            yield Example(user, case, [one.entry.stored.source_id for one in evidence.candidates], evidence)


def _answer_bar(judged: Sequence[tuple[Example, Array]]) -> float:
    """The lowest bar at which few enough answers are sure and wrong, and few enough are given where there is none."""
    answerable = [(one, chance) for one, chance in judged if one.case["expected"]]
    wrong = np.array([chance.max() for one, chance in answerable if not one.among("expected")[chance.argmax()]])
    none = np.array([chance.max() for one, chance in judged if not one.case["expected"]])
    bars = (bar for bar in _BARS if (wrong >= bar).sum() <= _MOST_WRONG * len(answerable))
    return float(next((bar for bar in bars if (none >= bar).mean() <= _MOST_TAKEN), _BARS[-1]))


def _history_bar(judged: Sequence[tuple[Example, Array]]) -> float:
    """The lowest bar at which most of what passes for an earlier answer is one."""
    others = [(one.among("stale"), chance * (1 - one.among("expected"))) for one, chance in judged]
    is_stale, chance = map(np.concatenate, zip(*others, strict=True))
    bars = (bar for bar in _BARS if is_stale[chance >= bar].sum() >= _HISTORY_RIGHT * (chance >= bar).sum())
    return float(next(bars, _BARS[-1]))


def _list_bar(judged: Sequence[tuple[Example, Array]]) -> float:
    """The bar at which the lists overlap most with the labelled ones."""

    def overlap(one: Example, chance: Array, bar: float) -> float:
        listed, wanted = set(compress(one.ids, chance >= bar)), set(one.case["expected"])
        return len(listed & wanted) / max(len(listed | wanted), 1)

    return float(max(_BARS, key=lambda bar: sum(overlap(one, chance, bar) for one, chance in judged)))

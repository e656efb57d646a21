"""Floors a little under the measured figures, so that a change that harms recall fails here."""

import pytest

from model.bench import cases, datasets, quality
from model.bench.systems import Bm25, Cairn, scratch_store


def test_the_data_sets_are_read_by_the_protocol(shared_data):
    def sizes(people):
        return sum(len(person.records) for person in people), sum(len(person.questions) for person in people)

    assert sizes(datasets.locomo(shared_data / "locomo")) == (2760, 760)
    assert sizes(datasets.lifebench(shared_data / "lifebench")) == (2100, 151)


def test_recall_on_two_conversations_stays_far_ahead_of_bm25(shared_data, embedder):
    pytest.importorskip("bm25s")
    people = datasets.locomo(shared_data / "locomo")[:2]
    with scratch_store(embedder) as reverie:
        ours = quality.run(Cairn(reverie), people).recall
    assert ours > 0.82
    assert ours > quality.run(Bm25(), people).recall + 0.15


def test_the_sample_journals_cases_pass(shared_data):
    tally = cases.sample_cases(datasets.sample_journal(shared_data / "journal"))
    del tally["cross-language"]  # those need the multilingual model
    assert sum(tally.pop("unanswerable")) >= 4
    assert {kind: all(passed) for kind, passed in tally.items()} == dict.fromkeys(tally, True)


def test_confidence_is_mostly_right():
    for kind, passed in cases.calibration(datasets.calibration_journal("tuning", 30)).items():
        assert sum(passed) >= 0.75 * len(passed), kind

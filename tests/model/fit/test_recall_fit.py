import json

from model.bench.datasets import calibration_journal
from model.bench.systems import scratch_store
from model.embedding import CachingEmbedder
from model.fit.recall import fit_examples
from model.fit.recall_examples import CHANGES, TUNING, changed_facts, of_person
from reverie import fitted


def test_the_fit_makes_every_shipped_feature_from_nothing_and_the_same_again(embedder, tmp_path, monkeypatch):
    def weights():
        return {path.stem: json.loads(path.read_bytes())["weights"] for path in fitted.FOLDER.glob("recall-*.json")}

    shipped, cached = weights(), CachingEmbedder(embedder)
    people = [(TUNING, calibration_journal("tuning", 30)), *((CHANGES, person) for person in changed_facts())]
    with scratch_store(cached) as reverie:
        examples = [one for source, person in people for one in of_person(reverie, source, person)]
    monkeypatch.setattr(fitted, "FOLDER", tmp_path)
    fitted.weights.cache_clear()
    try:
        fit_examples(examples, cached.embed)
        first = weights()
        fit_examples(examples, cached.embed)
    finally:
        fitted.weights.cache_clear()

    assert weights() == first
    assert {part: set(own) for part, own in first.items()} == {part: set(own) for part, own in shipped.items()}
    assert first["recall-confidence"]["cosine"] > 0 > first["recall-confidence"]["behind the best"]

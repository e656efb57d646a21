import numpy as np

from model.bench.lives import TRAINING, lives_in
from model.fit import bridge, intents
from reverie.answers.bridge import across, bridge_for
from reverie.reading.intents import TABLE


def test_the_shipped_intents_are_those_of_their_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(intents, "TABLE", tmp_path / TABLE.name)

    intents.fit(tmp_path)

    with np.load(TABLE) as shipped, np.load(intents.TABLE) as fitted:
        assert shipped["grams"].tolist() == fitted["grams"].tolist()
        assert np.abs(shipped["hundredths"] - fitted["hundredths"]).max() <= 3


def test_a_bridge_brings_questions_nearer_to_their_entries(embedder):
    asked = bridge.asked_of(lives_in(TRAINING)[0], embedder)

    def found_first(crossing):
        nearest = (across(asked.questions, crossing) @ asked.entries.T).argmax(axis=1)
        return np.count_nonzero(asked.shares[np.arange(len(nearest)), nearest])

    assert found_first(bridge.fitted([asked])) > found_first(None)


def test_the_shipped_bridge_is_for_the_default_model_alone(embedder):
    assert bridge_for(embedder.name).shape == (384, 384)
    assert bridge_for("paraphrase-multilingual-MiniLM-L12-v2") is None

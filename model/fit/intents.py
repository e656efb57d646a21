"""What a sentence does to a matter, from the model-written and model-labelled sentences in model/data/intents.tsv."""

from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from model.fit.linear import Array
from reverie.reading.cues import Scan
from reverie.reading.intents import TABLE, grams
from reverie.reading.marks import Intent

_SENTENCES = Path(__file__).parents[1] / "data" / "intents.tsv"
_RAREST = 3  # sentences that a gram must stand in


def fit(data: Path) -> None:
    rows = [line.split("\t") for line in _SENTENCES.read_text("utf-8").splitlines()]
    found = [grams(Scan(text).lower) for _, text in rows]
    known = sorted(gram for gram, count in Counter(gram for own in found for gram in own).items() if count >= _RAREST)
    column = {gram: at for at, gram in enumerate(known)}
    places = np.array([(at, column[gram]) for at, own in enumerate(found) for gram in own if gram in column])
    matrix = csr_array((np.ones(len(places)), tuple(places.T)))
    truth = np.eye(len(Intent))[[Intent[label.upper()] for label, _ in rows]]

    def loss(flat: Array) -> tuple[float, Array]:
        chances = log_softmax(matrix @ flat.reshape(len(known), -1), axis=1)
        slopes = (matrix.T @ (np.exp(chances) - truth)).ravel() + flat
        return float(flat @ flat / 2 - (truth * chances).sum()), slopes

    weights = minimize(loss, np.zeros(len(known) * len(Intent)), jac=True, method="L-BFGS-B").x
    hundredths = (100 * weights).round().astype(np.int16).reshape(len(known), -1)
    np.savez_compressed(TABLE, grams=known, hundredths=hundredths, trained_on="model/data/intents.tsv")

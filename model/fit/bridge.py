"""The bridge from questions to their answers: each question should pick its own entries from its journal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from model.bench.lives import LabelledLife
from model.fit.linear import Array
from reverie.answers.bridge import TABLE, across, bridge_for
from reverie.recall.embedders import Embedder, Vectors

_SHARPNESS = 14  # of the softmax over cosines
_SHRINK = 15
_STEPS = 20


class Asked(NamedTuple):
    """One journal. `shares` has a row for each question, which is spread evenly over its entries, old and new."""

    questions: Vectors
    entries: Vectors
    shares: Vectors


def asked_of(life: LabelledLife, embedder: Embedder) -> Asked:
    cases = [case for case in life.questions if case["expected"] and case["kind"] != "open"]
    ids = [entry["id"] for entry in life.entries]
    fits = np.array([np.isin(ids, case["expected"] + case["stale"]) for case in cases], np.float32)
    questions, entries = [case["question"] for case in cases], [entry["text"] for entry in life.entries]
    return Asked(embedder.embed(questions), embedder.embed(entries), fits / fits.sum(axis=1, keepdims=True))


def fitted(journals: Sequence[Asked]) -> Vectors:
    size = journals[0].questions.shape[1]

    def loss(weights: Array) -> tuple[float, Array]:
        bridge = weights.reshape(size, size).astype(np.float32)
        total, slopes = _SHRINK * float(weights @ weights) / 2, _SHRINK * bridge
        for questions, entries, shares in journals:
            chances = log_softmax(_SHARPNESS * across(questions, bridge) @ entries.T, axis=1)
            total -= float((shares * chances).sum())
            slopes += _SHARPNESS * questions.T @ ((np.exp(chances) - shares) @ entries)
        return total, slopes.ravel().astype(np.float64)

    found = minimize(loss, np.zeros(size * size), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS, "maxcor": 4})
    bridge: Vectors = found.x.reshape(size, size).round(3).astype(np.float32)
    return bridge


def save(bridge: Vectors, embedder: Embedder, trained_on: str) -> None:
    np.savez_compressed(TABLE, weights=bridge.astype(np.float16), embedder=embedder.name, trained_on=trained_on)
    bridge_for.cache_clear()

"""Linear models over named features. Each fit starts from zero and uses no chance, so it comes out the same again."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from reverie import fitted

Features = Mapping[str, float]
Array = NDArray[np.float64]
Weights = dict[str, float]


def logistic(rows: Sequence[Features], labels: Sequence[bool], *, shrink: float = 1.0) -> Weights:
    """Log-odds that a row is true. Give a constant feature for the intercept."""
    truth = np.array(labels, float)

    def loss(scores: Array) -> tuple[float, Array]:
        return float(np.logaddexp(0, scores).sum() - scores @ truth), expit(scores) - truth

    return minimized(rows, loss, shrink)


def choice(groups: Sequence[tuple[Sequence[Features], Collection[int]]], *, shrink: float = 1.0) -> Weights:
    """Scores whose softmax picks one of the right rows of each group. A group is its rows, and the right positions."""
    sizes = np.array([len(rows) for rows, _ in groups])
    starts = np.cumsum(sizes) - sizes
    is_right = np.array([at in right for rows, right in groups for at in range(len(rows))])

    def softmax(scores: Array) -> tuple[float, Array]:
        mass = np.logaddexp.reduceat(scores, starts)
        return float(mass.sum()), np.exp(scores - mass.repeat(sizes))

    def loss(scores: Array) -> tuple[float, Array]:
        (mass, shares), (right_mass, right_shares) = softmax(scores), softmax(np.where(is_right, scores, -np.inf))
        return mass - right_mass, shares - right_shares

    return minimized([row for rows, _ in groups for row in rows], loss, shrink)


def minimized(rows: Sequence[Features], loss: Callable[[Array], tuple[float, Array]], shrink: float) -> Weights:
    """The weights with the least `loss`, which takes each row's score and also gives its slope by each."""
    names = sorted({name for row in rows for name in row})
    matrix = np.array([[row.get(name, 0) for name in names] for row in rows], float)

    def penalized(weights: Array) -> tuple[float, Array]:
        value, slopes = loss(matrix @ weights)
        return value + shrink * float(weights @ weights) / 2, matrix.T @ slopes + shrink * weights

    found = minimize(penalized, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, found.x.tolist(), strict=True))


def rows_of(columns: Mapping[str, NDArray[Any]]) -> list[Features]:
    return [dict(zip(columns, row, strict=True)) for row in np.array(list(columns.values()), float).T.tolist()]


def save(name: str, weights: Weights, trained_on: str) -> None:
    rounded = {feature: round(weight, 2) + 0.0 for feature, weight in weights.items()}
    text = json.dumps({"trained_on": trained_on, "weights": rounded}, indent=2)
    (fitted.FOLDER / f"{name}.json").write_text(text + "\n")
    fitted.weights.cache_clear()

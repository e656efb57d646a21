"""The passages' vectors, in a flat FAISS index: exact, and able to delete."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reverie.stored import VECTOR_TYPE

Floats = NDArray[np.float32]

_STORED = np.dtype(VECTOR_TYPE)
_CHUNK = 2048
_PRIOR = 10  # the mean of a few vectors is mostly those vectors, so it is shrunk as if there were this many zeros


def pack(vector: Floats) -> bytes:
    """A vector as it is stored."""
    return vector.astype(_STORED).tobytes()


def dot(vectors: Floats, vector: Floats) -> Floats:
    """Not through BLAS, which wakes threads for this and rounds equal rows differently."""
    products: Floats = np.einsum("ij,j->i", vectors, vector)
    return products


class VectorTable:
    """One row a passage, all zeros while its vector is still to come.

    A person's vectors share a large common part: their voice and their usual subjects. Similarity is taken to what is
    left without it.
    """

    def __init__(self) -> None:
        self._faiss: Any = None
        self._size = 0
        self._embedded = 0
        self._sum = np.zeros(0)  # 64 bits add 16-bit floats exactly, so a removed vector leaves no trace here

    @property
    def nbytes(self) -> int:
        return self._size * len(self._sum) * 4

    def add(self, packed: Sequence[bytes | None]) -> None:
        if self._faiss is None and (first := next(filter(None, packed), None)):
            self._create(len(first) // _STORED.itemsize)
        self._size += len(packed)
        if self._faiss is None:
            return
        blank = bytes(len(self._sum) * _STORED.itemsize)
        for start in range(0, len(packed), _CHUNK):
            joined = b"".join(vector or blank for vector in packed[start : start + _CHUNK])
            vectors = np.frombuffer(joined, _STORED).reshape(-1, len(self._sum)).astype(np.float32)
            self._faiss.add(vectors)
            self._count(vectors, 1)

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """Drop the other rows, and close the gaps that they leave."""
        if self._faiss is not None:
            rows, gone = self._rows(), np.flatnonzero(~kept)
            self._count(rows[gone], -1)
            self._faiss.remove_ids(gone)
            rows[self._faiss.ntotal :] = 0  # FAISS keeps that room, and whatever lay in it
        self._size = int(kept.sum())
        if not self._embedded:
            self._faiss, self._sum = None, np.zeros(0)

    def similarities(self, vector: Floats) -> Floats:
        """How like `vector` each row is, with the common part taken from both."""
        if self._faiss is None:
            return np.zeros(self._size, np.float32)
        distinct = vector - self._mean
        found: Floats = (self._products(distinct) - distinct @ self._mean) * self._scales
        return found

    def cosines(self, vector: Floats, rows: NDArray[np.intp]) -> Floats:
        return np.zeros(len(rows), np.float32) if self._faiss is None else dot(self._rows()[rows], vector)

    def of(self, rows: NDArray[np.intp], width: int) -> Floats:
        return np.zeros((len(rows), width), np.float32) if self._faiss is None else self._rows()[rows]

    def distinct(self, rows: NDArray[np.intp]) -> Floats:
        """The unit vectors of `rows` without the common part."""
        if self._faiss is None:
            return np.zeros((len(rows), 1), np.float32)
        vectors = self._rows()[rows]
        vectors -= self._mean
        vectors *= self._scales[rows, None]
        return vectors

    @cached_property
    def _mean(self) -> Floats:
        return (self._sum / (self._embedded + _PRIOR)).astype(np.float32)

    @cached_property
    def _scales(self) -> Floats:
        """One over each row's distance from the mean, or zero for a blank row."""
        products = self._products(self._mean)
        squares = np.maximum(1 - 2 * products + self._mean @ self._mean, 0.04)
        scales: Floats = (products != 0) / np.sqrt(squares)
        return scales

    def _create(self, width: int) -> None:
        import faiss

        self._faiss, self._sum = faiss.IndexFlatIP(width), np.zeros(width)
        self._faiss.add(np.zeros((self._size, width), np.float32))

    def _count(self, vectors: Floats, sign: int) -> None:
        self._sum += sign * vectors.sum(axis=0, dtype=np.float64)
        self._embedded += sign * int(vectors.any(axis=1).sum())
        for stale in ("_mean", "_scales"):
            vars(self).pop(stale, None)

    def _rows(self) -> Floats:
        """A view of FAISS's own memory, good until the next change."""
        import faiss

        flat: Floats = faiss.rev_swig_ptr(self._faiss.get_xb(), self._faiss.ntotal * self._faiss.d)
        return flat.reshape(-1, self._faiss.d)

    def _products(self, vector: Floats) -> Floats:
        """FAISS's scan without its heap: ranking needs every row's product, not just the best."""
        import faiss

        vector = np.ascontiguousarray(vector, np.float32).reshape(self._faiss.d)
        products = np.empty(self._size, np.float32)
        faiss.fvec_inner_products_ny(  # type: ignore[attr-defined]
            faiss.swig_ptr(products), faiss.swig_ptr(vector), self._faiss.get_xb(), self._faiss.d, self._size
        )
        return products

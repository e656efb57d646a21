"""An embedder for benchmarks, drills, fits and the experiment, whose many stores hold the same texts."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from reverie.recall.embedders import Embedder, Reader, Vectors, embedder_named, reader_for
from reverie.recall.tuning import Purpose


class CachingEmbedder:
    """Embeds each text once, with `embedder` or else the default model. `vectors` holds them all, by text."""

    def __init__(self, embedder: Embedder | None = None) -> None:
        self._embedder = embedder or embedder_named()
        self.name = self._embedder.name
        self.vectors: dict[str, Vectors] = {}
        self.tuned = {purpose: _caching(reader_for(self._embedder, purpose)) for purpose in get_args(Purpose)}

    @property
    def loaded(self) -> bool:
        return self._embedder.loaded

    def load(self) -> None:
        self._embedder.load()

    def embed(self, texts: Sequence[str]) -> Vectors:
        if new := [text for text in dict.fromkeys(texts) if text not in self.vectors]:
            self.vectors.update(zip(new, self._embedder.embed(new), strict=True))
        return np.array([self.vectors[text] for text in texts], np.float32)


def _caching(read: Reader) -> Reader:
    pieces: dict[str, Vectors] = {}

    def cached(texts: Sequence[str]) -> list[Vectors]:
        if new := [text for text in dict.fromkeys(texts) if text not in pieces]:
            pieces.update(zip(new, read(new), strict=True))
        return [pieces[text] for text in texts]

    return cached

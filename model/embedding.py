"""An embedder for benchmarks, drills, fits and the experiment, whose many stores hold the same texts."""

from collections.abc import Sequence

import numpy as np

from reverie.answers.matching import reader_for
from reverie.recall.embedders import Embedder, Vectors, embedder_named


class CachingEmbedder:
    """Embeds each text once, with `embedder` or else the default model. `vectors` holds them all, by text."""

    def __init__(self, embedder: Embedder | None = None) -> None:
        self._embedder = embedder or embedder_named()
        self.name = self._embedder.name
        self.vectors: dict[str, Vectors] = {}
        self._pieces: dict[str, Vectors] = {}

    @property
    def loaded(self) -> bool:
        return self._embedder.loaded

    def load(self) -> None:
        self._embedder.load()

    def embed(self, texts: Sequence[str]) -> Vectors:
        if new := [text for text in dict.fromkeys(texts) if text not in self.vectors]:
            self.vectors.update(zip(new, self._embedder.embed(new), strict=True))
        return np.array([self.vectors[text] for text in texts], np.float32)

    def tuned(self, texts: Sequence[str]) -> list[Vectors]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._pieces]:
            self._pieces.update(zip(new, reader_for(self._embedder)(new), strict=True))
        return [self._pieces[text] for text in texts]

"""Distil recall's thesaurus from the default embedding model: each word that it knows, and those nearest to it."""

import numpy as np
from numpy.typing import NDArray

from reverie.recall.embedders import DEFAULT_MODEL, OnnxEmbedder
from reverie.text.thesaurus import TABLE
from reverie.text.words import content_words, stems, term

_UNRELATED = 0.3  # the cosine at which likeness is zero
_LENIENCE = 0.75
_MOST = 32


def main() -> None:
    embedder = OnnxEmbedder(DEFAULT_MODEL)
    words = [word for word in embedder.vocabulary() if word.isascii() and word.isalpha() and len(word) > 2]
    write(words, embedder.embed(words))


def write(words: list[str], vectors: NDArray[np.float32]) -> None:
    content = np.isin(words, content_words(words))
    hashed = np.array([term(stem) for stem in stems(words)], np.uint32)
    found, owners = np.unique(hashed[content], return_inverse=True)
    means = np.zeros((len(found), vectors.shape[1]), np.float32)
    np.add.at(means, owners, vectors[content] - vectors.mean(axis=0))
    means /= np.linalg.norm(means, axis=1, keepdims=True)

    others, likeness = [], []
    for block in np.array_split(np.arange(len(means)), 32):
        for own, cosines in zip(block, means[block] @ means.T, strict=True):
            near = np.flatnonzero(cosines > _UNRELATED + 0.05)
            near = near[near != own]
            others.append(near[np.argsort(-cosines[near])[:_MOST]])
            likeness.append(255 * ((cosines[others[-1]] - _UNRELATED) / (1 - _UNRELATED)) ** _LENIENCE)
    np.savez_compressed(
        TABLE,
        terms=found,
        starts=np.cumsum([0, *map(len, others)], dtype=np.uint32),
        others=np.concatenate(others).astype(np.uint16),
        likeness=np.concatenate(likeness).astype(np.uint8),
    )


if __name__ == "__main__":
    main()

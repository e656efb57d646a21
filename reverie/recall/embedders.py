"""Embedders turn text into unit vectors. Choosing one is cheap: nothing is imported or read until it is used."""

import json
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from reverie.errors import ModelUnavailable
from reverie.recall.tuning import Purpose, tuned_model
from reverie.recall.wordpieces import WordPieces
from reverie.records import Embedder as Embedder  # programs import it from here too

Vectors = NDArray[np.float32]
Reader = Callable[[Sequence[str]], Sequence[Vectors]]
"""Gives each text a row for each of its pieces. Their sum is the text's own vector."""

DEFAULT_MODEL = "all-MiniLM-L6-v2"

_PUBLISHER = "sentence-transformers/"
_ONNX_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Other weights under the same name would not match the vectors in a store, nor the ranking that was fitted to them.
ONNX_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_ONNX_SNAPSHOT = f"models--{_ONNX_REPOSITORY.replace('/', '--')}/snapshots/{ONNX_REVISION}"
_ONNX_WEIGHTS = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"


def embedder_named(name_or_folder: str | None = None) -> Embedder:
    """The default model, a sentence-transformers model by name, or either in a folder."""
    source = (name_or_folder or DEFAULT_MODEL).removeprefix(_PUBLISHER)
    if source in (DEFAULT_MODEL, _ONNX_REPOSITORY):
        return OnnxEmbedder(DEFAULT_MODEL)
    folder = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's own raises for a name that is too long)
        return TorchEmbedder(source)
    # A folder goes by its last part, so that moving it, or using it in place of the download, needs no reindex.
    name = folder.resolve().name
    return OnnxEmbedder(name, folder) if (folder / _ONNX_WEIGHTS).is_file() else TorchEmbedder(name, folder)


def reader_for(embedder: Embedder, purpose: Purpose) -> Reader:
    """Only the default model has tuned forms. To any other, a text is one piece."""
    tuned = getattr(embedder, "tuned", None)
    readers: Mapping[Purpose, Reader] = tuned if isinstance(tuned, Mapping) else {}
    return readers.get(purpose) or (lambda texts: list(embedder.embed(texts)[:, None]))


def wholes(texts: Sequence[Vectors]) -> Vectors:
    """The unit vector of each text that was read."""
    return unit_rows(np.array([pieces.sum(axis=0) for pieces in texts]))


def unit_rows(rows: Vectors) -> Vectors:
    scaled: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return scaled


class _LazyEmbedder(ABC):
    def __init__(self, name: str, folder: Path | None = None) -> None:
        self.name = name
        self.loaded = False
        self._folder = folder
        self._loading = threading.Lock()

    def load(self) -> None:
        with self._loading:
            if self.loaded:
                return
            os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
            try:
                self._load()
            except ModelUnavailable:
                raise
            except Exception as error:  # the hub and the runtimes share no base class
                raise ModelUnavailable(
                    f"The embedding model {self.name} can't be loaded ({type(error).__name__}). Check its name and "
                    "the network for the one download, or set CAIRN_EMBEDDER to a folder that holds the model. "
                    f"For the default, that is a folder named {DEFAULT_MODEL} with {_TOKENIZER} and {_ONNX_WEIGHTS} "
                    f"from {_ONNX_REPOSITORY} on Hugging Face."
                ) from error
            self.loaded = True

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.empty((0, 0), np.float32)
        self.load()
        return unit_rows(np.array(self._embed(texts), np.float32))

    @abstractmethod
    def _load(self) -> None: ...

    @abstractmethod
    def _embed(self, texts: Sequence[str]) -> Sequence[Vectors]: ...


class OnnxEmbedder(_LazyEmbedder):
    """The default model with 8-bit weights, through onnxruntime."""

    _WINDOW = 254

    def vocabulary(self) -> dict[str, int]:
        pieces: dict[str, int] = json.loads(self._file(_TOKENIZER).read_bytes())["model"]["vocab"]
        return pieces

    @cached_property
    def tuned(self) -> Mapping[Purpose, Reader]:
        """The model as it is tuned for each purpose. Each loads at its first use."""
        purposes = get_args(Purpose) if self.name == DEFAULT_MODEL else ()
        return {purpose: _TunedEmbedder(purpose, self._folder).pieces for purpose in purposes}

    def pieces(self, texts: Sequence[str]) -> Sequence[Vectors]:
        self.load()
        return _side_by_side(self._pieces_of, texts)

    def _model(self) -> Path | bytes:
        return self._file(_ONNX_WEIGHTS)

    def _load(self) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # older versions may not read the variable
        self._wordpieces = WordPieces(self.vocabulary())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts run side by side instead, which keeps every core busy
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(self._model(), options, ["CPUExecutionProvider"])

    def _file(self, name: str) -> Path:
        if self._folder:
            return self._folder / name
        from huggingface_hub import constants

        # The hub's own look-up would import its HTTP client, which takes a tenth of a cold recall.
        cached = Path(constants.HF_HUB_CACHE, _ONNX_SNAPSHOT, name)
        if cached.is_file():
            return cached
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(_ONNX_REPOSITORY, name, revision=ONNX_REVISION))

    def _embed(self, texts: Sequence[str]) -> Sequence[Vectors]:
        return _side_by_side(lambda text: self._pieces_of(text).sum(axis=0), texts)

    def _pieces_of(self, text: str) -> Vectors:
        ids = np.array(self._wordpieces.encode(text), np.int64)
        windows = np.array_split(ids, max(1, ceil(len(ids) / self._WINDOW)))
        return np.concatenate([self._run(window) for window in windows])

    def _run(self, window: NDArray[np.int64]) -> Any:
        ids = np.concatenate([[self._wordpieces.opening], window, [self._wordpieces.closing]], dtype=np.int64)[None]
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0]


class _TunedEmbedder(OnnxEmbedder):
    def __init__(self, purpose: Purpose, folder: Path | None) -> None:
        super().__init__(DEFAULT_MODEL, folder)
        self._purpose = purpose

    def _model(self) -> bytes:
        return tuned_model(self._file(_ONNX_WEIGHTS), self._purpose)


def _side_by_side(embed: Callable[[str], Vectors], texts: Sequence[str]) -> list[Vectors]:
    """One text a run: 8-bit activations are scaled per run, so in a batch a vector would depend on its neighbours."""
    if len(texts) == 1:
        return [embed(texts[0])]
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        return list(pool.map(embed, texts))
    finally:
        pool.shutdown(cancel_futures=True)


class TorchEmbedder(_LazyEmbedder):
    """Any sentence-transformers model."""

    _BATCH = 16

    def _load(self) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise ModelUnavailable(
                f"The embedding model {self.name} needs the extra `models`: pip install '.[models]'. "
                "Or unset CAIRN_EMBEDDER for the default model."
            ) from None
        source = str(self._folder or self.name)
        try:
            self._model = SentenceTransformer(source, local_files_only=True)
        except (OSError, ValueError):
            self._model = SentenceTransformer(source)
        self._running = threading.Lock()  # its tokenizer is not safe to share
        self._next = threading.Lock()  # whoever waits holds this, so that a long import can't take every turn

    def _embed(self, texts: Sequence[str]) -> Sequence[Vectors]:
        vectors: list[Vectors] = []
        for first in range(0, len(texts), self._BATCH):
            with self._next:
                self._running.acquire()
            try:
                vectors += self._embed_batch(texts[first : first + self._BATCH])
            finally:
                self._running.release()
        return vectors

    def _embed_batch(self, texts: Sequence[str]) -> list[Vectors]:
        windows = [self._windows(text) for text in texts]
        parts = [part for own in windows for part in own]
        vectors = iter(self._model.encode(parts, normalize_embeddings=True, show_progress_bar=False))
        return [np.mean([next(vectors) for _ in own], axis=0) for own in windows]

    def _windows(self, text: str) -> list[str]:
        """`text` in halves until each part fits the model, which would drop the rest without a word."""
        limit = self._model.max_seq_length
        if len(text) < 2 or not limit or len(self._model.tokenizer(text, verbose=False)["input_ids"]) <= limit:
            return [text]
        space = text.find(" ", len(text) // 2, len(text) * 3 // 4)
        middle = space if space > 0 else len(text) // 2
        return self._windows(text[:middle]) + self._windows(text[middle:])

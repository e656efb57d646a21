"""The systems that are compared. Each takes the same records and answers the same questions."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np

from model.bench.datasets import Person, Record
from reverie import Draft, Memory, Reverie
from reverie.recall.embedders import DEFAULT_MODEL, Embedder
from reverie.records import Found

TOP = 10


class System(Protocol):
    def remember(self, person: Person) -> None:
        """Take in this person's records, some of which it may have had before. Later searches go to them."""

    def search(self, text: str, now: datetime) -> list[str]:
        """The ids of the best `TOP` records."""


def import_records(memory: Memory, records: Sequence[Record]) -> None:
    report = memory.import_entries(Found(Draft(one.text, one.at, one.id, one.author), one.id) for one in records)
    if report.skipped:
        raise ValueError(f"{report.skipped} records were skipped. The first: {report.skips[0]}")


@contextmanager
def scratch_store(embedder: Embedder | str | None = None) -> Iterator[Reverie]:
    with TemporaryDirectory() as folder, Reverie.open(folder, embedder=embedder) as reverie:
        reverie.embedder.load()
        yield reverie


class Cairn:
    """Through the public API, on the embedded store, with the default settings."""

    def __init__(self, reverie: Reverie) -> None:
        self._reverie = reverie
        self._users: dict[str, str] = {}

    def remember(self, person: Person) -> None:
        is_new = person.name not in self._users
        self.memory = self._reverie.memory(self._users.setdefault(person.name, f"person-{len(self._users)}"))
        if is_new:
            import_records(self.memory, person.records)

    def search(self, text: str, now: datetime) -> list[str]:
        return [hit.source_id for hit in self.memory.recall(text, limit=TOP, now=now)]


class Bm25:
    """bm25s as its README sets it up: English stop words and stemming."""

    def __init__(self) -> None:
        import bm25s
        import Stemmer

        self._bm25s, self._stemmer = bm25s, Stemmer.Stemmer("english")

    def remember(self, person: Person) -> None:
        self._ids = [record.id for record in person.records]
        self._index = self._bm25s.BM25()
        self._index.index(self._tokens([record.text for record in person.records]), show_progress=False)

    def search(self, text: str, now: datetime) -> list[str]:
        rows, _ = self._index.retrieve(self._tokens([text]), k=TOP, show_progress=False)
        return [self._ids[row] for row in rows[0]]

    def _tokens(self, texts: list[str]) -> Any:
        return self._bm25s.tokenize(texts, stopwords="en", stemmer=self._stemmer, show_progress=False)


class DenseRag:
    """The textbook: sentence-transformers, a vector for each record, and a flat FAISS index in memory."""

    def __init__(self) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = SentenceTransformer(DEFAULT_MODEL)
        self._vectors: dict[tuple[str, str], Any] = {}

    def remember(self, person: Person) -> None:
        import faiss

        self._ids = [record.id for record in person.records]
        if new := [record for record in person.records if (person.name, record.id) not in self._vectors]:
            made = self._embed([record.text for record in new])
            self._vectors |= {(person.name, record.id): vector for record, vector in zip(new, made, strict=True)}
        vectors = np.array([self._vectors[person.name, id] for id in self._ids])
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def search(self, text: str, now: datetime) -> list[str]:
        return [self._ids[row] for row in self._index.search(self._embed([text]), TOP)[1][0]]

    def _embed(self, texts: list[str]) -> Any:
        return self._model.encode(texts, normalize_embeddings=True, show_progress_bar=False)


class Mem0:
    """mem0 in a process of its own, since its dependencies need their own environment."""

    def __init__(self, worker: "subprocess.Popen[str]") -> None:
        self._worker = worker
        self._added: set[tuple[str, str]] = set()
        self._ask({"query": "Wait until the models are loaded.", "top": 1})

    def remember(self, person: Person) -> None:
        new = [(record.id, record.text) for record in person.records if (person.name, record.id) not in self._added]
        self._added.update((person.name, id) for id, _ in new)
        self._ask({"user": person.name, "records": new})

    def search(self, text: str, now: datetime) -> list[str]:
        return self._ask({"query": text, "top": TOP})

    def _ask(self, request: object) -> list[str]:
        assert self._worker.stdin and self._worker.stdout
        print(json.dumps(request), file=self._worker.stdin, flush=True)
        if not (line := self._worker.stdout.readline()):
            sys.exit("mem0 stopped: see its error above.")
        reply: list[str] = json.loads(line)
        return reply


@contextmanager
def mem0(python: Path) -> Iterator[Mem0]:
    command = [str(python), "-P", str(Path(__file__).with_name("mem0_worker.py"))]
    with TemporaryDirectory() as folder:
        environment = {**os.environ, "MEM0_DIR": folder, "MEM0_TELEMETRY": "False", "ANONYMIZED_TELEMETRY": "False"}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as worker:
            yield Mem0(worker)


def every_system(mem0_python: Path | None) -> Iterator[tuple[str, System]]:
    """One at a time, each with its model loaded."""
    with scratch_store() as reverie:
        yield "Cairn", Cairn(reverie)
    yield "BM25", Bm25()
    yield from peers(mem0_python)


def peers(mem0_python: Path | None) -> Iterator[tuple[str, System]]:
    """Those that search by meaning."""
    yield "Dense RAG", DenseRag()
    if mem0_python:
        with mem0(mem0_python) as peer:
            yield "mem0", peer

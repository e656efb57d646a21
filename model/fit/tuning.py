"""The changes that teach the default embedding model which entries a question is about. This one needs torch."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import log_softmax, normalize, pad, softplus
from transformers import AutoModel, AutoTokenizer

from model.bench.lives import TRAINING, LabelledLife, lives_in, split_for_answers
from model.embedding import CachingEmbedder
from reverie.answers.matching import ENOUGH
from reverie.recall.embedders import DEFAULT_MODEL, Embedder
from reverie.recall.tuning import CHANGES

SUBJECTS = TRAINING.with_name("subjects")

Subject = tuple[list[str], list[str]]
"""The wordings of one question, and the entries that it is about. Nothing answers some, and nobody asks for others."""

_PUPILS, _RANK, _RATE, _ROUNDS, _WARMING = 2, 16, 1.5e-3, 2, 8
_PIECES, _AT_ONCE = 96, 10
_DECOYS = 2  # for each question, the entries that the untuned model takes first
_SHARPNESS, _ENTRY_SHARPNESS = 20, 15  # of the softmax over matches, and of that over cosines
_ASIDE = 0.3  # the weight of the two lesser aims


class Lesson(NamedTuple):
    """`fits` has a row for each question, with a 1 for each entry that answers it or once did. It may have none."""

    questions: list[str]
    entries: list[str]
    fits: Tensor


class Changed(torch.nn.Module):
    """A layer that stays as it is, and a change to it that starts from zero."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        self.inward = torch.nn.Parameter(torch.randn(layer.in_features, _RANK) * layer.in_features**-0.5)
        self.outward = torch.nn.Parameter(torch.zeros(_RANK, layer.out_features))

    def forward(self, given: Tensor) -> Tensor:
        unchanged: Tensor = self.layer(given)
        return unchanged + given @ self.inward @ self.outward


class Pupil:
    """The default model in torch. Only the changes to its layers learn."""

    def __init__(self) -> None:
        source = f"sentence-transformers/{DEFAULT_MODEL}"
        self._tokenizer = AutoTokenizer.from_pretrained(source)
        self._model = AutoModel.from_pretrained(source).eval().requires_grad_(False)
        layers = self._model.encoder.named_modules(prefix="encoder")
        self.changes = {name: Changed(layer) for name, layer in layers if isinstance(layer, torch.nn.Linear)}
        for name, changed in self.changes.items():
            self._model.set_submodule(name, changed)

    def learn(self, lessons: Sequence[Lesson]) -> None:
        optimizer = torch.optim.AdamW([one for one in self._model.parameters() if one.requires_grad], _RATE)
        pace = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / _WARMING, 1 - at / len(lessons)))
        for lesson in lessons:
            optimizer.zero_grad()
            torch.autograd.backward(self.loss(lesson))
            optimizer.step()
            pace.step()

    def loss(self, lesson: Lesson) -> Tensor:
        """A question should pick its entries, and none where there is none. Those of one subject pick each other."""
        (asked, asked_pieces), (written, pieces) = self.read(lesson.questions), self.read(lesson.entries)
        nearest = torch.einsum("qud,etd->qeut", asked_pieces, pieces).amax(dim=3)
        by_piece = nearest.sum(dim=2) / asked_pieces.any(dim=2).sum(dim=1, keepdim=True)
        scores, fits = _SHARPNESS * ((asked @ written.T + by_piece) / 2 - ENOUGH), lesson.fits

        beside_none = log_softmax(pad(scores - 1e4 * fits, (0, 1)), dim=1)[:, -1]
        too_high = -(beside_none * torch.where(fits.any(dim=1), 0.3, 1.0)).mean()
        too_low = 0.6 * (softplus(-scores) * fits).sum() / fits.sum()
        itself = torch.eye(len(written))
        apart = _picking(_ENTRY_SHARPNESS * written @ written.T - 1e4 * itself, (fits.T @ fits > 0) * (1 - itself))
        return _picking(scores, fits) + _ASIDE * (too_high + too_low + apart)

    def read(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """A unit vector for each text, and one for each of its pieces. Texts of like length run together."""
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        rows: list[Tensor] = []
        for first in range(0, len(order), _AT_ONCE):
            batch = [texts[at] for at in order[first : first + _AT_ONCE]]
            given = self._tokenizer(batch, padding=True, truncation=True, max_length=_PIECES, return_tensors="pt")
            rows += list(self._model(**given).last_hidden_state * given["attention_mask"][..., None])
        pieces = torch.nn.utils.rnn.pad_sequence([rows[at] for at in np.argsort(order)], batch_first=True)
        return normalize(pieces.sum(dim=1), dim=1), normalize(pieces, dim=2)


def fit(data: Path) -> None:
    lives, people = split_for_answers(lives_in(TRAINING))[0], people_in(SUBJECTS)
    pupils = [taught(lives, people, seed) for seed in range(_PUPILS)]
    save(pupils, CHANGES, f"{len(lives)} model-labelled lives, and model/data/subjects")


def taught(lives: Sequence[LabelledLife], people: Sequence[list[Subject]], seed: int) -> Pupil:
    chance, embedder = random.Random(seed), CachingEmbedder()
    torch.manual_seed(seed)
    lessons: list[Lesson] = []
    for _ in range(_ROUNDS):
        own = [lesson for life in lives for lesson in of_a_life(life, embedder, chance)]
        own += [of_subjects(subjects, chance) for subjects in people]
        lessons += chance.sample(own, len(own))
    pupil = Pupil()
    pupil.learn(lessons)
    return pupil


def save(pupils: Sequence[Pupil], path: Path, trained_on: str) -> None:
    """Side by side, the pupils' factors multiply to the mean of their changes, which does better than any one."""
    factors: dict[str, Tensor] = {}
    for name in pupils[0].changes:
        factors[f"{name}.in"] = torch.cat([one.changes[name].inward for one in pupils], dim=1)
        factors[f"{name}.out"] = torch.cat([one.changes[name].outward for one in pupils]) / len(pupils)
    halved = {name: factor.detach().half().numpy() for name, factor in factors.items()}
    np.savez_compressed(path, allow_pickle=False, trained_on=trained_on, **halved)


def people_in(folder: Path) -> list[list[Subject]]:
    """A line with "#" starts a person, or a batch of single facts, and an empty one a subject.

    In a subject, "?" marks a question and "-" an entry.
    """

    def subjects(block: str) -> list[Subject]:
        asked, entries = ([line[2:] for line in block.splitlines() if line[:2] == mark] for mark in ("? ", "- "))
        return [(asked, entries)] if entries else [([question], []) for question in asked]

    text = "".join(f"\n{path.read_text('utf-8')}" for path in sorted(folder.glob("*.txt")))
    return [[one for block in person.split("\n\n") for one in subjects(block)] for person in text.split("\n# ")[1:]]


def of_subjects(subjects: Sequence[Subject], chance: random.Random) -> Lesson:
    sizes = torch.tensor([len(entries) for _, entries in subjects])
    fits = torch.eye(len(subjects)).repeat_interleave(sizes, dim=1)[[bool(asked) for asked, _ in subjects]]
    questions = [chance.choice(asked) for asked, _ in subjects if asked]
    return Lesson(questions, [entry for _, entries in subjects for entry in entries], fits)


def of_a_life(life: LabelledLife, embedder: Embedder, chance: random.Random) -> Iterator[Lesson]:
    """Each half of its questions, with their entries and some decoys."""
    cases = [case for case in chance.sample(life.questions, len(life.questions)) if case["kind"] != "open"]
    ids, entries = ([entry[field] for entry in life.entries] for field in ("id", "text"))
    for half in (cases[::2], cases[1::2]):
        questions = [case["question"] for case in half]
        fits = np.array([np.isin(ids, case["expected"] and case["expected"] + case["stale"]) for case in half])
        decoys = np.argsort(-embedder.embed(questions) @ embedder.embed(entries).T)[:, :_DECOYS]
        kept = np.union1d(decoys, np.flatnonzero(fits.any(axis=0)))
        yield Lesson(questions, [entries[at] for at in kept], torch.tensor(fits[:, kept]).float())


def _picking(scores: Tensor, fits: Tensor) -> Tensor:
    """How far the rows' softmaxes are from an even spread over what fits. A row that nothing fits adds nothing."""
    each = -(log_softmax(scores, dim=1) * fits).sum(dim=1) / fits.sum(dim=1).clamp(min=1)
    return each.sum() / fits.any(dim=1).sum().clamp(min=1)

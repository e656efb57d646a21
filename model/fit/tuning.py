"""The changes that teach the default embedding model which entries a question is about."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import log_softmax, pad, softplus

from model.bench.lives import TRAINING, LabelledLife, lives_in
from model.embedding import CachingEmbedder
from model.fit.pupil import Lesson, Pupil, picking, picking_each_other, save
from reverie.answers.matching import ENOUGH
from reverie.recall.embedders import Embedder
from reverie.recall.tuning import Stage

SUBJECTS = TRAINING.with_name("subjects")

Subject = tuple[list[str], list[str]]
"""The wordings of one question, and the entries that it is about. Nothing answers some, and nobody asks for others."""

_PUPILS, _ROUNDS = 2, 2
_DECOYS = 2  # for each question, the entries that the untuned model takes first
_SHARPNESS, _ENTRY_SHARPNESS = 20, 15  # of the softmax over matches, and of that over cosines
_ASIDE = 0.3  # the weight of the two lesser aims


def fit(data: Path) -> None:
    first, further = lives_in(TRAINING / "questions"), lives_in(TRAINING / "answers")
    pupils = [taught(None, first, people_in(SUBJECTS), seed) for seed in range(_PUPILS)]
    save(pupils, "questions", f"{len(first)} model-labelled lives, and model/data/subjects")
    pupils = [taught("questions", further, [], seed) for seed in range(_PUPILS)]
    save(pupils, "answers", f"{len(further)} model-labelled lives")


def taught(start: Stage | None, lives: Sequence[LabelledLife], people: Sequence[list[Subject]], seed: int) -> Pupil:
    chance, embedder = random.Random(seed), CachingEmbedder()
    torch.manual_seed(seed)
    lessons: list[Lesson] = []
    for _ in range(_ROUNDS):
        own = [lesson for life in lives for lesson in of_a_life(life, embedder, chance)]
        own += [of_subjects(subjects, chance) for subjects in people]
        lessons += chance.sample(own, len(own))
    pupil = Pupil(start)
    pupil.learn(lessons, loss)
    return pupil


def loss(pupil: Pupil, lesson: Lesson) -> Tensor:
    """A question should pick its entries, and none where there is none. Those of one subject pick each other."""
    (asked, asked_pieces), (written, pieces) = pupil.read(lesson.questions), pupil.read(lesson.entries)
    nearest = torch.einsum("qud,etd->qeut", asked_pieces, pieces).amax(dim=3)
    by_piece = nearest.sum(dim=2) / asked_pieces.any(dim=2).sum(dim=1, keepdim=True)
    scores, fits = _SHARPNESS * ((asked @ written.T + by_piece) / 2 - ENOUGH), lesson.fits

    beside_none = log_softmax(pad(scores - 1e4 * fits, (0, 1)), dim=1)[:, -1]
    too_high = -(beside_none * torch.where(fits.any(dim=1), 0.3, 1.0)).mean()
    too_low = 0.6 * (softplus(-scores) * fits).sum() / fits.sum()
    apart = picking_each_other(written, fits, _ENTRY_SHARPNESS)
    return picking(scores, fits) + _ASIDE * (too_high + too_low + apart)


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

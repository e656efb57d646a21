"""The changes that teach the default embedding model which entries a question is about."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import log_softmax, normalize, pad, softplus

from model.bench.lives import TRAINING, LabelledLife, lives_in
from model.fit.pupil import Lesson, Pupil, picking, picking_each_other, save, wholes
from reverie.answers.matching import ENOUGH
from reverie.recall.tuning import Stage

SUBJECTS = TRAINING.with_name("subjects")

Subject = tuple[list[str], list[str]]
"""The wordings of one question, and the entries that it is about. Nothing answers some, and nobody asks for others."""

_PUPILS, _ROUNDS, _RANKS = 2, 3, {"questions": 16, "answers": 32}
_SHARPNESS, _ENTRY_SHARPNESS = 20, 15  # of the softmax over matches, and of that over cosines
_ASIDE = 0.3  # the weight of the two lesser aims


def fit(data: Path) -> None:
    first, further = lives_in(TRAINING / "questions"), lives_in(TRAINING / "answers")
    pupils = [taught(None, first, people_in(SUBJECTS), seed) for seed in range(_PUPILS)]
    save(pupils, "questions", f"{len(first)} model-labelled lives, and model/data/subjects")
    pupils = [taught("questions", further, [], seed) for seed in range(_PUPILS)]
    save(pupils, "answers", f"{len(further)} model-labelled lives")


def taught(start: Stage | None, lives: Sequence[LabelledLife], people: Sequence[list[Subject]], seed: int) -> Pupil:
    chance = random.Random(seed)
    torch.manual_seed(seed)
    lessons: list[Lesson] = []
    for _ in range(_ROUNDS):
        own = [*map(of_a_life, lives), *(of_subjects(subjects, chance) for subjects in people)]
        lessons += chance.sample(own, len(own))
    pupil = Pupil(start, _RANKS["answers" if start else "questions"])
    pupil.learn(lessons, loss)
    return pupil


def loss(pupil: Pupil, lesson: Lesson) -> Tensor:
    """A question should pick its entries, and none where there is none. Those of one subject pick each other."""
    (questions, entries), fits = pupil.read(lesson), lesson.fits
    asked, written = wholes(questions), wholes(entries)
    scores = _SHARPNESS * ((asked @ written.T + _by_piece(questions, entries)) / 2 - ENOUGH)

    beside_none = log_softmax(pad(scores - 1e4 * fits, (0, 1)), dim=1)[:, -1]
    too_high = -(beside_none * torch.where(fits.any(dim=1), 0.3, 1.0)).mean()
    too_low = 0.6 * (softplus(-scores) * fits).sum() / fits.sum()
    apart = picking_each_other(written, fits, _ENTRY_SHARPNESS)
    return picking(scores, fits) + _ASIDE * (too_high + too_low + apart)


def _by_piece(questions: Sequence[Tensor], entries: Sequence[Tensor]) -> Tensor:
    """For each question and entry, the mean cosine of the question's pieces with their nearest in the entry."""
    asked, written = (normalize(torch.cat([*texts]), dim=1) for texts in (questions, entries))
    nearest = torch.segment_reduce(written @ asked.T, "max", lengths=torch.tensor([len(one) for one in entries]))
    return torch.segment_reduce(nearest.T, "mean", lengths=torch.tensor([len(one) for one in questions]))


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


def of_a_life(life: LabelledLife) -> Lesson:
    cases = [case for case in life.questions if case["kind"] != "open"]
    ids, entries = ([entry[field] for entry in life.entries] for field in ("id", "text"))
    fits = np.array([np.isin(ids, case["expected"] and case["expected"] + case["stale"]) for case in cases])
    return Lesson([case["question"] for case in cases], entries, torch.tensor(fits).float())

"""The further changes that teach the embedding model which entries are on a topic, and on one topic together."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from model.bench.lives import LabelledLife, split_stories
from model.fit.pupil import Lesson, Pupil, picking, picking_each_other, save, wholes

_PUPILS, _ROUNDS = 2, 3
_SHARPNESS, _ENTRY_SHARPNESS = 15, 12


def fit(data: Path) -> None:
    stories, _ = split_stories()
    save([taught(stories, seed) for seed in range(_PUPILS)], "topics", f"{len(stories)} of model/data/stories")


def taught(stories: Sequence[LabelledLife], seed: int) -> Pupil:
    chance = random.Random(seed)
    torch.manual_seed(seed)
    lessons = [of_a_story(story, chance) for _ in range(_ROUNDS) for story in chance.sample(stories, len(stories))]
    pupil = Pupil("questions")
    pupil.learn(lessons, loss)
    return pupil


def loss(pupil: Pupil, lesson: Lesson) -> Tensor:
    (asked, written), fits = map(wholes, pupil.read(lesson)), lesson.fits
    return picking(_SHARPNESS * asked @ written.T, fits) + picking_each_other(written, fits, _ENTRY_SHARPNESS)


def of_a_story(story: LabelledLife, chance: random.Random) -> Lesson:
    """All its entries, and one wording of each topic."""
    wordings = defaultdict(list)
    for case in story.forget:
        wordings[tuple(case["entries"])].append(case["topic"])
    ids, entries = ([entry[field] for entry in story.entries] for field in ("id", "text"))
    fits = torch.tensor(np.array([np.isin(ids, own) for own in wordings])).float()
    return Lesson([chance.choice(own) for own in wordings.values()], entries, fits)

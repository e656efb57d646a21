"""Teaching the embedding model: lessons, a pupil that learns from them, and the losses that the stages share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import log_softmax, normalize

from model.fit.encoder import Encoder
from reverie.recall.tuning import Stage, changes_file

_WARMING = 8  # lessons
_RATE, _MOMENTS = 1.7e-3, (0.8, 0.99)


class Lesson(NamedTuple):
    """`fits` has a row for each question, with a 1 for each entry that answers it or once did. It may have none."""

    questions: list[str]
    entries: list[str]
    fits: Tensor


class Pupil(Encoder):
    def learn(self, lessons: Sequence[Lesson], loss: Callable[["Pupil", Lesson], Tensor]) -> None:
        factors = [factor for one in self.changes.values() for factor in (one.inward, one.outward)]
        optimizer = torch.optim.AdamW(factors, _RATE, _MOMENTS, fused=True)
        pace = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / _WARMING, 1 - at / len(lessons)))
        for lesson in lessons:
            optimizer.zero_grad()
            torch.autograd.backward(loss(self, lesson))
            optimizer.step()
            pace.step()

    def read(self, lesson: Lesson) -> tuple[list[Tensor], list[Tensor]]:
        """The pieces of its questions, and those of its entries."""
        pieces = self.pieces(lesson.questions + lesson.entries)
        return pieces[: len(lesson.questions)], pieces[len(lesson.questions) :]


def wholes(texts: Sequence[Tensor]) -> Tensor:
    return normalize(torch.stack([pieces.sum(dim=0) for pieces in texts]), dim=1)


def save(pupils: Sequence[Pupil], stage: Stage, trained_on: str) -> None:
    """Side by side, the pupils' factors multiply to the mean of their changes, which does better than any one."""
    factors: dict[str, Tensor] = {}
    for name in pupils[0].changes:
        factors[f"{name}.in"] = torch.cat([one.changes[name].inward for one in pupils], dim=1)
        factors[f"{name}.out"] = torch.cat([one.changes[name].outward for one in pupils]) / len(pupils)
    halved = {name: factor.detach().half().numpy() for name, factor in factors.items()}
    np.savez_compressed(changes_file(stage), allow_pickle=False, trained_on=trained_on, **halved)


def picking(scores: Tensor, fits: Tensor) -> Tensor:
    """How far the rows' softmaxes are from an even spread over what fits. A row that nothing fits adds nothing."""
    each = -(log_softmax(scores, dim=1) * fits).sum(dim=1) / fits.sum(dim=1).clamp(min=1)
    return each.sum() / fits.any(dim=1).sum().clamp(min=1)


def picking_each_other(entries: Tensor, fits: Tensor, sharpness: float) -> Tensor:
    """The same for the vectors of entries, each of which should pick the others that fit one question with it."""
    itself = torch.eye(len(entries))
    return picking(sharpness * entries @ entries.T - 1e4 * itself, (fits.T @ fits > 0) * (1 - itself))

"""The default embedding model in torch, with low-rank changes to its layers that can be taught."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import log_softmax, normalize
from transformers import AutoModel, AutoTokenizer

from reverie.recall.embedders import DEFAULT_MODEL
from reverie.recall.tuning import Stage, change, changes_file

_RANK, _RATE, _WARMING = 16, 1.5e-3, 8
_PIECES, _AT_ONCE = 96, 10
_HALVES = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # such a processor is twice as fast with 16 bits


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
    """Only the changes to its layers learn. It starts with those of the stage `start`, if that is given."""

    def __init__(self, start: Stage | None = None) -> None:
        source = f"sentence-transformers/{DEFAULT_MODEL}"
        self._tokenizer = AutoTokenizer.from_pretrained(source)
        self._model = AutoModel.from_pretrained(source).eval().requires_grad_(False)
        layers = self._model.encoder.named_modules(prefix="encoder")
        self.changes = {name: Changed(layer) for name, layer in layers if isinstance(layer, torch.nn.Linear)}
        for name, changed in self.changes.items():
            self._model.set_submodule(name, changed)
            if start:
                changed.layer.weight += torch.tensor(change(name, start)).T

    def learn(self, lessons: Sequence[Lesson], loss: Callable[["Pupil", Lesson], Tensor]) -> None:
        optimizer = torch.optim.AdamW([one for one in self._model.parameters() if one.requires_grad], _RATE)
        pace = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / _WARMING, 1 - at / len(lessons)))
        for lesson in lessons:
            optimizer.zero_grad()
            torch.autograd.backward(loss(self, lesson))
            optimizer.step()
            pace.step()

    def read(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """A unit vector for each text, and one for each of its pieces. Texts of like length run together."""
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        rows: list[Tensor] = []
        for first in range(0, len(order), _AT_ONCE):
            batch = [texts[at] for at in order[first : first + _AT_ONCE]]
            given = self._tokenizer(batch, padding=True, truncation=True, max_length=_PIECES, return_tensors="pt")
            with torch.autocast("cpu", torch.bfloat16, enabled=_HALVES):
                states = self._model(**given).last_hidden_state
            rows += list(states.float() * given["attention_mask"][..., None])
        pieces = torch.nn.utils.rnn.pad_sequence([rows[at] for at in np.argsort(order)], batch_first=True)
        return normalize(pieces.sum(dim=1), dim=1), normalize(pieces, dim=2)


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

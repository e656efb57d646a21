"""The default embedding model in torch, with a low-rank change to each layer. It is laid out to learn fast on a CPU.

The pieces of all texts lie in one matrix, with no padding, and only attention takes them apart. That is four times as
fast as transformers' own pass.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import gelu
from transformers import AutoModel, AutoTokenizer

from reverie.recall.embedders import DEFAULT_MODEL
from reverie.recall.tuning import Stage, change

_PIECES = 96
_NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Runs = list[tuple[int, int]]
"""For each run of texts that are equally long, how many they are and how many pieces each has."""


class Changed(torch.nn.Module):
    """A layer that stays as it is, and a change to it that starts from zero."""

    def __init__(self, layer: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.inward = torch.nn.Parameter(torch.randn(layer.in_features, rank) * layer.in_features**-0.5)
        self.outward = torch.nn.Parameter(torch.zeros(rank, layer.out_features))

    def forward(self, given: Tensor) -> Tensor:
        unchanged: Tensor = self.layer(given)
        return unchanged.addmm_(given @ self.inward.to(_NUMBERS), self.outward.to(_NUMBERS))


class Encoder:
    """It starts with the changes of the stage `start`, if that is given."""

    def __init__(self, start: Stage | None = None, rank: int = 16) -> None:
        source = f"sentence-transformers/{DEFAULT_MODEL}"
        self._tokenizer = AutoTokenizer.from_pretrained(source)
        self._model = AutoModel.from_pretrained(source).eval().requires_grad_(False)
        modules = self._model.encoder.named_modules(prefix="encoder")
        layers = {name: module for name, module in modules if isinstance(module, torch.nn.Linear)}
        if start:
            for name, layer in layers.items():
                layer.weight += torch.tensor(change(name, start)).T
        self._model.to(_NUMBERS)
        self.changes = {name: Changed(layer, rank) for name, layer in layers.items()}
        for name, changed in self.changes.items():
            self._model.set_submodule(name, changed)

    def pieces(self, texts: Sequence[str]) -> list[Tensor]:
        """For each text, a row for each of its pieces."""
        ids = self._tokenizer(list(texts), truncation=True, max_length=_PIECES)["input_ids"]
        order = sorted(range(len(ids)), key=lambda at: len(ids[at]))
        lengths = [len(ids[at]) for at in order]
        runs = [(len(list(run)), length) for length, run in groupby(lengths)]
        given = torch.tensor([[piece for at in order for piece in ids[at]]])
        places = torch.tensor([[place for length in lengths for place in range(length)]])
        [states] = self._model.embeddings(given, token_type_ids=0 * given, position_ids=places)
        for layer in self._model.encoder.layer:
            states = layer.attention.output(_attended(layer.attention.self, states, runs), states)
            states = layer.output(gelu(layer.intermediate.dense(states)), states)
        rows = states.float().split(lengths)
        return [rows[at] for at in np.argsort(order)]


def _attended(attention: Any, states: Tensor, runs: Runs) -> Tensor:
    """In 32 bits and step by step, since torch's fused attention is slow to go back through on short texts."""
    sizes, width = [count * length for count, length in runs], attention.attention_head_size
    parts = (layer(states).float().split(sizes) for layer in (attention.query, attention.key, attention.value))
    mixed = []
    for run, *own in zip(runs, *parts, strict=True):
        queries, keys, values = (one.view(*run, -1, width).transpose(1, 2) for one in own)
        heads = (queries @ keys.mT * width**-0.5).softmax(dim=-1) @ values
        mixed.append(heads.transpose(1, 2).reshape(-1, states.shape[1]))
    return torch.cat(mixed).to(_NUMBERS)

"""Recall's lens: each question of the tuning data should pick its entries among everybody's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from model.bench.lives import LabelledLife, tuning_lives
from model.embedding import CachingEmbedder
from model.fit.pupil import picking
from model.fit.tuning import SUBJECTS, Subject, people_in
from reverie.recall.embedders import Embedder
from reverie.recall.lens import LENS

_ROUNDS, _AT_ONCE, _RATE, _DECAY, _SHARPNESS = 2, 128, 1e-3, 0.5, 20
_ANOTHERS = 2.0  # Another person's entry counts this much less against a question, since it may well answer it too.


def fit(data: Path) -> None:
    lives = tuning_lives()
    change = fitted([*people_in(SUBJECTS), *map(subjects_of, lives)], CachingEmbedder()).half().numpy()
    np.savez_compressed(LENS, change=change, trained_on=f"model/data/subjects, and {len(lives)} model-labelled lives")


def subjects_of(life: LabelledLife) -> list[Subject]:
    texts = {entry["id"]: entry["text"] for entry in life.entries}
    cases = (case for case in life.questions if case["expected"] and case["kind"] != "open")
    return [([case["question"]], [texts[id] for id in case["expected"] + case["stale"]]) for case in cases]


def fitted(people: Sequence[list[Subject]], embedder: Embedder) -> Tensor:
    subjects = [(whose, *subject) for whose, own in enumerate(people) for subject in own]
    owners = torch.tensor([whose for whose, _, _ in subjects])
    questions = [(at, text) for at, (_, asked, entries) in enumerate(subjects) if entries for text in asked]
    asked, about = _embedded(questions, embedder)
    written, of = _embedded([(at, text) for at, (*_, entries) in enumerate(subjects) for text in entries], embedder)
    common = written.mean(dim=0)  # which recall takes away too
    written = normalize(written - common, dim=1)

    change = torch.zeros(len(common), len(common), requires_grad=True)
    chance = torch.Generator().manual_seed(0)
    orders = [torch.randperm(len(asked), generator=chance) for _ in range(_ROUNDS)]
    batches = [batch for order in orders for batch in torch.split(order, _AT_ONCE)]
    optimizer = torch.optim.AdamW([change], _RATE, weight_decay=_DECAY)
    pace = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: 1 - at / len(batches))
    for batch in batches:
        turned = normalize(asked[batch] + asked[batch] @ change.T, dim=1) - common
        scores = _SHARPNESS * turned @ written.T - _ANOTHERS * (owners[about[batch], None] != owners[of])
        optimizer.zero_grad()
        torch.autograd.backward(picking(scores, (about[batch, None] == of).float()))
        optimizer.step()
        pace.step()
    return change.detach()


def _embedded(texts: Sequence[tuple[int, str]], embedder: Embedder) -> tuple[Tensor, Tensor]:
    """The vectors, and the number of each one's subject."""
    return torch.tensor(embedder.embed([text for _, text in texts])), torch.tensor([at for at, _ in texts])

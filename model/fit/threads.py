"""When words open a matter, when a later entry closes a matter, and when it moves or cancels a plan."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from model.bench.lives import TRAINING, LabelledLife, lives_in
from model.bench.systems import scratch_store
from model.fit.linear import Features, Weights, logistic, save
from reverie import Reverie
from reverie.life.matters import OPENINGS
from reverie.life.threads import models_for
from reverie.views.current import life_of

Example = tuple[str, Features, bool]

_ENDS = {"closing": {"closes", "cancels"}, "calling_off": {"moves", "cancels"}}
_STRESS = {"opening": 1, "closing": 1, "calling_off": 4}  # a plan that is off, told as due, is the worst of errors


def fit(data: Path) -> None:
    with scratch_store() as reverie:
        found = [example for life in lives_in(TRAINING) for example in examples(life, reverie)]
    for model in _STRESS:
        save(model, fitted(model, found), "the model-labelled threads of the lives in model/data/lives")


def fitted(model: str, found: Sequence[Example]) -> Weights:
    own = [(row, ends) for name, row, ends in found if name == model for _ in range(_STRESS[model] if ends else 1)]
    return logistic([row for row, _ in own], [ends for _, ends in own], shrink=1)


def examples(labelled: LabelledLife, reverie: Reverie) -> Iterator[Example]:
    """Each opening, and each link of a labelled thread up to the entry that ends it."""
    labelled.remembered(reverie)
    life = life_of(reverie.scope(labelled.name))
    for entry in life.entries:
        labels = [label for label in labelled.threads if label["opened"] == entry.stored.source_id]
        for thread in life.threads.opened_by(entry):
            if thread.kind in OPENINGS:
                yield "opening", life.threads.linker.opening(thread), bool(labels)
            if not labels:
                continue
            own = [label for label in labels if thread.due and label["due"] == thread.due.isoformat()] or labels
            steps = {entry_id: step for label in own for entry_id, step in label["steps"].items()}
            for link in life.threads.links(thread, date.max):
                step = steps.get(link.entry.stored.source_id)
                yield from ((model, link.features, step in _ENDS[model]) for model in models_for(thread, link))
                if step in ("closes", "cancels", "moves"):
                    break

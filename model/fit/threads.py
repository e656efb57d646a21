"""When words open a matter, when a later entry closes a matter or adds to it, and when it moves or cancels a plan."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

from model.bench.lives import TRAINING, LabelledLife, lives_in
from model.bench.systems import scratch_store
from model.fit.linear import Features, logistic, save
from reverie import Reverie
from reverie.life import Life
from reverie.life.matters import OPENINGS, Thread
from reverie.life.threads import WORTH_WEIGHING, models_for, settling
from reverie.reading.marks import Kind
from reverie.views.current import life_of

_STEPS = {"closing": {"closes", "cancels"}, "calling_off": {"moves", "cancels"}, "adding": {"adds"}}
_AGES = (4, 8, 16, 32, 64, 128)  # days
_STRESS = {"opening": 1, "closing": 1, "adding": 1, "calling_off": 9}  # a plan that is off, told as due, is worst
_REPAID_STRESS = 4  # next comes a loan that has come back, told as open


def fit(data: Path) -> None:
    with scratch_store() as reverie:
        lives = [(labelled, _life(labelled, reverie)) for labelled in lives_in(TRAINING) if labelled.threads]
    found = [example for labelled, life in lives for example in _links(labelled, life)]
    for model, stress in _STRESS.items():
        _save(model, [(row, ends) for name, row, ends in found if name == model for _ in range(stress if ends else 1)])
    _save("settled", [example for labelled, life in lives for example in _settled(labelled, life)])


def _save(model: str, found: Sequence[tuple[Features, bool]]) -> None:
    weights = logistic([row for row, _ in found], [truth for _, truth in found])
    save(model, weights, "the model-labelled threads of the lives in model/data/lives")


def _life(labelled: LabelledLife, reverie: Reverie) -> Life:
    labelled.remembered(reverie)
    return life_of(reverie.scope(labelled.name))


def _threads(labelled: LabelledLife, life: Life) -> Iterator[tuple[Thread, dict[str, str] | None]]:
    """Each thread with its labelled steps, by source id. It has None if its entry opens nothing."""
    for entry in life.entries:
        labels = [label for label in labelled.threads if label["opened"] == entry.stored.source_id]
        for thread in life.threads.opened_by(entry):
            own = [label for label in labels if thread.due and label["due"] == thread.due.isoformat()] or labels
            yield thread, {id: step for label in own for id, step in label["steps"].items()} if own else None


def _links(labelled: LabelledLife, life: Life) -> Iterator[tuple[str, Features, bool]]:
    """Each opening, and each link of a labelled thread up to the entry that ends it."""
    for thread, steps in _threads(labelled, life):
        if thread.kind in OPENINGS:
            yield "opening", life.threads.linker.opening(thread), steps is not None
        for link in () if steps is None else life.threads.links(thread, date.max):
            step = (steps or {}).get(link.entry.stored.source_id)
            yield from ((model, link.features, step in _STEPS[model]) for model in models_for(thread, link))
            if step in ("closes", "cancels", "moves"):
                break


def _settled(labelled: LabelledLife, life: Life) -> Iterator[tuple[Features, bool]]:
    """Each labelled thread as it stood at longer and longer times after its opening."""
    days = {entry.stored.source_id: entry.day for entry in life.entries}
    for thread, steps in _threads(labelled, life):
        ended = min((days[id] for id, step in (steps or {}).items() if step in _STEPS["closing"]), default=date.max)
        for day in (thread.entry.day + timedelta(age) for age in _AGES if steps is not None):
            closings = life.threads.steps(thread, day, "closing") if day <= life.entries[-1].day else []
            if closings and closings[0][0] >= WORTH_WEIGHING:
                times = _REPAID_STRESS if thread.kind is Kind.LOAN and ended <= day else 1
                yield from [(settling(thread, closings[0][0], day), ended <= day)] * times

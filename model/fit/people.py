"""Which names are people's. A name is one if the life's labels list a word of it."""

from pathlib import Path

from model.bench.lives import LabelledLife, training_lives
from model.bench.topics import read_lives
from model.fit.linear import Features, logistic, save
from reverie.life import Life
from reverie.life.entries import form
from reverie.life.names import evidence, name_of, settled_sort


def examples(labelled: LabelledLife, life: Life) -> list[tuple[Features, bool]]:
    listed = [*(name for names in labelled.people for name in names), *labelled.others]
    known = {word for name in listed for word in form(name).split()}
    names = (name_of(life, key) for key in sorted(life.by_name))
    weighed = (name for name in names if len(name.form) > 2 and not settled_sort(name))
    return [(evidence(name), known.issuperset(name.parts)) for name in weighed]


def fit(data: Path) -> None:
    lives = [life for life in training_lives(data) if life.people]
    rows, labels = zip(*(one for read in read_lives(lives) for one in examples(*read[:2])), strict=True)
    save("people", logistic(rows, labels), f"{len(rows)} names in {len(lives)} model-labelled lives")

"""How well previews and overviews do on model-labelled journals."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model.bench import systems
from model.bench.lives import LabelledLife
from reverie import Draft, Memory
from reverie.life import Life
from reverie.scope import Scope
from reverie.views.current import life_of


@dataclass(frozen=True, slots=True)
class Outcome:
    """One topic's preview against its labels, as sets of source ids."""

    about: str
    wanted: frozenset[str]
    missed: frozenset[str]
    unrelated: frozenset[str]
    wrongly_certain: frozenset[str]
    only_suggested: frozenset[str]


@contextmanager
def journal(entries: Path) -> Iterator[Memory]:
    with systems.scratch_store() as reverie:
        memory = reverie.memory("me")
        memory.observe_many([Draft(**json.loads(line)) for line in entries.read_text("utf-8").splitlines()])
        yield memory


def read_lives(lives: Iterable[LabelledLife]) -> Iterator[tuple[LabelledLife, Life, Scope]]:
    """Each as the views see it, in a store that lasts as long as the iteration."""
    with systems.scratch_store() as reverie:
        for labelled in lives:
            scope = labelled.remembered(reverie)._scope
            yield labelled, life_of(scope, embed=True), scope


def forget_outcome(memory: Memory, case: dict[str, Any]) -> Outcome:
    matches = memory.plan_forget(case["about"]).matches
    found = frozenset(match.source_id for match in matches)
    certain = frozenset(match.source_id for match in matches if match.certain)
    wanted = frozenset(case["entries"])
    may_be_certain, must_be_certain = frozenset(case.get("certain", wanted)), frozenset(case.get("certain", ()))
    return Outcome(
        case["about"], wanted, wanted - found, found - wanted, certain - may_be_certain, must_be_certain - certain
    )


def overview_gaps(memory: Memory, cases: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What the cases expect of the overview, and what of it is absent. Merely listing an entry is no credit."""
    expected = cases.get("overview") or {"shows": cases["overview_shows"]}
    sections = {section.kind: section.subjects for section in memory.overview().sections if section.kind != "recent"}
    shown = {
        "shows": {line.source_id for subjects in sections.values() for subject in subjects for line in subject.lines}
    }
    for kind in ("people", "places"):
        shown[kind] = {word for subject in sections.get(kind, ()) for word in subject.label.split()}
    items = [(kind, item) for kind, wanted in expected.items() for item in wanted]
    return [item for _, item in items], [item for kind, item in items if item not in shown[kind]]


def report(name: str, entries: Path, labels: Path) -> Iterator[str]:
    cases = json.loads(labels.read_text("utf-8"))
    with journal(entries) as memory:
        outcomes = [forget_outcome(memory, case) for case in cases["forget"]]
        expected, absent = overview_gaps(memory, cases)
    faults = ("missed", "unrelated", "wrongly_certain", "only_suggested")
    totals = {fault: sum(len(getattr(outcome, fault)) for outcome in outcomes) for fault in faults}
    wanted = sum(len(outcome.wanted) for outcome in outcomes)
    yield f"{name}: {len(outcomes)} topics, {wanted - totals['missed']} of {wanted} entries found; {totals}"
    for outcome in outcomes:
        if own := {fault: sorted(getattr(outcome, fault)) for fault in faults if getattr(outcome, fault)}:
            yield f"  {outcome.about}: {own}"
    yield f"  overview: {len(expected) - len(absent)} of {len(expected)}; absent {absent}"

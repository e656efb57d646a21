"""Journals with model-labelled cases: is the right entry first, and is `confident` right?"""

from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path

from model.bench.datasets import Person, Question, calibration_journal, sample_journal
from model.bench.reporting import Results
from model.bench.systems import Cairn, scratch_store
from reverie import Memory

MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"

Tally = dict[str, list[bool]]


def sample_cases(person: Person, embedder: str | None = None) -> Tally:
    """For each kind of case, which ones pass."""
    tally: Tally = defaultdict(list)
    with scratch_store(embedder) as reverie:
        cairn = Cairn(reverie)
        cairn.remember(person)
        for question in person.questions:
            first, confident = _ask(cairn.memory, person, question)
            if not question.evidence:
                tally[question.category].append(not confident)
            elif question.category == "agenda":
                tally[question.category].append(question.evidence <= confident)
            else:
                tally[question.category].append(first in question.evidence)
    return tally


def calibration(person: Person) -> Tally:
    tally: Tally = defaultdict(list)
    with scratch_store() as reverie:
        cairn = Cairn(reverie)
        cairn.remember(person)
        for question in person.questions:
            first, confident = _ask(cairn.memory, person, question)
            is_item = question.category == "agenda"
            if not question.evidence:
                tally["Unrelated item: nothing" if is_item else "Unanswerable: none confident"].append(not confident)
            elif is_item:
                tally["Agenda item: entry noticed"].append(bool(question.evidence & confident))
            else:
                tally["Answer first"].append(first in question.evidence)
                tally["Answer among the confident"].append(bool(question.evidence & confident))
    return tally


def journals(results: Results, folder: Path) -> None:
    person = sample_journal(folder)
    tallies = {"Default model": sample_cases(person)}
    if find_spec("sentence_transformers"):
        tallies["Multilingual model"] = sample_cases(person, MULTILINGUAL)
    _table(results, "The sample journal", tallies)
    for kind, passed in tallies["Default model"].items():
        if kind == "cross-language":
            passed = tallies.get("Multilingual model", tallies["Default model"])[kind]
        results.at_least(f"Sample journal, {kind} cases", sum(passed), len(passed) - (kind == "unanswerable"))

    people = [calibration_journal(name, size) for name in ("tuning", "unseen") for size in (30, 2000)]
    _table(results, "Knowing when nothing is known", {person.name: calibration(person) for person in people})


def _ask(memory: Memory, person: Person, question: Question) -> tuple[str, set[str]]:
    hits = memory.recall(question.text, now=person.now, briefing=question.category == "agenda")
    return hits[0].source_id, {hit.source_id for hit in hits if hit.confident}


def _table(results: Results, title: str, tallies: dict[str, Tally]) -> None:
    kinds = next(iter(tallies.values()))
    rows = [[kind, *(f"{sum(one[kind])} of {len(one[kind])}" for one in tallies.values())] for kind in kinds]
    results.table(title, ["", *tallies], rows)

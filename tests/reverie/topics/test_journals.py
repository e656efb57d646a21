"""Whole journals, through a real memory and the real embedder."""

import json
import re
from pathlib import Path

import pytest

from model.bench.datasets import diary
from model.bench.storeless import life_of
from model.bench.topics import forget_outcome, journal, overview_gaps
from reverie.topics import cover

JOURNALS = Path(__file__).parents[2] / "journals"


@pytest.fixture(scope="module", params=["shared", "adaeze"])
def labelled(request):
    entries, cases = JOURNALS / f"{request.param}.jsonl", JOURNALS / f"{request.param}.cases.json"
    if request.param == "shared":
        folder = request.getfixturevalue("shared_data") / "journal"
        entries, cases = folder / "entries.jsonl", folder / "cases.json"
    with journal(entries) as memory:
        yield memory, json.loads(cases.read_text("utf-8"))


def test_each_topic_is_previewed_whole_and_nothing_certain_is_wrong(labelled):
    memory, cases = labelled

    for outcome in (forget_outcome(memory, case) for case in cases["forget"]):
        assert not outcome.missed, outcome
        assert not outcome.wrongly_certain, outcome
        assert not outcome.only_suggested, outcome
        assert len(outcome.unrelated) <= 3, outcome


@pytest.mark.parametrize("name", ["walter", "farah"])
def test_the_certain_matches_are_exact_also_where_suggestions_fall_short(name):
    cases = json.loads((JOURNALS / f"{name}.cases.json").read_text("utf-8"))["forget"]

    with journal(JOURNALS / f"{name}.jsonl") as memory:
        outcomes = [forget_outcome(memory, case) for case in cases]

    assert [outcome for outcome in outcomes if outcome.wrongly_certain or outcome.only_suggested] == []


def test_the_overview_shows_what_matters(labelled):
    expected, absent = overview_gaps(*labelled)

    assert expected
    assert absent == []


def test_every_line_of_the_overview_links_to_its_cells(labelled):
    memory, _ = labelled

    for line in (line for section in memory.overview().sections for each in section.subjects for line in each.lines):
        entry = memory.entry(line.entry_id)
        assert line.text in entry.text
        assert line.cell_ids
        assert set(line.cell_ids) <= {cell.id for cell in entry.cells}


def test_a_topic_in_other_words_is_suggested_by_meaning(embedded):
    embedded.observe("Painted the shed. A week without a cigarette.")

    [match] = embedded.plan_forget("smoking").matches

    assert (match.text, match.certain, match.reason) == ("A week without a cigarette.", False, "is near in meaning")


@pytest.mark.parametrize(
    ("word", "text", "rest"),
    [("离婚", "今天下雨。我们决定离婚了。", "今天下雨。"), ("入院", "雨だった。父が入院した。", "雨だった。")],
)
def test_a_two_character_word_is_found_and_forgotten(embedded, bytes_on_disk, word, text, rest):
    entry = embedded.observe(text)
    assert word.encode() in bytes_on_disk()

    embedded.forget([match.ref for match in embedded.plan_forget(word).matches if match.certain])

    assert embedded.entry(entry.id).text.startswith(rest)
    assert word.encode() not in bytes_on_disk()


def test_every_use_of_a_name_in_a_real_diary_is_certain_and_nothing_else(shared_data):
    texts = [record.text for record in diary(shared_data / "pepys.jsonl") if "deb" in record.text.lower()]
    name = re.compile(r"\bdeb\b", re.I)

    certain = [finding.text for finding in cover("Deb", life_of(*texts), None) if finding.certain]

    assert all(name.search(sentence) for sentence in certain)
    assert len(name.findall(" ".join(certain))) == sum(len(name.findall(text)) for text in texts) > 100

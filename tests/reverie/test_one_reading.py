"""Recall, cell search, previews and the overview read text alike."""

import gc
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.errors import Stale
from reverie.life import ReadEntry
from reverie.overview.asking import Asked, asks_for_overview
from reverie.text.words import content_words, words
from reverie.views import topics
from reverie.views.current import life_of


def found_by(memory, word):
    """The entries that each of the three ways of looking finds."""
    return (
        {hit.entry_id for hit in memory.recall(word) if {"words", "identifier"} & set(hit.why)},
        {entry_id for cell in memory.cells(q=word).items for entry_id in cell.entry_ids},
        {match.entry_id for match in memory.plan_forget(word).matches},
    )


@pytest.mark.parametrize(
    ("typed", "text"),
    [("12345678", "رقم الحساب ١٢٣٤٥٦٧٨"), ("Lukasz", "Lunch with Łukasz."), ("Łukasz", "Lunch with Lukasz.")],
)
def test_recall_cell_search_and_a_preview_agree(memory, typed, text):
    entry = memory.observe(text)

    assert found_by(memory, typed) == ({entry.id},) * 3


PIECES = st.sampled_from(
    "Łukasz ZOË Zoe\u0308 Straße İpek ﬁsh won't Pepper pepper MS ms Mark mark stuff Ｚｏｅ ١٢٣٤ 4471 ½ x Z Hope "  # noqa: SIM905
    "Наташа Σοφία مريم ومريم सीता 小林 アンナ 민수가 🦄 O’Neil a@b.org wife Zo\u00adë 3.5 rose Søren".split()
) | st.sampled_from([" ", " ", " ", ". ", ", ", "\n", "’s ", "-", "_", "/", " (", "#", "… "])


def test_whatever_literal_word_recall_finds_cell_search_and_a_preview_find_too(embedded):
    @settings(max_examples=60)
    @given(st.lists(PIECES, min_size=1, max_size=7).map("".join).filter(words))
    def check(text):
        entry = embedded.observe(text, source_id="the only one")
        for word in set(content_words(words(text))):
            assert found_by(embedded, word) == ({entry.id},) * 3, word

    check()


def test_an_amount_is_no_year(embedded):
    embedded.observe("Paid a deposit of 2025 euros.", occurred_at="2026-02-01")

    assert not any(hit.confident for hit in embedded.recall("What did I do in 2025?", now="2026-03-01"))


@pytest.mark.parametrize("month", ["March 2026", "May 2026", "June 2025", "March"])
def test_a_month_is_a_time_and_no_person(month):
    assert asks_for_overview(f"What do you remember about {month}") is None
    assert asks_for_overview("What do you remember about May") == Asked("May")


def test_forgetting_a_name_leaves_no_end_of_its_sentence(embedded):
    entry = embedded.observe("Rain. Zorblat denies that the U.S. Army hired me.")

    embedded.forget([match.ref for match in embedded.plan_forget("Zorblat").matches if match.certain])

    assert embedded.entry(entry.id).text == "Rain. […]"


def test_a_chinese_question_finds_yesterday(embedded):
    for day, meal in ((27, "晚上吃了火锅。"), (28, "晚上吃了饺子。"), (29, "吃了面条。")):
        embedded.observe(meal, occurred_at=f"2026-08-{day}T19:00")

    assert embedded.recall("昨天晚上吃了什么", now="2026-08-30T10:00")[0].text == "吃了面条。"


def calls_made_by(work):
    """A count of steps, which unlike a time is the same on every machine."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "text_of", [lambda n: "Noor: see you at six\nSam: yes\n" * n, lambda n: "Noor came. I live in Leeds. " * n]
)
def test_a_preview_and_the_overview_grow_linearly_with_one_long_entry(embedded, text_of):
    def steps(size):
        embedded.observe(text_of(size), source_id="long")
        return calls_made_by(lambda: (embedded.plan_forget("Noor"), embedded.overview()))

    steps(1)
    assert steps(400) < 12 * steps(40)


def test_views_read_no_entry_again(embedded, monkeypatch):
    embedded.observe("My sister Noor turns 30 on 5 May. I live in Leeds.")
    monkeypatch.delattr("reverie.reading.reader.read")

    assert embedded.plan_forget("my sister").matches
    assert {"facts", "people"} <= {section.kind for section in embedded.overview().sections}


def test_erased_words_leave_the_cached_life(embedded):
    secret = "".join(reversed("xolbmuzQ"))
    embedded.observe(f"Rain all day. My aunt {secret} came.")
    embedded.overview()

    def copies():
        gc.collect()
        texts = (each for holder in gc.get_objects() for each in gc.get_referents(holder) if type(each) is str)
        return sum(each is not secret and secret[1:] in each for each in texts)

    assert copies()
    embedded.forget([match.ref for match in embedded.plan_forget(secret).matches])
    assert not copies()


def test_the_tuned_vector_of_an_erased_sentence_leaves_the_cached_life(embedded):
    embedded.observe("Rain all day. My aunt Ottoline came.")
    embedded.observe("Baked bread.")
    matches = embedded.plan_forget("Ottoline").matches
    [kept] = life_of(embedded._scope).entries[0].tuned.values()

    def holders():
        gc.collect()
        entries = (one for one in gc.get_objects() if type(one) is ReadEntry)
        return sum(kept in one.tuned.values() for one in entries)

    assert holders() == 1
    embedded.forget([match.ref for match in matches])
    assert holders() == 0


def test_a_private_entry_lends_nothing_to_a_view_for_a_model(memory):
    memory.observe("My sister Noor, aka Nono, came.", private=True)
    memory.observe("Noor rang. Nono is ill.")

    assert len(memory.plan_forget("Noor").matches) == 3
    assert [match.text for match in memory.plan_forget("Noor", include_private=False).matches] == ["Noor rang."]
    assert "sister" not in str(memory.overview(include_private=False))


def test_a_name_is_found_after_a_long_run_of_spaces(embedded):
    embedded.observe(f"Tea.{' ' * 40_000}Zelimir rang.")

    assert [match.text for match in embedded.plan_forget("Zelimir").matches if match.certain] == ["Zelimir rang."]


def test_an_overview_gives_up_on_a_memory_that_keeps_changing(embedded, monkeypatch):
    entry, cells_under = embedded.observe("My sister Ada rang."), topics.cells_under

    def after_a_write(*arguments):
        embedded.edit(entry.id, tags=[embedded.entry(entry.id).version])
        return cells_under(*arguments)

    monkeypatch.setattr(topics, "cells_under", after_a_write)
    with pytest.raises(Stale, match="kept changing"):
        embedded.overview()

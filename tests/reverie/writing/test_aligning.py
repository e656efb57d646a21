from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.text import Span, Substrate
from reverie.writing.aligning import carry_cuts
from reverie.writing.cutting import without
from reverie.writing.traces import sizes_touched
from tests.reverie.writing.test_cutting import bare
from tests.support.texts import texts


def carried(old, erased, new):
    start = old.index(erased)
    spans = [Span(start, start + len(erased))]
    return carry_cuts(without(old, spans), sizes_touched(old, spans), new)


@pytest.mark.parametrize(
    ("new", "left", "unsure"),
    [
        ("Rain. Okoro rang twice. Tea.", "Rain. […] Tea.", False),
        ("Rain. Up at six. Okoro rang twice. A walk. Tea.", "Rain. Up at six. […] A walk. Tea.", False),
        ("Heavy rain. Okoro rang twice. Tea.", "Heavy rain. […] Tea.", False),
        ("Rain. Dr Okoro rang, twice. Tea. Bed.", "Rain. […] Tea. Bed.", True),
        ("Okoro rang twice. Rain. Tea.", "[…] Rain. […] Tea.", False),
        ("Rain. Tea. Bed.", "Rain. […] Tea. Bed.", False),
    ],
)
def test_a_cut_follows_its_sentence_through_an_edit(new, left, unsure):
    assert carried("Rain. Okoro rang twice. Tea.", "Okoro rang twice.", new) == (left, unsure)


def test_a_cut_within_a_sentence_or_of_a_repeated_one_stays_where_it_was():
    assert carried("We met, Okoro and I, at ten.", "Okoro and I,", "Rain. We met, Okoro and I, at ten.").text == (
        "Rain. We met, […] at ten."
    )
    assert carried("No. Why? No.", "No.", "No. Why? No. Fine.").text == "[…] Why? No. Fine."
    assert carried("No. No.", "No.", "No. No.").text.count("No.") == 1


@settings(max_examples=300)
@given(texts, st.data())
def test_a_note_that_has_not_changed_gives_no_more_than_its_entry_holds(text, data):
    spans = [cell for cell in Substrate(k=3).cells(text) if data.draw(st.booleans())]
    held = without(text, spans)

    left = carry_cuts(held, sizes_touched(text, spans), text).text

    assert not Counter(bare(left)) - Counter(bare(held))

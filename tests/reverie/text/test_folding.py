from hypothesis import given
from hypothesis import strategies as st

from reverie.text.folding import Folded, fold


def test_case_accents_and_apostrophes_fold_away():
    assert fold("ZOË’S Straße") == fold("zoe\u0308's STRASSE") == "zoe's strasse"


@given(st.text(max_size=12), st.text(max_size=12))
def test_a_word_is_found_where_it_was_written(before, after):
    text = Folded(f"{before} Zoë {after}")

    spans = [text.original(start, start + 3) for start in text.find("zoe")]

    assert (len(before) + 1, len(before) + 4) in spans

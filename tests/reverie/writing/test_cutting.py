from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.text import CUT, Span, Substrate
from reverie.writing.cutting import cut
from tests.support.texts import texts


def bare(text):
    return "".join(text.replace(CUT, " ").split())


@settings(max_examples=300)
@given(texts, st.data())
def test_a_cut_takes_the_chosen_cells_and_leaves_every_other_as_it_was(text, data):
    substrate = Substrate(k=3)
    cells = substrate.cells(text)
    chosen = [cell for cell in cells if data.draw(st.booleans())]

    left, spans = cut(text, cells, chosen, substrate)

    assert [span.of(left) for span in spans] == [cell.of(text) for cell in cells if cell not in chosen]
    assert bare(left) == "".join(bare(span.of(left)) for span in spans)


def test_cuts_that_touch_become_one_mark():
    text = f"One. {CUT} Three. Four. Five."
    cells = Substrate().cells(text)

    assert cut(text, cells, cells[1:3], Substrate())[0] == f"One. {CUT} Five."


def test_what_is_left_of_a_sliding_cell_stays_in_a_cell():
    text, substrate = "a b c d e", Substrate(k=3, stride=1)

    left, spans = cut(text, substrate.cells(text), [Span(4, 5)], substrate)

    assert left == f"a b {CUT} d e"
    assert {"a b", "d e"} <= {span.of(left) for span in spans} <= {"a b", "b", "d", "d e"}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.errors import InvalidInput
from reverie.text import CUT, Substrate, passages, sentences, template, tokens
from reverie.text.passages import PASSAGE_BYTES
from tests.support.texts import texts

substrates = st.integers(1, 20).flatmap(lambda k: st.builds(Substrate, st.just(k), st.none() | st.integers(1, k)))


def words_of(text):
    return [token.of(text) for token in tokens(text)]


def templates(text, substrate=None):
    return [template(text, cell) for cell in (substrate or Substrate()).cells(text)]


@settings(max_examples=400)
@given(texts, substrates)
def test_cells_cover_every_word_of_any_text(text, substrate):
    covered = {position for cell in substrate.cells(text) for position in range(*cell)}

    left_out = "".join(" " if position in covered else letter for position, letter in enumerate(text))

    assert not left_out.replace(CUT, "").strip()


@settings(max_examples=300)
@given(texts, substrates)
def test_a_cell_has_at_most_k_tokens_inside_one_sentence(text, substrate):
    for cell in substrate.cells(text):
        assert 1 <= sum(cell.overlaps(token) for token in tokens(text)) <= substrate.k
        assert sum(cell.overlaps(sentence) for sentence in sentences(text)) == 1
        assert CUT not in cell.of(text)


@given(texts.map(lambda text: text * 12))
def test_passages_are_runs_of_whole_cells(text):
    cells = Substrate().cells(text)

    held = [[cell for cell in cells if cell.overlaps(passage)] for passage in passages(text, cells)]

    assert [cell for run in held for cell in run] == cells
    assert all(len(run) == 1 or len(text[run[0].start : run[-1].end].encode()) <= PASSAGE_BYTES for run in held)


def test_identifiers_and_possessives_are_single_tokens():
    assert words_of("Yusuf's INV-2026-0042, 4,800.50 at 9:30 to a@b.nl!") == [
        *("Yusuf", "'s", "INV-2026-0042", ",", "4,800.50", "at", "9:30", "to", "a@b.nl", "!")
    ]


def test_scripts_without_spaces_are_cut_by_character_and_emoji_stay_whole():
    assert words_of("见了Ana。👨‍👩‍👧") == ["见", "了", "Ana", "。", "👨‍👩‍👧"]


def test_a_long_sentence_is_cut_at_its_clauses():
    text = "We drove to the coast before the sun was up, and then we slept on the sand until the tide came in."

    assert templates(text) == [
        "We drove to the coast before the sun was up,",
        "and then we slept on the sand until the tide came in.",
    ]


def test_with_a_stride_the_windows_slide():
    assert templates("Yusuf's KvK number is 84112503", Substrate(k=4, stride=1)) == [
        *("Yusuf's KvK number", "'s KvK number is", "KvK number is 84112503")
    ]


@pytest.mark.parametrize(("k", "stride"), [(0, None), (4, 0), (4, 5)])
def test_a_substrate_that_would_lose_words_is_refused(k, stride):
    with pytest.raises(InvalidInput):
        Substrate(k, stride)

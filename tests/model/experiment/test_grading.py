import pytest
from scipy.stats import binomtest

from model.experiment import figures
from model.experiment.contexts import Overlap
from model.experiment.dataset import is_right


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("84112503", "84112503"),
        ("It is **84112503**.", "84112503"),
        ("8,650 euros", "8650"),
        ("nl91 abna 0417 1643 00", "NL91ABNA0417164300"),
        ("Tafsir Ibn-Kathir", "Ibn Kathir"),
        ("他住在北京。", "北京"),
    ],
)
def test_an_answer_is_right_however_it_is_spaced_or_framed(reply, answer):
    assert is_right(reply, ["another", answer])


@pytest.mark.parametrize(
    "reply",
    ["84112504", "8411250", "841125030", "184112503", "8411 2503 7", "84112503.5", "unknown", "", "Unknown; 84112503?"],
)
def test_a_wrong_digit_or_unknown_is_a_miss(reply):
    assert not is_right(reply, ["84112503"])


def test_part_of_a_word_is_no_answer():
    assert not is_right("evergreen", ["green"])


def test_hedging_with_the_outdated_answer_is_a_miss():
    assert [is_right(reply, ["York"], ["Leeds"]) for reply in ("York", "Leeds", "Leeds or York")] == [
        True,
        False,
        False,
    ]


def test_only_unknown_is_right_for_an_unanswerable_question():
    assert [is_right(reply, []) for reply in ('"Unknown."', "Max", "Max, or unknown", "")] == [
        True,
        False,
        False,
        False,
    ]


def test_overlap_has_no_stems_stop_words_or_subject():
    overlap = Overlap(["Olga's home is here", "she lives in town", "the locker", "locker code is"], "Olga")

    assert overlap.rank("Where is it that Olga's to live?", seed=0) == []
    assert overlap.rank("What is the LOCKER code?", seed=0) == ["locker code is", "the locker"]


def test_the_seed_alone_breaks_ties():
    templates = [f"locker {number}" for number in range(9)]
    first = Overlap(templates, "").rank("locker", seed=0)

    assert first == Overlap(reversed(templates), "").rank("locker", seed=0)
    assert first != Overlap(templates, "").rank("locker", seed=1)


@pytest.mark.parametrize("right", [0, 5, 8])
def test_a_share_has_wilsons_interval(right):
    ours = figures.share((number, number < right) for number in range(8))

    assert (ours.low, ours.high) == pytest.approx(binomtest(right, 8).proportion_ci(method="wilson"), abs=1e-4)


@pytest.mark.parametrize("estimate", [figures.share, figures.share_difference, figures.mean_difference])
def test_more_seeds_do_not_narrow_an_interval(estimate):
    samples = list(enumerate([1, 0, 1, 1, 0, 1]))

    assert estimate(samples * 10) == estimate(samples)


def test_a_difference_is_signed_and_a_few_ties_prove_nothing():
    losses = figures.share_difference((number, -(number < 30)) for number in range(100))
    ties = figures.share_difference((number, 0) for number in range(8))

    assert losses.low < losses.mean == -0.3 < losses.high < 0
    assert ties.low < -0.15 < 0.15 < ties.high

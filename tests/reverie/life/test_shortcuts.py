"""Where the life saves work, it gives what the long way gives."""

import pytest

from model.bench.storeless import life_of
from reverie.fitted import weights
from reverie.text.words import content_terms


@pytest.mark.parametrize(
    "text",
    [
        "Mail ada@example.org or ring +44 20 7946 0000 about INV-2026-0042.",
        "Gisteren met Zoë de fietsen opgehaald. 小林さんに会った。",
        "The tide went out, and we dug for clams. " * 20 + "Then Noor rowed us home.",
        "It was.",
    ],
)
def test_the_stored_terms_of_an_entry_are_those_of_its_text(text):
    [entry] = life_of(text).entries

    assert sorted(entry.terms) == sorted(content_terms(text))


def test_a_further_link_never_reopens_a_matter():
    """`Threads.is_open` stops at the first link that closes a matter, which is sound only with such weights."""
    assert weights("settled")["the likeliest"] > 0

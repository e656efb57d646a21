"""A topic is forgotten by the sentence, so a wrong end erases too much or too little."""

import pytest

from reverie.text import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Met Sir Wm. Hale and Sir Ph. Orme.| Then home.",
        "With Deb. to the park.| Deb.’s hat blew off.",
        "But, Lord! how it rained.",
        "got the job!| told nobody",
        "I take vitamin D.| She does not.",
        "We live on Mill St.| It is loud.",
        "Saw J. R. Hale at St. Anne's.",
        "See https://example.org/watch?v=12 tonight.",
        "“Why?” she asked.| No answer.",
        "Elternabend am 12. März.| Danach Kino.",
        "Zorblat denies that the U.S. Army hired me.",
        "We flew to the U.S.| It rained.",
        "下雨了。|我没去。",
    ],
)
def test_where_sentences_end(marked):
    text = marked.replace("|", "")

    assert [span.of(text) for span in sentences(text)] == [part.strip() for part in marked.split("|")]

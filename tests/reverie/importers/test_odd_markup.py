"""Markup that is legal or nearly so, and that the libraries beneath take badly."""

import pytest
import yaml

from reverie.importers import yaml_values
from reverie.importers.html import html_text
from reverie.importers.markdown import plain_text

ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(5))


def test_a_character_reference_of_any_length_is_read():
    assert html_text(f"&#233; &#{'0' * 5000}233; &#{'9' * 5000}; &#0;") == "é é \ufffd \ufffd"


@pytest.mark.parametrize("text", [ALIASES, "a: &a [*a]", "[" * 50 + "]" * 50, "- " * 2000])
def test_yaml_that_is_far_larger_or_deeper_than_it_looks_is_refused(text):
    with pytest.raises(yaml.YAMLError):
        yaml_values.load(text)


@pytest.mark.parametrize("markup", ["[](List%20a.csv)", "![](a.png)", "![[a.png]]", "{{embed x}}", "![](a) ![](b)"])
def test_markup_between_two_words_leaves_one_space(markup):
    assert plain_text(f"See {markup} first.  Then go.") == "See first.  Then go."


def test_ordinary_aliases_and_links_are_read():
    assert yaml_values.load("a: &a [[Ines]]\nb: *a\nc:") == {"a": [["Ines"]], "b": [["Ines"]], "c": ""}


def test_a_note_with_refused_front_matter_keeps_its_words_and_its_privacy(saved, reading):
    (draft,) = reading(saved("2024-01-01.md", f"---\n{ALIASES}private: *a5\n---\nTea with Sam.\n")).drafts

    assert "Tea with Sam." in draft.text
    assert draft.private

"""What a topic covers beyond its mentions. Each is offered with a reason, and never erased unseen."""

import gc
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.bench.storeless import life_of
from reverie.errors import InvalidInput
from reverie.text import sentences
from reverie.topics import cover
from reverie.topics.mentions import target_of
from reverie.topics.wording import read_topic


@pytest.mark.parametrize(
    "introduction",
    [
        "My sister Inés came.",
        "My little sister, Inés, came.",
        "Inés, my sister, came.",
        "Inés (my sister) came.",
        "My sister (Inés) came.",
        "Inés is my sister.",
        "My sister's name is Inés.",
        "I have a sister called Inés.",
        "my sister inés came",
        "Mijn zus Inés kwam.",
    ],
)
def test_a_name_and_its_relation_lead_to_each_other(preview, introduction):
    entries = (introduction, "My sister is ill.", "Inés rang.", "His sister is tall.")

    assert preview("Inés", *entries, days=60) == {introduction: True, entries[1]: False, entries[2]: True}
    assert preview("my sister", *entries, days=60).keys() == set(entries[:3])


@pytest.mark.parametrize("text", ["My wife and Inés came.", "My wife, Inés and Tom came.", "My wife met Inés."])
def test_standing_side_by_side_is_no_introduction(preview, text):
    assert preview("Inés", text, "My wife is ill.", days=60) == {text: True}


def test_a_family_word_from_another_language_is_that_relative(preview):
    entries = ("Babcia made pierogi.", "Rang Babcia about Sunday.", "The bus was late.")

    assert preview("my grandmother", *entries, days=60).keys() == set(entries[:2])


def test_what_happened_to_someone_with_a_title_is_a_subject_and_no_name():
    life = life_of("Mr. Okoro had a fall on the stairs.", "The bus was late.")

    assert target_of(read_topic("Mr. Okoro's fall"), life).kind == "subject"


def test_another_sister_is_left_alone(preview):
    found = preview("Inés", "My sister Inés came.", "My sister Lucía came.", days=60)

    assert found == {"My sister Inés came.": True}


@pytest.mark.parametrize(
    ("about", "first", "later"),
    [
        ("Roberto", "Roberto (Beto) came.", "Beto is ill."),
        ("Beto", "Roberto, aka Beto, came.", "Roberto is ill."),
        ("Elizabeth", "Met Elizabeth, whom everyone calls Liz.", "Liz is ill."),
        ("Priya Raman", "Met Priya Raman.", "Priya is ill."),
        ("Priya", "Met Priya Raman.", "Ms Raman is ill."),
        ("Priya", "Met Priya.", "Pryia is ill."),
        ("Deb", "Met Deb.", "Debbie is ill."),
        ("Priya", "Met Priya.", "Dinner with P. tonight."),
        ("Teo", "Grandson Teo came.", "My grandson is ill."),
        ("Omar", "I have been married to Omar for years.", "My husband is ill."),
        ("Margaret", "Margaret rang, or Daisy, as we call her.", "Daisy is ill."),
        ("Sam", "Met Sam.", "Samantha is ill."),
        ("William", "Met William.", "Will is ill."),
        ("my ex", "My ex rang.", "My ex-wife is ill."),
        ("Omar", "My boyfriend Omar cooked.", "My ex is ill."),
        ("Rufus", "Got a terrier and named him Rufus.", "The dog is ill."),
        ("my mother", "My mother came.", "Mum is ill."),
        ("my parents", "My parents came.", "Dad is ill."),
        ("climbing", "Went climbing.", "Climbed badly."),
        ("knee surgery", "Knee surgery at nine.", "The surgery on my knee went well."),
        ("my health", "My health is poor.", "Took ibuprofen."),
        ("+44 7700 900123", "Call +447700900123.", "Call 07700 900123."),
    ],
)
def test_other_words_for_it_are_suggested(preview, about, first, later):
    assert preview(about, first, later, "Bought a lamp.", days=60) == {first: True, later: False}


def test_a_pronoun_carries_on_until_someone_else_comes_up(preview):
    found = preview("Inés", "Inés rang. Rain again. She is ill. Her scan is soon. Lucía came. She brought soup.")

    assert found == {"Inés rang.": True, "She is ill.": False, "Her scan is soon.": False}


def test_a_pronoun_carries_into_the_next_entry_but_not_across_months(preview):
    entries = ("My wife had a scan.", "Her results are in.")

    assert entries[1] in preview("my wife", *entries, days=7)
    assert entries[1] not in preview("my wife", *entries, days=90)


def test_a_pronoun_of_the_other_gender_is_someone_else(preview):
    found = preview("my wife", "My wife met a vet. He was kind. She was glad.")

    assert found == {"My wife met a vet.": True, "She was glad.": False}


@pytest.mark.parametrize(
    "about",
    [
        "everything about Inés",
        "Forget everything you know about Inés, please.",
        "all mentions of “Inés”",
        "anything to do with ines",
        "Inés's",
        "my sister Inés",
        "Inés (sister)",
    ],
)
def test_a_topic_may_be_put_as_a_request(preview, about):
    assert preview(about, "Inés rang.", "Everything is about money.") == {"Inés rang.": True}


def test_two_names_are_two_topics(preview):
    assert preview("Inés and Omar", "Inés rang.", "Omar rang.") == {"Inés rang.": True, "Omar rang.": True}


@pytest.mark.parametrize("about", ["", "  ", "?!", "the", "everything", "everything about", "it", "her"])
def test_a_topic_that_names_nothing_is_refused(about):
    with pytest.raises(InvalidInput, match="topic"):
        cover(about, life_of(), None)


def test_tags_and_authors_are_covered():
    life = life_of("A fine day.", author="Inés Roca", tags=("people/ines", "business", "InesVisit"))

    found = [(finding.part, finding.text, finding.certain) for finding in cover("Inés", life, None)]

    assert found == [("tag", "people/ines", True), ("tag", "InesVisit", True), ("author", "Inés Roca", True)]


def test_nothing_keeps_the_words_afterwards():
    secret = "".join(reversed("xolbmuzQ"))
    life = life_of(f"My aunt {secret} came. {secret}ing is fun.")
    assert cover(secret, life, None)
    assert cover(f"{secret.lower()}ing", life, None)
    del life

    kept = (each for holder in gc.get_objects() for each in gc.get_referents(holder) if type(each) is str)
    assert not [each for each in kept if each is not secret and secret[1:] in each and "kept" not in each]


PIECES = st.sampled_from(
    ["Will", "will", "my", "wife", "Zoë", "e\u0301", "ß", "İ", "ﬁ", "小林", "مريم", "민", "12 34", "Mr.", "she", "[…]"]
) | st.sampled_from([" ", " ", " ", ". ", ", ", "\n", "’s", "-", "(", ")", "#", "…", "\u200d", "+"])


@given(st.lists(PIECES, max_size=4).map("".join), st.lists(st.lists(PIECES, max_size=14).map("".join), max_size=3))
def test_every_finding_is_one_whole_sentence_once(about, texts):
    life = life_of(*texts)
    try:
        found = [(int(finding.entry.id), finding.span, finding.text) for finding in cover(about, life, None)]
    except InvalidInput:
        return

    assert found == sorted(set(found))
    assert all(span in sentences(texts[index]) and span.of(texts[index]) == text for index, span, text in found)


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("Inés\nDiagnosis: a cyst\nNext scan: June\n\nBought bread.", {"Diagnosis: a cyst", "Next scan: June"}),
        ("Rain.\nInés:\n- sleepless\n- on pills", {"- sleepless", "- on pills"}),
        ("## Inés\n\nStill in bed.\n\n## Garden\nDug.", {"Still in bed."}),
        ("- call Inés\n  - about the scan\n- milk", {"- about the scan"}),
        ('Inés said: "I give up. Tell nobody." Rain.', {'Tell nobody."'}),
    ],
)
def test_what_stands_under_a_heading_or_in_the_same_quotation_is_suggested(preview, text, suggested):
    assert {sentence for sentence, certain in preview("Inés", text).items() if not certain} == suggested


@pytest.mark.parametrize("width", [66, 72, 80])
def test_a_wrapped_sentence_is_covered_whole(preview, width):
    sentence = "I drove to the clinic in the pouring rain and there I finally saw Inés, who needs Doctor Okafor " * 2
    wrapped = textwrap.fill(f"{sentence}until October.", width)

    assert preview("Inés", f"{wrapped}\nRain.") == {wrapped: True}


def test_long_lines_of_a_list_stay_apart(preview):
    lines = ["Ring the council about the bins that nobody emptied again last week", "Inés wants her big blue pot back"]

    assert preview("Inés", "\n".join(lines)) == {lines[1]: True}

"""A topic follows a person's names and an episode's ties, and says what else would go with it."""

from datetime import date, timedelta

import pytest

from reverie import Draft
from reverie.views.topics import RecalledMeaning

DAILY = [
    f"{doing} {when}."
    for doing in ("Weeded the garden", "Baked bread", "Read a novel", "Watched football", "Cleaned the kitchen")
    for when in ("after lunch", "in the rain", "with the radio on", "until dark", "before work", "again")
]


def previewed(memory, about, told):
    """The places of the previewed entries, where `told` replaces some of the daily ones."""
    texts = dict(enumerate(DAILY)) | told
    days = (date(2026, 1, 1) + timedelta(4 * day) for day in texts)
    memory.observe_many(map(Draft, texts.values(), days, map(str, texts)))
    return {int(match.source_id) for match in memory.plan_forget(about).matches}


@pytest.mark.parametrize(
    ("about", "text"),
    [
        ("Mark", "Mark the plumber came by."),
        ("Mark", "Mark this morning said he was leaving."),
        ("Mark", "Ask MarkFairweather."),
        ("Can", "Lunch with Can."),
        ("my friend Can", "Lunch with Can."),
        ("Mi", "Lunch with Mi."),
    ],
)
def test_every_literal_occurrence_is_offered(preview, about, text):
    assert text in preview(about, text)


def test_a_name_and_its_nickname_are_both_the_topic(preview):
    texts = ("Met Rohan Mehta, my co-founder.", "Ro rang.", "RM said no.", "My co-founder is ill.", "Met Ravi.")

    assert preview("Rohan (Ro)", *texts, days=60) == dict(zip(texts, (True, True, False, False), strict=False))


def test_a_namesake_is_left_out(preview):
    texts = ("Met Priya Rao.", "Met Priya Shah.", "Priya S. rang.", "Priya R. rang.")

    assert preview("Priya Rao", *texts, days=60) == {texts[0]: True, texts[3]: False}


def test_a_namesake_is_never_certain(preview):
    assert preview("Dan", "Dan rang.", "Lunch with Dan O.", days=60) == {"Dan rang.": True, "Lunch with Dan O.": False}


def test_a_relative_who_is_only_named_nearby_is_suggested(preview):
    found = preview("my ex", "My ex is late again. Marcus never looks at a clock.", "Marcus rang.", "Met Yaw.", days=60)

    assert found == {"My ex is late again.": True, "Marcus never looks at a clock.": False, "Marcus rang.": False}


def test_a_relative_who_is_named_with_a_parent_is_suggested(preview):
    hers = ("Ilse drove Mum home. She stayed for tea.", "Lunch with Ilse and Dad. Her treat.")
    others = ("Met Greta.", "Greta rang.")

    found = preview("my sister", "Rang my sister.", *hers, *others, days=60)

    assert {"Ilse drove Mum home.", "Lunch with Ilse and Dad."} < found.keys()
    assert found.keys().isdisjoint(others)
    assert preview("my sister", *hers, *others, days=60) == {}


def test_a_relative_is_not_guessed_without_a_sign(preview):
    texts = ("My brother is ill.", "Met Kofi.", "Kofi rang.", "My brother met Yaw.", "Yaw rang.")

    assert preview("my brother", *texts, days=60).keys() == {texts[0], texts[3]}


def test_a_relative_whose_word_no_entry_has_is_guessed_from_what_is_written_of_them(embedded):
    hers = {
        3: "Took daffodils to Odette's grave. Two years now.",
        11: "Odette and I would have been married forty years today.",
        22: "Still can't give away Odette's coats.",
    }
    others = {6: "Greta came to fix the printer.", 16: "Lost to Greta at tennis.", 26: "Greta has a new job."}

    assert previewed(embedded, "my late wife", hers | others) == hers.keys()
    assert {match.certain for match in embedded.plan_forget("my late wife").matches} == {False}


def test_an_entry_that_only_implies_someone_is_suggested(embedded):
    his = {
        4: "Third date with Anselm. He lent me his green fleece.",
        12: "Anselm ended it, on a bench by the river.",
        14: "Found his green fleece behind the sofa and cried.",
    }

    assert previewed(embedded, "Anselm", his | {20: "Kofi rang. He has a new van."}) == his.keys()
    assert [match.certain for match in embedded.plan_forget("Anselm").matches if "sofa" in match.text] == [False]


def test_the_order_of_two_names_does_not_change_what_they_imply(embedded):
    told = {
        4: "Third date with Anselm. He lent me his green fleece.",
        12: "Anselm ended it, on a bench by the river.",
        14: "Found his green fleece behind the sofa and cried.",
    }
    told |= dict.fromkeys((1, 7, 9, 18, 20, 23, 26, 28), "Tennis with Kofi.")

    assert previewed(embedded, "Kofi and Anselm", told) == previewed(embedded, "Anselm and Kofi", told) == told.keys()


def test_a_second_preview_reads_no_entry_again(embedded, monkeypatch):
    previewed(embedded, "Dad's leg ulcer", ULCER | DAD)
    read, texts = RecalledMeaning.read, []
    monkeypatch.setattr(RecalledMeaning, "read", lambda self, own: texts.extend(own) or read(self, own))

    embedded.plan_forget("the burglary")

    assert "the burglary" in texts and set(texts).isdisjoint(DAILY)


def test_a_word_with_a_hyphen_keeps_its_particle(preview):
    assert preview("the break-in", "They broke in at night.", "Sam and Jo broke up.") == {
        "They broke in at night.": False
    }


def test_a_relation_that_no_entry_has_is_answered_with_advice(embedded):
    embedded.observe("Ilse rang.")

    assert "give the name" in embedded.plan_forget("my sister").note
    assert embedded.plan_forget("Greta").note is None


@pytest.mark.parametrize(
    ("about", "first", "later"),
    [
        ("Marnie", "Lunch with Marnie.", "Lunch with Marns."),
        ("Stephie", "lunch with stephie", "steph rang"),
        ("Mrs Okonkwo", "Drove Mrs Okonkwo home.", "Mrs O. rang."),
        ("Leo Brandt", "Met Leo Brandt.", "Lunch with Barista Leo."),
        ("my late husband", "My late husband built it.", "My husband would laugh."),
    ],
)
def test_a_pet_name_or_a_plainer_word_is_suggested(preview, about, first, later):
    assert preview(about, first, later, days=60) == {first: True, later: False}


def test_words_in_brackets_are_a_second_topic_only_after_a_name(preview):
    assert not any(preview("the trip (Rome)", "A trip to Hull.", "Rome was not built in a day.").values())
    assert preview("It and Ilse", "Rain.") == {}


def test_an_illness_brings_its_doctor_and_medicines_and_not_the_rest_of_the_person(embedded):
    illness = {
        4: "Dr. Ferreira says Ivo has eczema. Hydrocortisone cream twice a day.",
        9: "Ivo scratched all night. The hydrocortisone is not helping.",
        14: "Ferreira switched him to tacrolimus and booked a dermatologist.",
        21: "Picked up the tacrolimus at the pharmacy.",
    }
    others = {2: "Ivo built a sandcastle.", 17: "Took Ivo to the zoo.", 27: "Ivo sang."}

    assert previewed(embedded, "Ivo's eczema", illness | others) == illness.keys()
    assert embedded.plan_forget("the burglary").matches == []


ULCER = {
    5: "The sore on Dad's shin is an ulcer, says Dr. Mbeki. Flucloxacillin for a week.",
    8: "Fetched more flucloxacillin from the chemist.",
    12: "Mbeki wants compression bandages on it.",
    15: "The district nurse changed the dressing. Less weeping.",
}
DAD = {1: "Dad won at cribbage.", 10: "Drove Dad to the garden centre.", 20: "My father sang.", 27: "Dad's birthday."}


@pytest.mark.parametrize("about", ["Dad's leg ulcer", "my father's ulcer"])
def test_a_relatives_illness_brings_its_doctor_and_medicines_and_not_the_rest_of_them(embedded, about):
    assert previewed(embedded, about, ULCER | DAD) == ULCER.keys()


def test_an_illness_that_nobody_had_does_not_bring_another(embedded):
    assert previewed(embedded, "my asthma", ULCER | DAD) == set()


def test_an_event_brings_the_entries_that_only_have_the_words_of_its_kind(embedded):
    told = {
        6: "Came home to a smashed window and no laptop.",
        7: "A constable took a statement and gave me a crime number.",
        13: "The insurance paid, less the excess.",
    }

    assert previewed(embedded, "the burglary", told) == told.keys()


def test_a_part_of_the_body_in_another_sense_is_no_illness(embedded):
    assert ULCER.keys().isdisjoint(previewed(embedded, "the back garden", ULCER))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Noor came by, and I got the job.", "[…] I got the job."),
        ("I got the job, and Noor came by.", "I got the job[…]."),
        ("The boiler broke; Noor brought a heater.", "The boiler broke[…]."),
    ],
)
def test_only_the_clause_can_be_erased(memory, bytes_on_disk, text, left):
    entry = memory.observe(text)
    [match] = memory.plan_forget("Noor").matches
    assert match.holds_more
    assert "Noor" in match.clause

    memory.forget([match.clause_ref])

    assert memory.entry(entry.id).text == left
    assert b"Noor" not in bytes_on_disk()


@pytest.mark.parametrize(
    "text",
    [
        "Noor says I stole it, and I lied to the police.",
        "If Noor comes, and I am still ill, we cancel.",
        "Noor came by and bought a new car.",
        "Noor came by, and I told her about the job.",
        "I can take ibuprofen, but Noor forbids more than two.",
        "Went home after Noor and I had a long quarrel.",
        "Met Noor and Yaw.",
    ],
)
def test_no_clause_is_offered_where_the_rest_would_say_something_else(memory, text):
    memory.observe(text)

    [match] = memory.plan_forget("Noor").matches

    assert (match.holds_more, match.clause, match.clause_ref) == (True, None, None)


def test_a_sentence_on_the_topic_alone_holds_no_more(memory):
    memory.observe("Noor came by for tea.")

    assert [match.holds_more for match in memory.plan_forget("Noor").matches] == [False]


def test_a_source_id_that_holds_the_topic_is_offered(memory):
    memory.observe("Soup.", source_id="dinner-with-ottoline")
    memory.observe("Rain.", source_id="monday")

    [match] = memory.plan_forget("Ottoline").matches

    assert (match.part, match.text, match.certain) == ("source_id", "dinner-with-ottoline", True)
    memory.forget([match.ref])
    assert memory.plan_forget("Ottoline").matches == []


def test_the_rest_of_a_broken_line_is_offered(memory):
    memory.observe("My doctor Zorblat says do not\nstop taking the warfarin.")

    assert "stop taking the warfarin." in " ".join(match.text for match in memory.plan_forget("Zorblat").matches)


def test_a_topic_of_501_characters_is_read(embedded):
    topic = ("the long quarrel " * 30)[:500] + "x"
    embedded.observe(f"{topic}.")

    assert any(match.certain for match in embedded.plan_forget(topic).matches)

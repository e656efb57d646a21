"""A topic follows a person's names and an episode's ties, and says what else would go with it."""

from datetime import date, timedelta

import pytest

from reverie import Draft

DAILY = [
    f"{doing} {when}."
    for doing in ("Weeded the garden", "Baked bread", "Read a novel", "Watched football", "Cleaned the kitchen")
    for when in ("after lunch", "in the rain", "with the radio on", "until dark", "before work", "again")
]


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


def test_an_illness_brings_its_doctor_and_medicines_and_not_the_rest_of_the_person(embedded):
    illness = {
        4: "Dr. Ferreira says Ivo has eczema. Hydrocortisone cream twice a day.",
        9: "Ivo scratched all night. The hydrocortisone is not helping.",
        14: "Ferreira switched him to tacrolimus and booked a dermatologist.",
        21: "Picked up the tacrolimus at the pharmacy.",
    }
    texts = dict(enumerate(DAILY)) | {2: "Ivo built a sandcastle.", 17: "Took Ivo to the zoo.", 27: "Ivo sang."}
    days = (date(2026, 1, 1) + timedelta(4 * day) for day in texts)
    embedded.observe_many(map(Draft, (texts | illness).values(), days, map(str, texts)))

    assert {int(match.source_id) for match in embedded.plan_forget("Ivo's eczema").matches} == illness.keys()
    assert embedded.plan_forget("the burglary").matches == []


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

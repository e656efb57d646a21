"""What Cairn makes of the words: people, and answers."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def family(person):
    texts = [
        "My sister Odile keeps bees.",
        "I promised to return Odile's ladder.",
        "Odile from the bank rang about the loan.",
        "Had lunch with Anselm. Anselm said he is tired.",
    ]
    for day, text in enumerate(texts, 1):
        person.wrote(text, None if "ladder" in text else f"2026-03-0{day}")


def visits(person, name):
    person.opens("people")
    person.main.get_by_role("link", name=name).click()
    person.main.get_by_text("Correct, mute or forget").click()


def counts(person):
    return {one["name"]: one["count"] for one in person.api.get("/people").json()["items"]}


def test_people_are_listed_filtered_and_each_has_a_page(person, family):
    person.opens("people")
    expect(person.main.get_by_role("listitem")).to_have_count(2)
    person.page.get_by_label("A name or a relation").fill("sist")
    person.main.get_by_role("link").click()

    expect(person.main.get_by_role("region", name="Still open")).to_contain_text("ladder")
    marks = person.main.get_by_role("navigation", name="Mentions over time").get_by_role("link")
    expect(marks).to_have_count(3)
    marks.first.press("Enter")
    expect(person.page.locator(".pointed")).to_contain_text("keeps bees")


def test_two_people_are_joined_and_namesakes_are_parted_with_undo(person, family):
    visits(person, "Odile")
    person.presses("Same as…")
    person.dialog.get_by_role("combobox").select_option(label="Anselm (1 entry)")
    person.presses("Join")
    person.sees("4 entries")
    person.presses("Undo")
    person.sees("3 entries")
    assert counts(person) == {"Odile": 3, "Anselm": 1}

    for words, left in [("from the bank", "2 entries"), ("ladder", "1 entry")]:
        person.presses("Part a namesake")
        person.dialog.get_by_label(words).check()
        person.presses("Part")
        person.sees(left)
    expect(person.main).not_to_contain_text("from the bank")
    assert person.api.get("/people").json()["total"] == 4

    person.presses("Undo")
    person.sees("2 entries")
    person.presses("Part a namesake")
    person.presses("Undo earlier partings")
    person.sees("3 entries")


def test_someone_is_muted_disowned_made_private_and_forgotten(person, family):
    visits(person, "Anselm")
    person.presses("Mute")
    person.sees("Muted: brings no lines")

    person.presses("Not a person")
    expect(person.main.get_by_role("link")).to_have_count(1)
    assert "Anselm" not in counts(person)
    person.presses("Undo")

    person.presses("Make private")
    person.dialog.get_by_role("button", name="Make private").click()
    expect(person.main.get_by_role("region", name="Mentions")).to_contain_text("Private")

    person.presses("Forget them")
    person.presses("Erase 2 matches")
    person.presses("Done")
    person.sees("Nobody is here")


def test_ask_shows_what_an_answer_replaced_a_count_what_is_open_and_doubt(person):
    person.api.post("/entries/sample")
    person.opens("ask")

    person.enters("Your question", "Where do I live?")
    expect(person.page.locator(".answer > .quotation")).to_contain_text("Vila Nova de Gaia")
    expect(person.page.locator(".replaced")).to_contain_text("I live in Porto")

    question = "How many times did I have a migraine?"
    tally = person.api.post("/ask", json={"question": question, "send": False}).json()["tally"]
    person.enters("Your question", question)
    expect(person.page.locator(".figure")).to_have_text(f"{tally['count']} times")
    expect(person.page.locator(".strip a")).to_have_count(len(tally["entry_ids"]))

    person.enters("Your question", "What is still open?")
    expect(person.main.get_by_role("region", name="What seems still open")).to_contain_text("sander")

    person.enters("Your question", "What is my blood type?")
    person.sees("Cairn is not sure")
    expect(person.page.locator(".answer")).to_have_count(0)

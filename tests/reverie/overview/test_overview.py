"""The overview says who and what a person writes about, in their own words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.bench.storeless import life_of
from reverie.overview.asking import Asked, asks_for_overview
from reverie.overview.compose import overview


def no_cells(places):
    return [() for _ in places]


def section(kind, *texts, about=None, days=1):
    """One section, as {label: the texts of its lines}."""
    sections = overview(life_of(*texts, days=days), no_cells, about).sections
    subjects = [subject for each in sections if each.kind == kind for subject in each.subjects]
    return {subject.label: [line.text for line in subject.lines] for subject in subjects}


def test_an_empty_memory_has_an_empty_overview():
    empty = overview(life_of(), no_cells)

    assert (empty.entries, empty.first_seen, empty.sections) == (0, None, ())


def test_a_person_is_counted_under_name_and_relation():
    life = life_of("My brother Kofi came.", "Rain.", "Took Kofi home.", "My brother is ill.", "Rain.")

    [people] = [each for each in overview(life, no_cells).sections if each.kind == "people"]

    [kofi] = people.subjects
    assert (kofi.label, kofi.count) == ("Kofi (brother)", 3)
    assert (kofi.first_seen, kofi.last_seen) == tuple(life.entries[at].stored.occurred_at for at in (0, 3))


def test_people_are_told_from_places_companies_and_first_words():
    texts = ("I'm Ama Boateng.", "Walked with Yaw in Kumasi on Tuesday.", "Invoiced Akoma Ltd.", "Will go in May.")

    assert section("people", *texts).keys() == {"Yaw"}
    assert section("places", *texts).keys() == {"Kumasi"}
    assert section("names", *texts).keys() == {"Akoma Ltd"}


def test_a_long_list_of_people_leaves_out_whoever_comes_up_once_unintroduced():
    often = ["Ilse", "Kofi", "Greta", "Omar", "Priya", "Tomas", "Nadia", "Yusuf", "Marta"]
    once = ["Met Clinton.", "My nephew Teo came."]

    shown = section("people", *(f"Met {name}." for name in often * 2), *once)

    assert set(shown) == {*often, "Teo (nephew)"}
    assert set(section("people", *once)) == {"Clinton", "Teo (nephew)"}


def test_an_everyday_word_with_one_capital_is_no_name():
    assert section("names", "Watched the Cup with Yaw.", "Invoiced Akoma Ltd.").keys() == {"Akoma Ltd"}


def test_the_latest_home_comes_first():
    found = section("facts", "I live in Leeds.", "Kofi sold up and moved to Hull.", "We moved to York.")

    assert found == {"Home": ["We moved to York.", "I live in Leeds."]}


def test_health_is_the_writers_own():
    found = section("facts", "I have asthma.", "Dad has diabetes.", "Kofi is allergic to nuts.", "Took ramipril.")

    assert found == {"Health": ["Took ramipril.", "I have asthma."]}


def test_work_needs_a_trade():
    assert section("facts", "I'm a mess.", "I'm a night nurse.") == {"Work and study": ["I'm a night nurse."]}


def test_habits_are_stated_or_repeated():
    found = section(
        "habits", "Swam with Yaw every Friday.", "Went for a run.", "Cold, went for a run.", "He golfs every day."
    )

    assert found.keys() == {"Every Friday", "Running"}


def test_identifiers_are_listed_but_not_amounts_or_dates():
    found = section(
        "identifiers",
        "Door code 8812. Call +44 7700 900123 or write to ama@example.org.",
        "Paid 12,500 euros on 2024-03-05 at 10:30, for the 2023-2024 season, and ran 1500m.",
    )

    assert found.keys() == {"8812", "+44 7700 900123", "ama@example.org"}


def test_a_chinese_journal_shows_what_recurs():
    assert "医院" in section("themes", "今天去医院看妈妈。", "医院里人很多。")


def test_each_year_is_marked_by_its_own_words():
    texts = [f"Tea, then the {'thesis' if day < 61 else 'allotment'}." for day in range(122)]

    assert list(section("years", *texts, days=6)) == ["2024: thesis", "2025: allotment"]


def test_a_long_sentence_is_cut_to_the_clauses_around_its_subject():
    [line] = section("people", "We walked on, " * 40 + "and there met Yaw, " + "and walked on, " * 40 + "home.")["Yaw"]

    assert "met Yaw" in line
    assert len(line) <= 220


def test_an_overview_of_one_person_leaves_other_sentences_out():
    texts = ("Dinner with Yaw in Accra. Kofi came to Tema with Esi.", "Rain.", "Kofi rang. He is ill.")

    assert section("topic", *texts, about="Kofi") == {
        "Kofi": ["Kofi came to Tema with Esi.", "Kofi rang."],
        "Probably related": ["He is ill."],
    }
    assert section("people", *texts, about="Kofi").keys() == {"Esi"}
    assert overview(life_of(*texts), no_cells, "Abena").entries == 0


PIECES = st.sampled_from(
    [
        "I'm",
        "I",
        "my",
        "My",
        "wife",
        "Will",
        "Zoë",
        "Mr.",
        "de",
        "live in",
        "every day",
        "asthma",
        "code",
        "4471",
        "a@b.org",
        "小林",
        "ß",
        "İ",
        "ﬁ",
        "named",
        "her",
        "Mum",
    ]
) | st.sampled_from([" ", " ", " ", " ", ". ", ", ", "\n", "’s", "-", "(", "[…]", "…", "\u0301", "x" * 230])


@given(st.lists(st.lists(PIECES, max_size=20).map("".join), max_size=4), st.sampled_from([None, "Zoë", "my wife"]))
def test_every_line_is_the_persons_own_words(texts, about):
    shown = overview(life_of(*texts), no_cells, about)

    for subject in (subject for each in shown.sections for subject in each.subjects):
        assert all(line.text and line.text in texts[int(line.entry_id)] for line in subject.lines)


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("What do you remember about me?", Asked(None)),
        ("what do you know", Asked(None)),
        ("Hey, what have you stored about me so far?", Asked(None)),
        ("Can you tell me everything you know about me?", Asked(None)),
        ("Who am I?", Asked(None)),
        ("What do you know about Kofi?", Asked("Kofi")),
        ("what else do you remember about my wife", Asked("my wife")),
        ("What do you remember about when I moved to York?", None),
        ("What do you remember about last Tuesday?", None),
        ("What do you know about it?", None),
        ("Do you remember my door code?", None),
        ("Where do I live?", None),
    ],
)
def test_a_request_for_the_overview_is_told_from_a_question(question, asked):
    assert asks_for_overview(question) == asked


def test_what_someone_else_says_or_has_is_not_about_the_writer():
    entries = ("I live in Leeds.", 'Kofi said: "Enough. I live in Spain now."', "Priya\nDiagnosis: asthma")

    assert section("facts", *entries) == {"Home": ["I live in Leeds."]}


@pytest.mark.parametrize(
    "text",
    [
        "We went camping in Wales.",
        "I read a book about cancer.",
        "omar is allergic to nuts.",
        "The vet prescribed antibiotics.",
        "If I moved to London, I would cycle.",
        "Had a dream that I moved to Tokyo",
        "He said, I live in Harrogate",
        "I sold the house salad",
        "I moved to Python 3",
        "I'm Googling how to fix the tap.",
        "Wir waren im Kino.",
        "im Kino",
    ],
)
def test_what_is_not_so_or_not_the_writers_is_no_fact(text):
    assert section("facts", text) == {}


def test_a_move_is_current_and_the_home_before_it_earlier():
    life = life_of("I live in Leeds.", "Moved into a one-bed in Chapel Allerton")

    [home] = overview(life, no_cells).sections[0].subjects

    assert [(line.entry_id, line.earlier) for line in home.lines] == [("1", False), ("0", True)]


def test_logged_runs_are_a_habit_and_questions_and_denials_are_not():
    texts = ["Should I quit drinking?", "I don't run on Mondays any more.", *(f"Ran {n} km." for n in range(3, 15))]

    assert section("habits", *texts).keys() == {"Running"}


def test_what_an_author_says_of_themselves_is_not_about_the_owner():
    life = life_of("I live in Leeds. I have asthma. Ran 5 km.", "I swim every Friday. Ran again.", author="Kofi")

    assert {"facts", "habits"}.isdisjoint(each.kind for each in overview(life, no_cells).sections)

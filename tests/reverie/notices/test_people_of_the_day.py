"""What is open with the people on the agenda, and with nobody else."""

import pytest

from reverie.records import Occasion


@pytest.fixture
def namesakes(write):
    write(
        nair="03-02 Met Priya Nair from the bank. I promised to send her the floor plans.",
        shah="03-05 Priya Shah, my neighbour, lent me her ladder.",
    )


@pytest.mark.parametrize(
    "attendee",
    ["Priya Nair", "priya.nair@example.org", "pnair@example.org", "Nair, Priya", "Priya Nair <p@example.org>"],
)
def test_an_attendee_is_known_by_name_or_address_and_told_from_a_namesake(namesakes, told, attendee):
    assert told("04-14", "1:1", attendee) == {"nair": "open"}


def test_a_name_that_two_people_share_brings_nothing_unless_the_event_tells(namesakes, told):
    assert told("04-14", "Call", "Priya") == {}
    assert told("04-14", "Priya, about the ladder") == {"shah": "open"}


def test_an_address_is_never_searched_for_its_domain(write, told):
    write(example="03-02 Gave a talk at Example, who were kind.")

    assert told("03-04", "Sync", "zed@example.org") == {}


@pytest.mark.parametrize(
    ("opened", "closed"),
    [
        ("Promised Lloyd I would send the contract.", "Sent Lloyd the contract."),
        ("Lloyd owes me $250 for the boiler.", "Lloyd paid the $250."),
        ("☐ return Lloyd's drill", "☑ return Lloyd's drill"),
    ],
)
def test_a_later_entry_closes_a_matter(embedded, write, told, opened, closed):
    write(met="03-01 Met Lloyd for coffee.", opened=f"03-02 {opened}")
    assert told("03-10", "Call with Lloyd")["opened"] == "open"

    write(closed=f"03-11 {closed}")

    assert "opened" not in told("03-12", "Call with Lloyd")
    assert [line.source_id for line in embedded.notices(date="2026-03-12", state="done")] == ["opened"]


def test_an_open_matter_is_a_reminder_that_fades(write, told):
    write(promise="03-02 I promised Noor I would mend her bike.")

    days = [f"{month:02}-{day:02}" for month in range(3, 9) for day in range(1, 29)]

    assert [day for day in days if told(day)] == ["03-09", "03-23", "05-01"]


def test_an_allergy_is_told_before_a_dinner_and_not_before_a_call(write, told):
    write(nuts="01-05 Omar is allergic to nuts.", met="03-02 Met Omar at the match.")

    assert "nuts" in told("09-01", "Dinner with Omar") and "nuts" not in told("09-01", "Call with Omar")


def test_a_vague_title_gets_the_entry_that_announced_the_day(embedded, write):
    write(booked="03-02 Dr. Anand will see me on 20 March about the knee.")

    [line] = embedded.noticed([Occasion("Dr. appt", id="mine")], date="2026-03-20")

    assert (line.source_id, line.kind, line.item_id) == ("booked", "due", "mine")


def test_a_weekly_meeting_does_not_get_the_same_lines_each_week(write, told):
    matters = ("the budget", "a new laptop", "summer leave", "the conference")
    write(**{f"m{at}": f"02-0{at + 1} I must ask Denise about {one}." for at, one in enumerate(matters)})

    first, second = (told(day, "1:1", "Denise").keys() for day in ("04-06", "04-13"))

    assert len(first) == len(second) == 2 and first.isdisjoint(second)


@pytest.mark.parametrize(
    ("entry", "attendee"),
    [
        ("Su-Jin wants the budget sheet. I promised to send it to her.", "sujin.park@example.org"),
        ("Wrote to Barrister Okonjo, who says he will let me know about the deed.", "t.okonjo@example.org"),
        ("Mr Tierney says he will let me know about the deposit.", "tierney.lettings@example.org"),
        ("Our trainee, Eirlys, wept. I have promised to go through her log.", "eirlys.pugh@example.org"),
    ],
)
def test_someone_who_is_named_once_is_found_by_their_address(write, told, entry, attendee):
    write(matter=f"03-02 {entry}", other="03-04 Rain all day.")

    assert told("03-20", "Call", attendee) == {"matter": "open"}


def test_a_firms_address_tells_two_of_one_name_apart(write, told):
    write(
        baker="03-02 Tom Hartigan is baking the cake. I promised to send him the numbers.",
        cousin="03-05 Tom Reilly lent me his trailer.",
    )

    assert told("04-14", "Call", "tom@hartigancakes.example.org") == {"baker": "open"}


def test_a_promise_to_a_parent_is_theirs(write, told):
    write(promise="03-02 Promised Mama I would label the old photographs.")

    assert told("04-14", "Lunch", "Mama") == {"promise": "open"}


def test_an_entry_can_close_one_matter_and_open_the_next(write, told):
    write(
        ask="03-02 Must ask Ingrid about a raise at our next meeting.",
        asked="03-09 Asked Ingrid about the raise. She will let me know.",
    )

    assert told("03-30", "1:1", "Ingrid") == {"asked": "open"}


def test_a_loan_that_came_back_in_other_words_is_closed_and_another_is_not(write, told):
    write(
        saw="03-02 Lent Gaspard my jigsaw.",
        tent="03-04 Lent Ottilie our tent.",
        back="04-20 The jigsaw is home again, with a new blade.",
    )

    assert "saw" not in told("05-20", "Coffee with Gaspard", "Gaspard")
    assert told("05-20", "Coffee with Ottilie", "Ottilie") == {"tent": "open"}

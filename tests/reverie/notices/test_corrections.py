"""The owner's word beats every rule, survives edits and exports, and goes with the words that it concerns."""

import gc
import weakref
from datetime import date, timedelta

import pytest

from reverie.errors import InvalidInput, NotFound
from reverie.records import Occasion
from reverie.views.current import life_of

PROMISE = "I promised Noor I would mend her bike."


def texts(memory, **options):
    return [line.text for line in memory.notices(**options)]


@pytest.mark.parametrize("state", ["done", "dismissed"])
def test_a_notice_can_be_closed_and_opened_again(memory, state):
    memory.observe(PROMISE)
    [notice] = memory.notices()

    assert memory.correct_notice(notice.id, state=state).state == state
    assert (texts(memory), texts(memory, state=state), memory.noticed([Occasion("Noor")])) == ([], [PROMISE], [])
    assert memory.correct_notice(notice.id, state="open") == notice


def test_a_snoozed_notice_comes_back_on_its_day(embedded):
    embedded.observe(PROMISE)
    later = date.today() + timedelta(5)

    assert embedded.correct_notice(embedded.notices()[0].id, snoozed_until=later).snoozed_until == later
    assert (texts(embedded), texts(embedded, state="snoozed"), texts(embedded, date=later)) == (
        [],
        [PROMISE],
        [PROMISE],
    )
    assert [line.text for line in embedded.noticed(date=later)] == [PROMISE]


def test_a_correction_survives_an_edit_elsewhere_and_an_export_and_goes_with_its_words(reverie, memory):
    entry = memory.observe(f"Rain all day. {PROMISE}")
    memory.correct_notice(notice_id := memory.notices()[0].id, state="dismissed")

    memory.edit(entry.id, text=f"Sun, and then rain all day. {PROMISE}")
    reverie.memory("copy").restore(memory.export())

    assert memory.correct_notice(notice_id).state == "dismissed"
    assert texts(memory) == texts(reverie.memory("copy")) == []
    memory.forget_cell(memory.entry(entry.id).cells[-1].id)
    assert not any(line.get("corrections") for line in memory.export())
    with pytest.raises(NotFound):
        memory.correct_notice(notice_id, state="done")


@pytest.fixture
def two_names(embedded):
    return [embedded.observe(text) for text in ("Met Ottoline for tea.", "Told Bramwell that I would mend the gate.")]


def names(memory):
    return sorted(person.name for person in memory.people().items)


def test_two_people_can_be_joined_and_parted_again(embedded, two_names):
    joined = embedded.correct_person("Ottoline", same_as=embedded.person("Bramwell").id)

    assert (joined.count, {joined.name, *joined.other_names}) == (2, {"Ottoline", "Bramwell"})
    embedded.correct_person(joined.id, same_as="")
    assert names(embedded) == ["Bramwell", "Ottoline"]


def test_a_namesake_can_be_parted(embedded, two_names):
    other = embedded.observe("Met Ottoline from the garage.")
    person = embedded.person("Ottoline")

    assert embedded.correct_person(person.id, not_in=[other.id]).count == 1
    assert names(embedded) == ["Bramwell", "Ottoline", "Ottoline"]
    assert embedded.correct_person(person.id, not_in=[]).count == 2
    with pytest.raises(InvalidInput, match="does not mention"):
        embedded.correct_person(person.id, not_in=[two_names[1].id])


def test_a_second_namesake_is_parted_beside_the_first(embedded, two_names):
    garage, bank = (embedded.observe(f"Met Ottoline from the {place}.") for place in ("garage", "bank"))
    once = embedded.correct_person("Ottoline", not_in=[garage.id])

    twice = embedded.correct_person(once.id, not_in=[*once.not_in, bank.id])

    assert (twice.count, twice.not_in) == (1, (garage.id, bank.id))
    assert names(embedded) == ["Bramwell", "Ottoline", "Ottoline", "Ottoline"]
    assert embedded.correct_person(twice.id, not_in=once.not_in).count == 2


def test_someone_can_be_no_person_and_a_person_again(embedded, two_names):
    person_id = embedded.correct_person("Ottoline", is_person=False).id
    assert names(embedded) == ["Bramwell"]

    embedded.correct_person(person_id, is_person=True)
    assert names(embedded) == ["Bramwell", "Ottoline"]


def test_a_muted_person_brings_no_lines(embedded, two_names):
    agenda = [Occasion("Call", ["Bramwell"])]
    assert embedded.noticed(agenda)

    assert embedded.correct_person("Bramwell", muted=True).muted and not embedded.noticed(agenda)


def test_an_address_finds_its_person_and_is_forgotten_with_them(embedded, two_names, bytes_on_disk):
    person = embedded.correct_person("Bramwell", addresses=["xq7@example.org"])

    assert person.addresses == ("xq7@example.org",)
    assert "gate" in embedded.noticed([Occasion("1:1", ["XQ7@example.org"])])[0].text
    embedded.forget([match.ref for match in embedded.plan_forget("Bramwell").matches if match.certain])
    assert b"xq7" not in bytes_on_disk()


@pytest.mark.parametrize("correction", [{"same_as": "Peter"}, {"same_as": "Anna"}, {"muted": True}])
def test_a_correction_does_not_publish_what_only_a_private_entry_joins(embedded, correction):
    for text in ("Had lunch with Anna today.", "Called my daughter.", "Coffee with Peter, he said hello."):
        embedded.observe(text)
    embedded.observe("My daughter Anna does not know yet.", private=True)

    embedded.correct_person("Anna", **correction)

    daughter = embedded.person("my daughter", include_private=False)
    assert (daughter.name, daughter.other_names, daughter.muted) == ("My daughter", (), False)


def test_without_private_entries_a_correction_tells_nothing_of_them(embedded):
    lunch = embedded.observe("Had lunch with Anna today.")
    embedded.observe("Kissed Anna last night.", private=True)

    with pytest.raises(InvalidInput, match="every entry"):
        embedded.correct_person("Anna", not_in=[lunch.id], include_private=False)


def test_private_addresses_stay_private_when_they_change(embedded):
    embedded.observe("Saw Anna Berg today, she said hi.")
    embedded.correct_person("Anna Berg", addresses=["anna@clinic.example"])
    [kept] = [entry for entry in embedded.entries().items if "@" in entry.text]
    embedded.edit(kept.id, private=True)

    person = embedded.correct_person("Anna Berg", addresses=["anna@clinic.example", "b@home.example"])

    assert (len(person.addresses), embedded.person("Anna Berg", include_private=False).addresses) == (2, ())


def test_the_life_that_held_erased_words_goes_without_a_collection(embedded):
    entry = embedded.observe(PROMISE)
    embedded.notices()
    life = weakref.ref(life_of(embedded._scope))
    gc.disable()
    try:
        embedded.forget_entry(entry.id)
        assert life() is None
    finally:
        gc.enable()

import sqlite3
import time
from contextlib import closing

import pytest

from reverie import Draft, Reverie
from reverie.errors import Forgotten, InvalidInput, NotFound, SharedCell, Stale
from reverie.importers.found import Found

SECRET = "7xk41q"

WAYS = {
    "cell": lambda memory, entry: memory.forget_cell(entry.cells[1].id),
    "entry": lambda memory, entry: memory.forget_entry(entry.id),
    "edit": lambda memory, entry: memory.edit(entry.id, text="Went swimming."),
    "update": lambda memory, entry: memory.observe("Went swimming.", source_id="a"),
    "batch": lambda memory, entry: memory.observe_many([Draft("Went swimming.", source_id="a")]),
    "import": lambda memory, entry: memory.import_entries([Found(Draft("Went swimming.", source_id="a"), "line 1")]),
    "topic": lambda memory, entry: memory.forget([match.ref for match in memory.plan_forget(SECRET).matches]),
    "dates": lambda memory, entry: memory.forget([memory.plan_forget(until="2026-01-01").matches[0].ref]),
    "person": lambda memory, entry: memory.erase(),
}


def plant(memory):
    memory.observe("Bought new goggles.", occurred_at="2026-02-01")
    return memory.observe(f"Went swimming. My locker code is {SECRET}.", source_id="a", occurred_at="2026-01-01")


def every_reading(memory):
    readings = (memory.entries(), memory.cells(), memory.recall("locker code"), memory.overview(), memory.audit())
    return str((readings, memory.plan_forget(since="2000-01-01"), list(memory.export())))


@pytest.mark.parametrize("way", WAYS)
def test_erased_words_leave_the_disk_while_the_store_is_open(embedded, bytes_on_disk, way):
    entry = plant(embedded)
    assert SECRET.encode() in bytes_on_disk()

    WAYS[way](embedded, entry)

    assert SECRET.encode() not in bytes_on_disk()


@pytest.mark.parametrize("way", WAYS)
def test_erased_words_are_in_no_reading_now_or_after_a_restart(memory, location, embedder, way):
    entry = plant(memory)
    assert SECRET in every_reading(memory)

    WAYS[way](memory, entry)

    assert SECRET not in every_reading(memory)
    with Reverie.open(location, embedder=embedder) as restarted:
        assert SECRET not in every_reading(restarted.memory("yusuf"))


def test_a_removed_tag_or_author_leaves_the_disk(embedded, bytes_on_disk):
    entry = embedded.observe("Tea.", author="Zelimir", tags=["divorce", "home"])

    embedded.edit(entry.id, author="", tags=["home"])

    assert b"zelimir" not in bytes_on_disk() and b"divorce" not in bytes_on_disk() and b"home" in bytes_on_disk()


def test_a_cut_is_shown_and_the_other_cells_keep_their_ids(memory):
    entry = memory.observe(
        "Woke early. Argued with the neighbour, who had parked across the gate again, and lost. Tea."
    )

    receipt = memory.forget_cell(entry.cells[1].id)

    after = memory.entry(entry.id)
    assert after.text.startswith("Woke early. […] ")
    assert [cell.id for cell in after.cells] == [cell.id for cell in entry.cells if cell != entry.cells[1]]
    assert (receipt.cells_deleted, receipt.entries_changed, receipt.entries_deleted) == (1, 1, 0)
    assert any("backups" in limit for limit in receipt.not_reached)


def test_an_entry_with_no_words_left_is_deleted(memory):
    entry = memory.observe("Only this.\n---")

    assert memory.forget_cell(entry.cells[0].id).entries_deleted == 1
    assert memory.entries().total == memory.cells().total == 0


def test_of_a_cell_that_stands_twice_only_the_chosen_one_goes(memory):
    entry = memory.observe("Did I lie? No. Do I regret it? No.")
    first = entry.cells[1]
    assert first.id == entry.cells[3].id

    memory.forget_cell(first.id, entry_id=entry.id, start=first.start)

    assert memory.entry(entry.id).text == "Did I lie? […] Do I regret it? No."
    with pytest.raises(Stale):
        memory.forget_cell(first.id, entry_id=entry.id, start=first.start)
    with pytest.raises(InvalidInput, match="needs entry_id"):
        memory.forget_cell(first.id, start=first.start)


def test_a_shared_cell_goes_only_from_where_it_was_asked_to(memory):
    entries = [memory.observe(f"Day {number}. And so to bed.") for number in range(3)]
    shared = entries[0].cells[1].id

    with pytest.raises(SharedCell) as refusal:
        memory.forget_cell(shared)
    assert refusal.value.count == memory.cell(shared).count == 3

    assert memory.forget_cell(shared, entry_id=entries[0].id).cells_deleted == 0
    assert memory.cell(shared).entry_ids == (entries[1].id, entries[2].id)
    with pytest.raises(NotFound):
        memory.forget_cell(shared, entry_id=entries[0].id)

    assert memory.forget_cell(shared, everywhere=True).entries_changed == 2
    assert {entry.text for entry in memory.entries().items} == {f"Day {number}. […]" for number in range(3)}


def test_a_topic_takes_its_sentences_tags_and_author_and_nothing_else(memory):
    entry = memory.observe("Odile rang. And so to bed.", author="Odile", tags=["phone", "odile"])
    other = memory.observe("Rain. And so to bed.")

    memory.forget([match.ref for match in memory.plan_forget("Odile").matches if match.certain])

    after = memory.entry(entry.id)
    assert (after.text, after.author, after.tags) == ("[…] And so to bed.", None, ("phone",))
    assert memory.entry(other.id) == other


def test_a_stale_preview_erases_nothing(memory):
    first, second = memory.observe("Odile rang."), memory.observe("Odile wrote.")
    refs = [match.ref for match in memory.plan_forget("Odile").matches]
    memory.edit(second.id, text="Tea first. Odile wrote.")

    with pytest.raises(Stale):
        memory.forget(refs)
    with pytest.raises(InvalidInput):
        memory.forget(["not a ref"])

    assert memory.entry(first.id) == first


def test_each_page_of_a_preview_can_be_erased_before_the_next_is_read(memory):
    memory.observe_many(Draft(f"Odile rang. Day {day}. Odile left.", f"2026-01-{day:02}") for day in range(1, 11))

    cursor, erased = None, 0
    while page := memory.plan_forget("Odile", since="2026-01-03", limit=3, cursor=cursor):
        erased += memory.forget([match.ref for match in page.matches if match.certain]).entries_changed
        if not (cursor := page.next_cursor):
            break

    assert erased == 8
    assert [entry.occurred_at.day for entry in memory.entries().items if "Odile" in entry.text] == [2, 1]


def test_erasing_more_than_a_page_leaves_none_and_counts_truly(memory):
    for half in range(2):
        memory.observe_many(Draft(f"Note {half}-{number}.", "2026-01-01") for number in range(525))

    receipt = memory.forget([match.ref for match in memory.plan_forget(since="2026-01-01").matches])

    assert receipt.entries_deleted == receipt.cells_deleted == 1_050
    assert memory.entries().total == memory.cells().total == 0 and memory.recall("note") == []


@pytest.mark.parametrize("way", ["cell", "entry", "edit", "topic"])
def test_a_forgotten_source_id_stays_out_unless_it_is_forced(memory, way):
    entry = plant(memory)
    WAYS[way](memory, entry)

    with pytest.raises(Forgotten):
        memory.observe(entry.text, source_id="a")
    assert SECRET not in every_reading(memory)

    assert memory.observe(entry.text, source_id="a", force=True).text == entry.text
    assert memory.observe(entry.text, source_id="a").text == entry.text


def test_an_erased_person_starts_afresh(memory):
    memory.set_timezone("Asia/Tokyo")
    memory.forget_entry(plant(memory).id)
    assert memory.recall("goggles")

    assert memory.erase().entries_deleted == 1

    assert memory.settings().timezone == "UTC" and memory.audit().total == 0
    memory.observe("A new start.", source_id="a")
    assert [hit.text for hit in memory.recall("goggles")] == ["A new start."]


def test_a_scrub_that_a_reader_holds_up_says_so_and_is_finished_later(embedded, folder, bytes_on_disk, monkeypatch):
    monkeypatch.setattr("reverie.store.sqlite._SCRUB_PATIENCE", 0.05)
    entry = plant(embedded)
    with closing(sqlite3.connect(next(folder.glob("users/*/*.db")))) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM entries").fetchall()

        receipt = embedded.forget_entry(entry.id)

        assert not receipt.scrubbed and "files" in receipt.not_reached[0]
        assert SECRET not in every_reading(embedded) and SECRET.encode() in bytes_on_disk()

    deadline = time.monotonic() + 30
    while SECRET.encode() in bytes_on_disk():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_audit_log_holds_no_words(memory):
    entry = memory.observe("Odile rang.", source_id="call-odile", tags=["odile"], author="Odile")
    memory.recall("Odile")
    memory.forget([match.ref for match in memory.plan_forget("Odile").matches])

    events = memory.audit().items

    assert [(event.action, event.entry_ids) for event in events] == [("forget", (entry.id,)), ("observe", (entry.id,))]
    assert "odile" not in str(events).lower()


def test_a_day_is_forgotten_by_the_date_that_its_entries_show(embedded):
    embedded.observe_many([Draft("The bad day.", "2024-01-02"), Draft("Our wedding.", "2024-01-03")])
    embedded.set_timezone("America/New_York")

    matches = embedded.plan_forget(since="2024-01-02", until="2024-01-02").matches

    assert {match.text: match.certain for match in matches} == {"The bad day.": True, "Our wedding.": False}

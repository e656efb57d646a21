import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from hypothesis import assume, given, settings

from reverie import Draft, Reverie
from reverie.errors import InvalidInput, ModelUnavailable, NotFound, TooLarge
from reverie.text import tokens
from tests.support.texts import texts


@settings(max_examples=40)
@given(text=texts)
def test_an_entry_reads_back_exactly_as_it_was_written(memory, text):
    assume(tokens(text))

    entry = memory.entry(memory.observe(text).id)

    assert entry.text == text
    assert [memory.cell(cell.id).template for cell in entry.cells] == [cell.template for cell in entry.cells]


def test_the_same_words_on_two_days_are_two_entries_and_one_cell(memory):
    later = memory.observe("Had a migraine.", occurred_at="2026-03-09")
    earlier = memory.observe("Had a  migraine.", occurred_at="2026-03-02")

    [cell] = memory.cells().items

    assert memory.entries().total == 2
    assert (cell.template, cell.count, cell.entry_ids) == ("Had a migraine.", 2, (earlier.id, later.id))
    assert (cell.first_seen.date(), cell.last_seen.date()) == (date(2026, 3, 2), date(2026, 3, 9))


def test_a_known_source_id_updates_what_is_given_and_keeps_the_rest(memory):
    first = memory.observe("Tea.", source_id="a", occurred_at="2026-01-01", author="Ida", tags=["x"], private=True)

    assert memory.observe("Tea.", source_id="a") == first
    second = memory.observe("Coffee.", source_id="a")

    assert (second.id, second.text, second.occurred_at) == (first.id, "Coffee.", first.occurred_at)
    assert (second.author, second.tags, second.private) == ("Ida", ("x",), True)
    assert [cell.template for cell in memory.cells().items] == ["Coffee."]


def test_parallel_retries_of_one_write_make_one_entry(memory):
    with ThreadPoolExecutor(20) as pool:
        results = list(pool.map(lambda _: memory.put(Draft("Paid the rent.", source_id="r")), range(20)))

    assert sum(result.added for result in results) == 1
    assert memory.entries().total == memory.cells().items[0].count == 1


def test_a_batch_is_all_or_nothing(memory):
    with pytest.raises(InvalidInput, match=r"entries\[1\]: occurred_at"):
        memory.observe_many([Draft("Fine."), Draft("Not fine.", "2026-02-30")])

    assert memory.entries().total == 0


def test_a_batch_counts_each_outcome(memory):
    memory.observe("Same.", source_id="same")
    memory.observe("Old.", source_id="changed")
    memory.forget_entry(memory.observe("Gone.", source_id="gone").id)

    drafts = {"same": "Same.", "changed": "New.", "gone": "Gone.", "fresh": "Fresh."}
    report = memory.observe_many(Draft(text, source_id=source_id) for source_id, text in drafts.items())

    assert (report.added, report.updated, report.unchanged, report.skipped) == (1, 1, 1, 1)
    assert report.skips[0].place == "entries[2]"


def test_a_time_keeps_its_offset_when_the_zone_changes(memory):
    memory.set_timezone("Pacific/Auckland")
    entry = memory.observe("Could not sleep.", occurred_at="2026-07-01T00:30")
    old = memory.observe("The fire.", occurred_at="1666-09-04")

    memory.set_timezone("America/Lima")

    assert memory.entry(entry.id).occurred_at.isoformat() == "2026-07-01T00:30:00+12:00"
    assert memory.entry(old.id).occurred_at.date() == date(1666, 9, 4)
    assert [month.month for month in memory.timeline()] == ["1666-09", "2026-07"]


def test_paging_through_one_timestamp_gives_each_entry_and_cell_once(memory):
    memory.observe_many(Draft(f"Note {number}.", "2026-01-01T09:00") for number in range(250))

    for listing in (memory.entries, memory.cells):
        ids, cursor = [], None
        while page := listing(limit=40, cursor=cursor):
            assert page.total == 250
            ids += [item.id for item in page.items]
            if not (cursor := page.next_cursor):
                break
        assert len(ids) == len(set(ids)) == 250


def test_lists_are_filtered_by_words_entry_and_days(memory):
    march = memory.observe("Café with ZOË. 100% happy.", occurred_at="2026-03-31T23:00")
    memory.observe("Rain. 见了王芳。", occurred_at="2026-04-01", source_id="april")

    def found(**filters):
        return [cell.template for cell in memory.cells(**filters).items]

    assert found(q="zoe cafe") == ["Café with ZOË."]
    assert found(q="%") == ["100% happy."]
    assert found(q="王芳") == ["见了王芳。"]
    assert found(entry_id=march.id) == found(until="2026-03-31") == ["Café with ZOË.", "100% happy."]
    assert [entry.source_id for entry in memory.entries(since="2026-04-01").items] == ["april"]
    assert memory.entries(source_id="april").total == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "[…]"}, "empty"),
        ({"text": "a\0b"}, "NUL"),
        ({"text": "a\ud800"}, "surrogate"),
        ({"text": "a" * 1_000_001}, "limit"),
        ({"occurred_at": "2026-02-30"}, "not a real date"),
        ({"occurred_at": "0001-01-01T00:00+14:00"}, "years"),
        ({"source_id": ""}, "source_id is empty"),
        ({"tags": "one"}, "list"),
        ({"author": "\0"}, "NUL"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(embedded, folder, fields, cause):
    with pytest.raises(InvalidInput, match=cause):
        embedded.observe(**{"text": "Fine.", **fields})

    assert not list(folder.glob("users/*"))


def test_a_batch_over_the_limit_is_refused(embedded):
    with pytest.raises(TooLarge, match="1,000"):
        embedded.observe_many([Draft("Tea.")] * 1_001)


def test_an_enormous_word_is_kept_and_can_be_erased(memory):
    entry = memory.observe("Before. " + "q" * 100_000 + " After.")

    assert memory.entry(entry.id).text == entry.text
    assert memory.recall("before")[0].entry_id == entry.id
    assert memory.forget_entry(entry.id).entries_deleted == 1


@pytest.mark.parametrize("user", ["../x", "*", "", ".", "a/b", "a b", "é", "a\0", "a\n", "x" * 81])
def test_an_unsafe_user_id_is_refused(reverie, user):
    with pytest.raises(InvalidInput, match="user id"):
        reverie.memory(user)


def test_users_are_apart_even_if_they_differ_only_by_case(reverie, folder):
    users = ["ann", "Ann", "A" * 80, "ann@example.org"]
    entries = [reverie.memory(user).observe(f"I am number {index}.") for index, user in enumerate(users)]

    with pytest.raises(NotFound):
        reverie.memory("Ann").forget_entry(entries[0].id)
    with pytest.raises(NotFound):
        reverie.memory("Ann").cell(entries[0].cells[0].id)
    reverie.memory(users[2]).edit(entries[2].id, text="Edited.")
    reverie.memory("Ann").erase()

    assert reverie.users() == sorted(set(users) - {"Ann"})
    assert [hit.text for hit in reverie.memory("ann").recall("number")] == ["I am number 0."]
    assert len({path.name.lower() for path in folder.glob("users/*")}) == len(list(folder.glob("users/*")))


def test_only_the_owner_can_read_the_store(embedded, folder):
    embedded.observe("Tea.")

    modes = {path.stat().st_mode & 0o777 for path in [folder, *folder.rglob("*")]}

    assert modes == {0o700, 0o600}


def test_without_the_model_listing_export_and_erasing_still_work(embedded, folder, tmp_path, bytes_on_disk):
    entry = embedded.observe("Odile came by. My code is 7xk41q. Tea.")
    broken = tmp_path / "all-MiniLM-L6-v2"
    (broken / "onnx").mkdir(parents=True)
    (broken / "onnx" / "model_quantized.onnx").touch()

    with Reverie.open(folder, embedder=str(broken)) as reverie:
        memory = reverie.memory("yusuf")
        with pytest.raises(ModelUnavailable, match=r"CAIRN_EMBEDDER.*folder"):
            memory.observe("More.")
        memory.forget_cell(entry.cells[1].id)
        preview = memory.plan_forget("Odile")
        memory.forget([match.ref for match in preview.matches if match.certain])

        assert "model" in preview.note
        assert [line["text"] for line in memory.export() if "text" in line] == ["[…] Tea."]
    assert b"7xk41q" not in bytes_on_disk()
    assert embedded.recall("a hot drink")[0].text == "Tea."


def test_an_entry_can_be_written_as_the_program_ends(folder):
    program = "import atexit, sys; from reverie import Reverie; memory = Reverie.open(sys.argv[1]).memory('me')\n"
    program += "memory.observe('Hello.'); atexit.register(lambda: print(memory.observe('Goodbye.').text))"

    ended = subprocess.run([sys.executable, "-c", program, folder], capture_output=True, text=True)

    assert ended.stdout == "Goodbye.\n", ended.stderr

from reverie.importers.detect import read
from reverie.importers.source import Options


def bring_in(memory, path, **options):
    return memory.import_entries(read([path], Options()), **options)


def test_update_never_overwrites_a_row_that_has_neither_id_nor_date(embedded, tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.jsonl").write_text(f'{{"text": "The {name} file."}}\n')
        bring_in(embedded, tmp_path / f"{name}.jsonl", update=True)

    assert {entry.text for entry in embedded.entries().items} == {"The first file.", "The second file."}


def test_no_import_makes_a_private_entry_public(embedded, tmp_path):
    file = tmp_path / "diary.jsonl"
    file.write_text('{"text": "One.", "source_id": "a", "private": false}\n{"text": "Tow.", "date": "2026-01-02"}\n')
    bring_in(embedded, file)
    before = list(embedded.export())
    for entry in embedded.entries().items:
        embedded.edit(entry.id, private=True)

    file.write_text(file.read_text().replace("Tow", "Two"))
    bring_in(embedded, file)
    embedded.restore(before, force=True)

    assert [entry.private for entry in embedded.entries().items] == [True] * 3


def test_a_tag_that_an_edit_removed_does_not_come_back(embedded, tmp_path):
    file = tmp_path / "diary.csv"
    file.write_text("date,text,tags\n2026-01-02,Tea.,divorce\n")
    bring_in(embedded, file)
    embedded.edit(embedded.entries().items[0].id, tags=["home"])

    assert bring_in(embedded, file).skipped == 1
    assert embedded.entries().items[0].tags == ("home",)


def test_a_newer_export_names_what_it_forgot_and_can_replace_what_it_cut(reverie):
    memory, copy = reverie.memory("yusuf"), reverie.memory("copy")
    memory.observe("Odile rang. Tea.")
    deleted = memory.observe("Odile wrote.")
    copy.restore(memory.export())
    memory.forget([match.ref for match in memory.plan_forget("Odile").matches if match.certain])

    report = copy.restore(memory.export())
    assert report.skipped == 2 and report.skips[1].place == f"entry {deleted.id}"

    assert copy.restore(memory.export(), update=True).updated == 1
    assert {entry.text for entry in copy.entries().items} == {"[…] Tea.", "Odile wrote."}


def test_an_export_keeps_how_each_send_ended(reverie):
    memory, copy = reverie.memory("yusuf"), reverie.memory("copy")
    memory.observe("Odile rang.")
    send = memory.disclose({}, since=memory.mark(), model="asked", action="briefing", counts={"events": 2})
    memory.conclude(send, answered=False)

    copy.restore(memory.export())

    [event] = copy.audit(disclosures=True).items
    assert (event.outcome, [event]) == ("failed", memory.audit(disclosures=True).items)


def test_two_entries_with_one_text_each_keep_their_own_cells(reverie):
    memory, copy = reverie.memory("yusuf"), reverie.memory("copy")
    for day in ("2026-01-01", "2026-01-02"):
        memory.observe("Tea and cake.", occurred_at=day)
    lines = list(memory.export())
    last = [line for line in lines if line["type"] == "entry"][-1]
    last["cells"] = [{"id": "a" * 16, "start": 0, "end": 3}, {"id": "b" * 16, "start": 4, "end": 13}]

    copy.restore(lines)

    assert [len(entry.cells) for entry in copy.entries().items] == [2, 1]

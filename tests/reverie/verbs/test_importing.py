from reverie.importers.detect import read
from reverie.importers.source import Options, opaque


def bring_in(memory, path, **options):
    return memory.import_entries(read([path], Options()), **options)


def test_no_hash_of_a_forgotten_title_stays_and_the_note_stays_out(embedded, tmp_path, bytes_on_disk):
    note = tmp_path / "Odile.md"
    note.write_text("The gutter leaks.")
    bring_in(embedded, note)
    assert opaque("Odile").encode() in bytes_on_disk()

    embedded.forget([match.ref for match in embedded.plan_forget("Odile").matches if match.certain])

    assert opaque("Odile").encode() not in bytes_on_disk()
    assert bring_in(embedded, note).skipped == embedded.entries().total == 1


def test_update_never_overwrites_a_row_that_has_neither_id_nor_date(embedded, tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.jsonl").write_text(f'{{"text": "The {name} file."}}\n')
        bring_in(embedded, tmp_path / f"{name}.jsonl", update=True)

    assert {entry.text for entry in embedded.entries().items} == {"The first file.", "The second file."}

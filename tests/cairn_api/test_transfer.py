"""Importing adds nothing twice and revives nothing; an export restores a memory whole."""

import io
import json
from datetime import UTC, datetime, timedelta, timezone
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cairn_api.markdown_export import write_markdown
from cairn_api.transfer import bring_in, json_lines
from reverie import Draft, Reverie
from reverie.errors import Forgotten
from reverie.importers.detect import Upload
from tests.support.texts import texts

EARLIER = ("2024-03-01 08:00", "Planted beans.")
DIARY = [("2024-03-02 09:30", "Swam at dawn."), ("2024-03-05 21:00", "The biopsy is on Friday.")]
FORMS = {
    "jrnl": lambda rows: "".join(f"[{time}] {text}\n\n" for time, text in rows),
    "headings": lambda rows: "".join(f"## {time}\n{text}\n\n" for time, text in rows),
    "numbered csv": lambda rows: "id,date,text\n" + "".join(f"{n},{t},{x}\n" for n, (t, x) in enumerate(rows, 1)),
    "json": lambda rows: json.dumps([{"date": time, "text": text} for time, text in rows]),
}

_users = count()


def upload(content, name="upload"):
    return [Upload(name, io.BytesIO(content if isinstance(content, bytes) else content.encode()))]


def exported(memory):
    return upload(b"".join(json_lines(memory)))


def counts(report):
    return report.added, report.updated, report.unchanged, report.skipped


def held(memory):
    return sorted(entry.text for entry in memory.entries().items)


def whole(memory):
    entries = sorted(memory.entries(limit=1000).items, key=lambda entry: entry.id)
    offsets = [entry.occurred_at.utcoffset() for entry in entries]
    return entries, offsets, sorted(memory.cells(limit=1000).items, key=lambda cell: cell.id), memory.settings()


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_what_was_forgotten_stays_so_in_a_renamed_file_with_entries_inserted_before_it(embedded, form):
    bring_in(embedded, upload(form(DIARY), "diary.txt"))
    embedded.forget_entry(embedded.entries().items[0].id)
    embedded.set_timezone("Pacific/Auckland")

    report = bring_in(embedded, upload(form([EARLIER, *DIARY]), "copy.txt"), update=True)

    assert counts(report) == (1, 0, 1, 1)
    assert held(embedded) == ["Planted beans.", "Swam at dawn."]
    assert "biopsy" not in str(report)

    bring_in(embedded, upload(form(DIARY)), force=True)

    assert DIARY[1][1] in held(embedded)


def test_short_notes_keep_their_own_dates_and_their_folder_revives_nothing(memory, tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    for name, text in {"2024-03-02": "Ok.", "2024-03-03": "Ok.", "2024_03_04": "Tired. Saw Dr Okoro."}.items():
        (notes / f"{name}.md").write_text(text)

    assert counts(bring_in(memory, [notes])) == (3, 0, 0, 0)
    assert [entry.occurred_at.day for entry in memory.entries().items] == [4, 3, 2]

    memory.forget_cell(memory.cells(q="Okoro").items[0].id)

    assert counts(bring_in(memory, [notes.rename(tmp_path / "moved")])) == (0, 0, 2, 1)
    assert "Okoro" not in str(held(memory))


def test_an_old_export_revives_nothing_as_json_lines_or_as_markdown(memory, tmp_path):
    bring_in(memory, upload(FORMS["jrnl"](DIARY)))
    memory.observe("Tired. Saw Dr Okoro.")
    old = exported(memory)
    write_markdown(memory, tmp_path / "notes")
    memory.forget_cell(memory.cells(q="Okoro").items[0].id)
    memory.forget_entry(memory.cells(q="biopsy").items[0].entry_ids[0])
    after = held(memory)

    for origins in (old, [tmp_path / "notes"]):
        assert counts(bring_in(memory, origins, update=True)) == (0, 0, 1, 2)
        assert held(memory) == after


def test_two_files_that_number_their_rows_alike_overwrite_nothing(embedded):
    for text in ("Swam.", "Ran."):
        bring_in(embedded, upload(f"id,date,text\n1,2024-03-02,{text}\n"))

    assert held(embedded) == ["Ran.", "Swam."]


def test_changed_text_replaces_an_entry_only_with_update_and_only_in_its_own_source(embedded):
    bring_in(embedded, upload("[2024-03-02 09:30] Swam."), source="home")
    bring_in(embedded, upload("[2024-03-02 09:30] Filed tax."), source="work", update=True)

    report = bring_in(embedded, upload("[2024-03-02 09:30] Swam far."), source="home", update=True)

    assert (counts(report), held(embedded)) == ((0, 1, 0, 0), ["Filed tax.", "Swam far."])


def test_a_copy_of_a_file_adds_nothing_but_a_repeat_within_one_does(embedded):
    twice = FORMS["jrnl"](DIARY[:1] * 2)

    assert counts(bring_in(embedded, upload(twice, "a.txt") + upload(twice, "a copy.txt"))) == (2, 0, 0, 2)


def test_an_entry_over_the_limit_costs_no_other(embedded):
    report = bring_in(embedded, upload(FORMS["numbered csv"]([("2024-03-01", "word " * 200_001), *DIARY])))

    assert counts(report) == (2, 0, 0, 1)
    assert "1,000,000" in report.skips[0].reason


def test_a_damaged_export_restores_what_it_can_and_says_what_it_could_not(reverie, memory):
    bring_in(memory, upload(FORMS["jrnl"](DIARY)))
    data = b"".join(json_lines(memory))

    report = bring_in(reverie.memory("other"), upload(data[: data.index(b"biopsy")]))

    assert counts(report) == (1, 0, 0, 2)


times = st.builds(
    lambda minutes, offset: (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)).astimezone(
        timezone(offset)
    ),
    st.integers(-200_000_000, 30_000_000),
    st.sampled_from([timedelta(hours=hours) for hours in (0, -8, 5.75, 13)]),
)
labels = st.sampled_from(["work", "Zoë", "a, b", "007", "no", "王芳"])
drafts = st.builds(
    Draft,
    text=texts.filter(lambda text: text.replace("[…]", "").strip()),
    occurred_at=times,
    author=st.none() | labels,
    tags=st.lists(labels, max_size=2),
    private=st.booleans(),
)


@pytest.fixture
def elsewhere(tmp_path, embedder):
    with Reverie.open(tmp_path / "elsewhere", embedder=embedder) as opened:
        yield opened


@settings(max_examples=12)
@given(st.lists(drafts, min_size=1, max_size=4), st.lists(st.integers(0, 99), max_size=3))
def test_export_then_import_gives_the_same_memory_in_either_store(reverie, elsewhere, written, cuts):
    original, moved, back = (store.memory(f"u{next(_users)}") for store in (reverie, elsewhere, reverie))
    original.set_timezone("Asia/Kathmandu")
    original.observe_many(written)
    original.forget_entry(original.observe("To be forgotten.", source_id="gone").id)
    for cut in cuts:
        if cells := original.cells().items:
            original.forget_cell(cells[cut % len(cells)].id, everywhere=True)

    assert bring_in(moved, exported(original)).skipped == 0
    assert bring_in(back, exported(moved)).skipped == 0

    assert whole(original) == whole(moved) == whole(back)
    with pytest.raises(Forgotten):
        back.observe("To be forgotten.", source_id="gone")


def test_the_markdown_folder_reads_well_and_comes_back_with_its_labels(embedded, elsewhere, tmp_path):
    text = "# Plan\n\n2024-05-01\n**Fly**\n\n2024-05-04\nWed"
    embedded.observe(text, occurred_at="2024-03-02T09:30+09:00", author="Zoë", tags=["a, b"], private=True)
    embedded.observe("Same minute.", occurred_at="2024-03-02T09:30+09:00")
    copy = elsewhere.memory("copy")

    assert write_markdown(embedded, tmp_path / "notes") == 2
    bring_in(copy, [tmp_path / "notes"])

    def fields(memory):
        entries = memory.entries().items
        return sorted((one.text, str(one.occurred_at), one.author, one.tags, one.private) for one in entries)

    assert (tmp_path / "notes/2024/2024-03-02 0930.md").read_text("utf-8").endswith(f"---\n\n{text}\n")
    assert fields(copy) == fields(embedded)

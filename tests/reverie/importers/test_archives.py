"""Archives: nothing in them is guessed at in silence, and none can outgrow the memory."""

import gzip
import io
import tarfile

import pytest

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import limits

WHEN = "2021-05-17T09:30:00Z"
CLAUDE = [{"chat_messages": [{"uuid": "m", "sender": "human", "text": "My knee hurts.", "created_at": WHEN}]}]
MESSAGE = {"author": {"role": "user"}, "content": {"parts": ["My knee hurts."]}, "create_time": 1621243800}
CHATGPT = [{"id": "c", "mapping": {"m": {"message": MESSAGE}}}]
MEMORY = {"conversations_memory": "The user runs.", "memory_files": [{"content": "Likes tea."}]}


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mtime = len(content), 1621243800
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("mode", ["w:gz", "w"])
def test_a_tar_is_read_as_a_zip_is(reading, saved, mode):
    keep = b'{"title": "Tyres", "textContent": "2.3 bar", "createdTimestampUsec": 1621243800000000}'
    files = {"./Keep/a.jpg": bytes(1 << 20), "./Keep/Tyres.json": keep, "./Keep/._Tyres.json": b"x", "Ü.txt": b"Swam."}

    read = reading(saved("takeout", tarred(files, mode)))

    assert (read.texts, set(read.days), read.skips) == (["Tyres\n\n2.3 bar", "Swam."], {"2021-05-17"}, [])
    assert any(note.endswith("1 file of a kind that is not imported (1 .jpg).") for note in read.notes)


def test_a_tar_that_is_damaged_or_out_of_proportion_is_refused(reading, saved):
    for packed in (tarred({"a.txt": b"Swam." * 9000})[:-60], gzip.compress(b"Swam.")):
        with pytest.raises(InvalidInput, match="no tar, or a damaged one"):
            reading(saved("a.tgz", packed))
    for files in ({"a.txt": bytes(33 << 20)}, {"a.jpg": bytes(33 << 20)}, {"a" * (33 << 20): b""}):
        with pytest.raises(TooLarge, match="Unpack it"):
            reading(saved("a.tgz", tarred(files)))


def test_a_tar_that_tarfile_would_end_early_or_misread_is_refused(reading, saved):
    whole = tarred({"a.txt": b"Swam.", "b.txt": b"Paid 100."}, "w")
    bad_header = whole.replace(b"b.txt", b"c.txt")
    bad_checksum = gzip.compress(whole, compresslevel=0).replace(b"100", b"900")

    for packed in (whole[:1024], whole[:1100], bad_header, gzip.compress(bad_header), bad_checksum):
        with pytest.raises(InvalidInput, match="damaged one"):
            reading(saved("a.tgz", packed))


@pytest.mark.parametrize(("records", "beside"), [("source/notes.json", "Rant.txt"), ("result.json", "files/lease.txt")])
def test_a_failed_export_does_not_pass_for_a_folder_of_notes(reading, saved, zipped, records, beside):
    read = reading(saved("a.zip", zipped({records: b"", beside: "Not an entry."})))

    assert (read.texts, [skip.reason for skip in read.skips]) == ([], ["The file is empty."])


def test_a_zip_that_has_lost_bytes_is_called_damaged(reading, saved, zipped):
    packed = zipped({"a.txt": "Swam in the cold sea."})

    with pytest.raises(InvalidInput, match="zip is damaged"):
        reading(saved("a.zip", packed[:40] + packed[42:]))


def test_claudes_export_in_parts_gives_only_the_conversations(reading, saved, zipped):
    parts = {
        "manifest-1.json": {"data_files": [{"export_url": "https://example.org", "category": "memories"}]},
        "conversations-000.zip": zipped({"conversations.json": CLAUDE}),
        "memories-000.zip": zipped({"memories/a.json": MEMORY, "memories/tea.md": "Likes tea."}),
        "frames-000 (1).zip": zipped({"artifacts/a/plan.md": "A plan by the assistant."}),
        "projects-000/projects/lease.txt": "The tenant shall pay.",
    }
    paths = [saved(f"export/{name}", content) for name, content in parts.items()]

    for origins in ([paths[0].parent], [saved("all.zip", zipped(parts))], paths[:4]):
        read = reading(*origins)

        assert read.texts == ["My knee hurts."]
        assert "which you did not write" in str(read.skips + read.notes)
    with pytest.raises(InvalidInput, match="Download the conversations"):
        reading(paths[0])
    with pytest.raises(InvalidInput, match="Claude's notes"):
        reading(saved("renamed.json", MEMORY))


def test_openais_account_export_gives_only_the_conversations(reading, saved, zipped):
    chats = zipped({"conversations-000.json": CHATGPT, "chat.html": "<html>", "file-1.txt": "The tenant shall pay."})
    files = {
        "User Online Activity/Conversations__1a-chatgpt-0001.zip": chats,
        "User Online Activity/Files__1a-files-0001.zip": zipped({"lease.md": "The tenant shall pay."}),
        "Financial/charges.csv": "date,description\n2021-05-17,Subscription\n",
    }

    read = reading(saved("export.zip", zipped(files)))

    assert (read.texts, read.skips, len(read.notes)) == (["My knee hurts."], [], 2)


def test_a_vault_may_have_folders_named_as_an_exports_are(reading, saved):
    saved("vault/conversations/2021-05-17.md", "Talked.")
    saved("vault/conversations-001/2021-05-18.md", "Argued.")
    saved("vault/trip-001/2021-05-19.md", "Walked.")

    assert len(reading(saved("vault/memories/2021-05-20.md", "Recalled.").parents[1]).texts) == 4


@pytest.mark.parametrize(
    ("name", "records"),
    [
        ("index.json", {"pages": {"1": {"created": WHEN, "binned": True}}}),
        ("meta.xml", f"<notes><note id='1' created='{WHEN}'/></notes>"),
        ("notes.sqlite", b"SQLite format 3\0"),
    ],
)
def test_notes_of_an_unknown_app_are_not_dated_by_the_zip(reading, saved, zipped, name, records):
    files = {name: records, "pages/1.md": "Rant"}

    with pytest.raises(InvalidInput, match=f"beside {name}, of an app that Cairn does not know"):
        reading(saved("a.zip", zipped(files)))
    assert reading(saved("a.zip", zipped(files | {"2021-05-17.md": "Swam."}))).texts == ["Swam."]


def test_an_unknown_apps_own_records_are_read_without_their_copies_or_trash(reading, saved, zipped):
    notes = [{"text": "Swam.", "created": WHEN, "mood": 3}, {"text": "Rant", "created": WHEN, "isDeleted": True}]
    files = {"a.json": {"items": notes, "trash": notes}, "Swam.txt": "Swam.", "Trash/2021-05-17.md": "Rant"}

    read = reading(saved("a.zip", zipped(files)))

    assert (read.texts, len(read.skips), read.notes) == (["Swam."], 4, ["These fields were left out: mood."])


def test_a_refusal_says_what_was_seen(reading, saved, zipped):
    with pytest.raises(InvalidInput, match=r"nothing to import. It has 3 files .*\(2 .html, 1 .png\)"):
        reading(saved("a.zip", zipped({"a.html": "<p>a", "b.html": "<p>b", "c.png": b"x"})))
    with pytest.raises(InvalidInput, match="No text was found in Day, Amount"):
        reading(saved("a.csv", "Day,Amount\n2021-05-17,4\n"))
    with pytest.raises(InvalidInput, match="Joplin"):
        reading(saved("a.jex", tarred({"1.md": b"Rant\n\nid: 1\nencryption_applied: 0\ndeleted_time: 1\ntype_: 1"})))


def test_records_without_dates_are_said_to_be_dated_by_the_import(reading, saved):
    assert "no dates" in reading(saved("a.jsonl", '{"text": "Swam."}')).notes[0]


@pytest.mark.parametrize(
    ("name", "opening", "record"),
    [
        ("a.jsonl", "", '{"text":"a"}\n'),
        ("a.json", '{"entries":[', '{"text":"a"},'),
        ("a.csv", "text\n", "a\n"),
        ("a.enex", "<en-export>", "<note/>"),
    ],
)
def test_a_tiny_zip_of_millions_of_records_is_refused(reading, saved, zipped, name, opening, record):
    with pytest.raises(TooLarge, match="over 100,000"):
        reading(saved("a.zip", zipped({name: opening + record * 2_500_000})))


def test_an_import_holds_a_bounded_number_of_records(reading, saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORDS", 3)
    paths = [saved(f"2021-05-1{day}.md", "Swam.") for day in range(4)]

    with pytest.raises(TooLarge, match="Import them in parts"):
        reading(*paths)


def test_a_private_twin_of_a_note_is_no_mere_copy(reading, saved, zipped):
    files = {"a/2021-05-17.md": "Swam.", "b/Private/2021-05-17.md": "Swam.", "c/2021-05-17.md": "Swam."}

    read = reading(saved("a.zip", zipped(files)))

    assert [bool(draft.private) for draft in read.drafts] == [False, True]

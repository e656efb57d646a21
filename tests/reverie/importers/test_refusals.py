"""What can't be imported is refused with its cause, and a zip never reaches the disk."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.errors import InvalidInput, TooLarge
from reverie.importers.detect import Upload


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.jpg", bytes(range(256)) * 9, "not text"),
        ("a.csv", "date,amount\n2024-03-02,4\n", "Name the column"),
        ("a.json", [{"amount": 4}], "Name the column"),
        ("a.json", "[1, 2", "not JSON"),
        ("a.zip", b"PK\x03\x04 and no more", "damaged"),
        ("a.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n", "cairn brief --calendar"),
        ("a.eml", "From: a@example.org\nMessage-ID: <1@example.org>\n\nHello", "cairn brief --mail"),
        ("a.docx", b"PK\x03\x04", "Save it as"),
        ("a.html", "<!DOCTYPE html><p>Hello", "can't be imported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(reading, saved, name, content, cause):
    with pytest.raises(InvalidInput, match=f"{name}: .*{cause}"):
        reading(saved(name, content))


def test_a_missing_path_is_named(reading, tmp_path):
    with pytest.raises(InvalidInput, match=r"gone\.md: .*no such file"):
        reading(tmp_path / "gone.md")


def test_one_unreadable_file_in_a_folder_costs_no_other(reading, saved):
    saved("notes/letter.docx", b"PK")
    saved("notes/old.zip", b"PK\x03\x04")

    read = reading(saved("notes/2024-03-02.md", "Swam.").parent)

    assert (read.texts, len(read.skips)) == (["Swam."], 2)


def test_a_zip_that_unpacks_out_of_all_proportion_is_refused(reading, saved, zipped):
    with pytest.raises(TooLarge, match="unpacks to"):
        reading(saved("a.zip", zipped({"a.txt": b"a" * (40 << 20)})))


def test_photos_count_towards_no_limit(reading, saved, zipped):
    files = {"2024-03-02.md": "Swam.", "photos/a.jpeg": b"a" * (40 << 20)}

    assert reading(saved("a.zip", zipped(files))).texts == ["Swam."]


def test_zips_may_lie_three_deep(reading, saved, zipped):
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"2024-03-02.md": "Swam."})})})

    assert reading(saved("three.zip", nested)).texts == ["Swam."]
    with pytest.raises(TooLarge, match="nested"):
        reading(saved("four.zip", zipped({"c.zip": nested})))


def test_nothing_of_a_zip_is_written_anywhere(reading, saved, zipped, tmp_path):
    path = saved("a.zip", zipped({"../2024-03-02.md": "Swam.", "2024-03-03.md": "Ran."}))

    assert reading(path).texts == ["Swam.", "Ran."]
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


@settings(max_examples=200)
@given(st.data())
def test_damage_anywhere_in_a_file_is_read_around_or_refused(reading, zipped, data):
    files = {
        "a.csv": 'date,text,tags\n2024-03-02 09:30,"Swam, twice.",sea\n17/03/2024,Ran.,\n',
        "a.json": '{"entries": [{"uuid": "A", "creationDate": "2024-06-30T22:30:00Z", "text": "Hi", "tags": ["a"]}]}',
        "a.md": "---\ntags: [a]\n---\n# 2 March 2024 09:30 +01:00\n**Swam** `x`\n\n## March 17\n- [x] Ran\n",
        "a.txt": "[17/05/2024, 09:30:05] Ines: Hi\n\u200e[18/05/2024, 21:10:00] Bram: Sail \u200eimage omitted\n",
        "2024-03.txt": "2:\n  text: Swam.\n  Ideas: {Pump: null}\n17: {text: 'Ran.'}\n",
        "a.enex": "<en-export><note><created>20240302T093000Z</created><content>Swam.</content></note></en-export>",
        f"Log {'a' * 32}.csv": 'Name,Created,Tags\nSwam,"March 2, 2024 9:30 AM",sea\n',
    }
    name, whole = data.draw(st.sampled_from([*files.items(), ("a.zip", zipped(files))]))
    whole = whole if isinstance(whole, bytes) else whole.encode()
    at, length = data.draw(st.integers(0, len(whole))), data.draw(st.integers(0, 8))
    damaged = whole[:at] + data.draw(st.binary(min_size=length, max_size=length)) + whole[at + length :]

    try:
        read = reading(Upload(name, io.BytesIO(damaged)))
    except InvalidInput as error:
        assert str(error).startswith(name)
    else:
        assert all(text.strip() for text in read.texts)

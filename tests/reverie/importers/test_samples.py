"""Real exports give the counts and dates that their apps show."""

import json
import re

import pytest


@pytest.mark.parametrize(
    ("name", "entries", "skipped", "first"),
    [
        ("dayone/Dev Journal.json", 4, 1, "2024-04-17T00:00:00+01:00"),
        ("jrnl/basic_onefile.journal", 3, 0, "2020-08-29T11:11:00+00:00"),
        ("jrnl/brackets.journal", 1, 0, "2019-07-08T05:42:00+00:00"),
        ("jrnl/jsonJrnl.json", 2, 0, "2019-01-01T00:00:00+00:00"),
        ("logseq", 2, 1, "2021-02-20T00:00:00+00:00"),
        ("daylio/daylio_export_ok.csv", 12, 0, "2022-10-30T10:04:00+00:00"),
        ("daylio/sample.csv", 3, 0, "2021-09-28T22:00:00+00:00"),
        ("keep", 2, 1, "2023-07-26T11:58:12+00:00"),
        ("chatgpt/chatgpt-export.json", 5, 0, "2024-01-07T12:18:35+00:00"),
        ("chatgpt/chatgpt-tree.json", 3, 0, "2024-05-01T17:37:11+00:00"),
        ("claude/example.json", 1, 0, "2024-10-18T05:30:20+00:00"),
        ("claude/artifacts.json", 10, 0, "2024-10-17T03:37:51+00:00"),
    ],
)
def test_a_real_export_gives_its_entries(shared_data, reading, name, entries, skipped, first):
    read = reading(shared_data / "exports" / name)

    assert (len(read.found), len(read.skips), read.times[0]) == (entries, skipped, first)
    assert not re.search(r"dayone-moment|\\[.(-]|::|<br>|antArtifact|^---", "\n".join(read.texts), re.MULTILINE)


def test_all_of_them_in_one_zip_give_the_same_entries_as_in_their_folder(shared_data, reading, saved, zipped):
    folder = shared_data / "exports"
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    packed, loose = reading(saved("everything.bin", zipped(files))), reading(folder)

    assert len(loose.found) == 48
    assert [(one.draft, one.stamp) for one in packed.found] == [(one.draft, one.stamp) for one in loose.found]


def test_a_long_diary_of_the_seventeenth_century_keeps_every_character(shared_data, reading):
    path = shared_data / "pepys.jsonl"
    read = reading(path)

    assert read.texts == [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()]
    assert read.days[0] == "1660-01-01"

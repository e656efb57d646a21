"""Sources that format 1 read in another way. The stamps here are those that its importers gave to these files."""

import json
from dataclasses import dataclass

import pytest

from reverie import Draft
from reverie.importers.source import opaque
from reverie.records import Found

WHEN = "2021-05-17T09:30:00Z"
SECRET = "The safe opens with the blue key."
UUID = "f692d23c-0000-4000-8000-000000000000"
PAGE = f"Safe {'a' * 32}"
BEAR = {"net.shinyfrog.bear": {"creationDate": WHEN, "uniqueIdentifier": UUID}}
ITEM = {"content_type": "Note", "uuid": UUID, "created_at": WHEN, "content": {"title": "Safe", "text": SECRET}}


@dataclass
class Case:
    """`others` counts the entries in `files` that the one stored under `stamp` did not hold."""

    files: dict
    stamp: str
    others: int = 0


def undated(name):
    return f"notes:undated/{opaque(name)}"


def chat(opening, first="", between=""):
    lines = f"{opening.format(30)}Ines: Tea?\n{between}{first}{opening.format(31)}Bram: {SECRET}\n"
    return {"WhatsApp Chat.txt": lines}


CASES = {
    "android": Case(chat("17/05/2021, 09:{} - "), "notes:2021-05-17T09:31:00", 1),
    "evening": Case(chat("17.05.21, 9:{} abends - "), "notes:2021-05-17T09:31:00", 1),
    "period-first": Case(chat("2021/5/17 下午9:{} - "), "notes:2021-05-17T00:00:00"),
    "date-in-a-message": Case(chat("17/05/2021, 09:{} - ", between="3 June 2021\n"), "notes:2021-06-03T00:00:00"),
    "iphone-caption": Case(chat("[17/05/2021, 09:{}:00] ", first="\u200e"), "jrnl:2021-05-17T09:30:00"),
    "bear": Case({"A.textbundle/text.md": SECRET, "A.textbundle/info.json": json.dumps(BEAR)}, undated("text")),
    "textbundle": Case({"A.textbundle/text.md": SECRET, "A.textbundle/info.json": "{}"}, undated("text")),
    "rednotebook": Case({"2021-05.txt": f"17:\n  text: {SECRET}\n"}, undated("2021-05")),
    "notion": Case({f"{PAGE}.md": f"# Safe\n\nCreated: May 17, 2021\n\n{SECRET}"}, undated(PAGE)),
    "simplenote": Case(
        {"notes.json": json.dumps({"activeNotes": [{"id": "agtzaW1w", "content": SECRET, "creationDate": WHEN}]})},
        f"table:{WHEN}",
    ),
    "standard-notes": Case(
        {
            "Standard Notes Backup and Import File.txt": json.dumps({"items": [ITEM, ITEM | {"uuid": "other"}]}),
            "Items/Note/Safe-f692d23c.txt": SECRET,
        },
        undated("Safe-f692d23c"),
        1,
    ),
}


def stored_by_format_1(vault, case, **fields):
    for name, text in case.files.items():
        vault.write(name, text)
    vault.memory.import_entries([Found(Draft(f"As it was read. {SECRET}", **fields), "old", case.stamp)])
    return vault.entry("As it was read")


@pytest.mark.parametrize("name", CASES)
def test_what_format_1_forgot_stays_out_until_it_is_forced(vault, name):
    case = CASES[name]
    vault.memory.forget_entry(stored_by_format_1(vault, case).id)

    report = vault.bring_in()

    assert report.added == case.others
    assert report.skips and all("forgotten" in skip.reason for skip in report.skips)
    assert vault.bring_in(force=True).added == report.skipped
    assert vault.bring_in().skips == []


def test_a_cut_counts_too_and_a_dry_run_lifts_nothing(vault):
    stored_by_format_1(vault, CASES["bear"])
    vault.forget("blue key")

    assert vault.bring_in(force=True, dry_run=True).added == 1
    assert (vault.bring_in().skipped, "blue" in str(vault.texts)) == (1, False)


def test_what_was_private_there_is_private_here_and_the_rest_is_not(vault):
    stored_by_format_1(vault, CASES["bear"], private=True)
    vault.write("B.textbundle/text.md", "Planted the beans.")
    vault.write("B.textbundle/info.json", json.dumps(BEAR).replace(UUID, "B"))

    notes = vault.bring_in().notes

    private = {entry.text: entry.private for entry in vault.memory.entries().items}
    assert (private[SECRET], private["Planted the beans."]) == (True, False)
    assert ("made private" in notes[0], "keeps those entries" in notes[1]) == (True, True)


def test_deleting_the_old_entry_does_not_stop_the_new_one_from_following_its_note(vault):
    old = stored_by_format_1(vault, CASES["bear"])
    vault.bring_in()
    vault.memory.forget_entry(old.id)
    vault.write("A.textbundle/text.md", "The key is red now.")

    assert (vault.bring_in().updated, vault.texts) == (1, ["The key is red now."])

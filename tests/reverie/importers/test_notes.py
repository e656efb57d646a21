"""Folders of notes, and diaries kept in one long file."""

import os

import pytest

from reverie.errors import InvalidInput
from reverie.importers.markdown import plain_text


def test_a_vault_gives_each_note_under_its_own_date(reading, saved):
    saved("vault/Daily/2024-03-02.md", "---\nmood: {am: 3}\ntags: [home]\n---\n# 2024-03-02\nOk. #garden")
    saved("vault/Daily/2024/03/04.md", "Nested.")
    saved("vault/Daily/March 5th, 2024.txt", "Named.")
    saved("vault/Rome.md", "---\ncreated: 2024-03-06T09:15\nprivate: true\n---\nBooked.")
    saved("vault/Daily/2024-03-07.md", "---\ndate: <% tp.date.now() %>: x\n---\nTemplated.")
    saved("vault/Daily/2024-W11.md", "Weekly.")
    saved("vault/Release 1.2.23.md", "---\ncreated: 2024-03-08\n---\nShipped.")
    saved("vault/.obsidian/app.json", {"text": "settings"})
    saved("vault/.trash/2024-03-01.md", "Thrown away.")
    saved("vault/logseq/bak/journals/2024_03_02.md", "A backup.")
    vault = saved("vault/photo.png", b"\x89PNG").parent

    read = reading(vault)

    assert dict(zip(read.days, read.texts, strict=True)) == {
        "2024-03-02": "Ok. #garden",
        "2024-03-04": "Nested.",
        "2024-03-05": "Named.",
        "2024-03-06": "Rome\n\nBooked.",
        "2024-03-07": "Templated.",
        "2024-03-08": "Release 1.2.23\n\nShipped.",
        "2024-03-11": "Weekly.",
    }
    assert (read.drafts[0].tags, read.drafts[-1].private, read.skips) == (["home", "garden"], True, [])


def test_an_undated_note_takes_its_files_time_and_hides_its_name_from_its_id(reading, saved):
    note = saved("Biopsy.md", "Call on Friday.")
    os.utime(note, (0, 1719786600))
    copy = saved("elsewhere/Biopsy.md", "Call on Friday.")

    read = reading(note)

    assert read.days == ["2024-06-30"]
    assert "biopsy" not in read.found[0].stamp.lower()
    assert read.found[0].stamp == reading(copy).found[0].stamp


def test_one_file_name_settles_the_order_of_day_and_month_for_its_folder(reading, saved):
    folder = saved("notes/02-03-2024.md", "One.").parent
    with pytest.raises(InvalidInput, match="--date-order"):
        reading(folder)

    saved("notes/17-03-2024.md", "Two.")

    assert reading(folder).days == ["2024-03-02", "2024-03-17"]


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("Met [[Ines Roa|Ines]] at [[Café Noor]] ![[pic.png]]", "Met Ines at Café Noor"),
        ("- [x] rent\n- [ ] tax\n- LATER call\n-\n", "☑ rent\n☐ tax\n☐ call"),
        ("- Ran\n  id:: 6512\n  :LOGBOOK:\n  CLOCK: [2024]\n  :END:\n  mood:: good", "- Ran\n  mood: good"),
        ("Age `= this.age`\n```dataview\nLIST\n```\nDone", "Age\nDone"),
        ("> [!note] **Very** _good_ ==day==", "Very good day"),
        ("[site](https://example.org/a_b_c) and [note](other.md)", "site (https://example.org/a_b_c) and note"),
        ("```python\n# a *b* c\n```", "# a *b* c"),
        *[(same, same) for same in ("2 * 3 * 4 = 24", "my_file_name and <ines@example.org>", "C:\\Users, a<b, ~~no~~")],
    ],
)
def test_markup_goes_and_words_stay(markdown, words):
    assert plain_text(markdown) == words


@pytest.mark.parametrize(
    "diary",
    [
        "2024-03-02\nSwam.\n\n2024-03-17\nRan.\n",
        "# My diary\n\n## Saturday, March 2nd, 2024\n\nSwam.\n\n---\n\n## Sunday, March 17th, 2024\nRan.",
        "zaterdag 2 maart 2024\n=====\nSwam.\n\n**17. März 2024**\nRan.",
        "2/3/24: Swam.\n17/3/24: Ran.\n",
        "- 2024-03-02 Swam.\n- 2024-03-17 Ran.\n",
        "\tDate:\t2 March 2024 at 10:00:00 GMT\n\nSwam.\n\n\tDate:\t17 March 2024 at 10:00:00 GMT\n\nRan.",
        "# 2024\n\n## March 2\nSwam.\n\n## Sunday 17 March\nRan.",
        "2024年3月2日\nSwam.\n\n2024年3月17日\nRan.",
    ],
)
def test_a_diary_is_cut_at_its_dated_headings(reading, saved, diary):
    read = reading(saved("diary export 2025-01-01.txt", diary))

    assert (read.days, read.texts) == (["2024-03-02", "2024-03-17"], ["Swam.", "Ran."])


def test_a_date_inside_an_entry_starts_no_other(reading, saved):
    body = "Plans:\n- 2024-05-01\n\n4 May 2024 is the wedding."
    day = "Ahead:\n\n2024-05-01\nFlight\n\n2024-05-04\nWedding"

    assert reading(saved("diary.txt", f"2024-03-02\n{body}\n\n2024-03-17\nRan.")).texts == [body, "Ran."]
    assert reading(saved("2024-03-02.md", day)).texts == [day]
    assert reading(saved("diary.md", f"# 2024-03-02\n{day}\n# 2024-03-17\nRan.")).texts == [day, "Ran."]


def test_headings_without_a_year_run_on_into_the_next(reading, saved):
    read = reading(saved("diary.txt", "30 December 2023\nA.\n\n2 January\nB.\n\n5 August\nC."))

    assert read.days == ["2023-12-30", "2024-01-02", "2024-08-05"]


@pytest.mark.parametrize("quoted", ["date,note\n2024-01-05,rent", "[2024-01-05 10:00] server started"])
def test_a_note_that_quotes_a_table_or_a_log_stays_one_note(reading, saved, quoted):
    assert reading(saved("2024-03-02.md", f"Found this:\n{quoted}")).texts == [f"Found this:\n{quoted}"]

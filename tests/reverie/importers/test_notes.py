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
        ("- [-] ferry\n- [>] loft\nSee [](List%20a.csv) ![a](b_(1).png)now", "☒ ferry\n☐ loft\nSee now"),
        ("<b>Bold</b> &amp; \\*plain\\*<br>``a`b``", "Bold & *plain*\na`b"),
        ("2*3*4 in __init__.py, row[0](x)", "2*3*4 in __init__.py, row[0](x)"),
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


@pytest.mark.parametrize(
    "note",
    [
        *[f"---\n{line}\n---\nTea." for line in ("private:true", "private:\ttrue", "Private: Yes", '"private": on')],
        *[f"---\n{line}\n---\nTea." for line in ("tags: [home, Private]", "tags:\n  - private", "visibility: private")],
        "---\ntitle: a: [b\nprivate: true\n---\nTea.",
        "---\nprivate: true\nprivate: false\n---\nTea.",
        "---\nprivate: true\nTea.",
        "+++\nprivate = true\n+++\nTea.",
        "private:: true\n\n- Tea.",
        "- Tea.\n  private:: true",
        "Tea. [private:: true]",
        "Tea. #private",
        "%% private: true %%\nTea.",
        "private:: true\n## 2026-03-02\nTea.\n## 2026-03-03\nRain.",
    ],
)
def test_any_ordinary_marking_makes_a_note_private(reading, saved, note):
    assert {draft.private for draft in reading(saved("Note.md", note)).drafts} == {True}


def test_a_private_folder_counts_and_the_mere_word_does_not(reading, saved):
    saved("vault/Private/a.md", "Tea.")
    saved("vault/b.md", "---\nprivate: false\ntags: [private-equity]\n---\nTea.")
    vault = saved("vault/c.md", "We had a private room.").parent

    assert [draft.private for draft in reading(vault).drafts] == [True, None, None]


def test_an_exported_private_entry_with_the_longest_tags_is_private(reading, saved):
    tags = "".join(f"- '{number:0>256}'\n" for number in range(100))

    [draft] = reading(saved("2026-03-02.md", f"---\ntags:\n{tags}private: true\ncairn_id: a\n---\n\nTea.\n")).drafts

    assert (draft.text, draft.private, len(draft.tags)) == ("Tea.", True, 100)


@pytest.mark.parametrize("note", ["---\ntitle: a: [b\n---\nTea.", "---\ntitle: a\nTea."])
def test_unreadable_front_matter_is_reported(reading, saved, note):
    assert "front matter could not be read" in reading(saved("2026-03-02.md", note)).notes[0]


def test_comments_and_templates_are_left_out(reading, saved):
    saved("vault/2026-03-02.md", "Tea. %%#aside%%Rain.\n%%\n## 2026-01-01\n```\n## 2026-01-02\n%%\n`%%` is 100%% code.")
    saved("vault/.obsidian/templates.json", {"folder": "Meta/Forms"})
    saved("vault/Meta/Forms/Meeting.md", "Attendees:")
    saved("vault/99 Templates/Daily.md", "Grateful for:")
    vault = saved("vault/Weekly.md", "# {{title}}\nGoals:").parent

    read = reading(vault)

    assert (read.texts, read.drafts[0].tags) == (["Tea. Rain.\n\n%% is 100%% code."], None)
    assert [skip.reason for skip in read.skips] == ["It is a template."] * 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("2026-12-11 Call with Globex.md", "Call with Globex\n\nWent well."),
        ("Call with Globex - 2026-12-11.md", "Call with Globex\n\nWent well."),
        ("2026-12-11 Friday.md", "Went well."),
    ],
)
def test_a_title_beside_the_date_in_a_name_is_kept(reading, saved, name, text):
    read = reading(saved(name, "Went well."))

    assert (read.days, read.texts, read.notes) == (["2026-12-11"], [text], [])


def test_properties_become_lines_and_what_is_dropped_or_assumed_is_said(reading, saved):
    fields = "birthday: 1990-05-04\nsisters: [[Ines]]\ncssclass: wide\nsizes: {shoe: 39}\nphone:"

    read = reading(saved("Maud Verhey.md", f"---\n{fields}\n---\n# Maud Verhey"))

    assert read.texts == ["Maud Verhey\n\nMaud Verhey, birthday: 1990-05-04\nMaud Verhey, sisters: Ines"]
    assert [any(word in note for note in read.notes) for word in ("cssclass", "sizes", "file's time")] == [True] * 3


@pytest.mark.parametrize("name", ["Created", "Date"])
def test_a_notion_page_keeps_its_title_and_is_dated_by_its_properties(reading, saved, name):
    page = f"# Boat day\n\n{name}: March 14, 2023 8:05 PM\nTags: Home, Sea\nCrew: Ines\n\nThe mast held."

    read = reading(saved(f"Boat day {'0a' * 16}.md", page))

    assert read.texts == ["Boat day\n\nThe mast held.\n\nBoat day, crew: Ines"]
    assert (read.times, read.drafts[0].tags) == (["2023-03-14T20:05:00+00:00"], ["Home", "Sea"])


def test_a_title_above_a_lone_date_is_kept(reading, saved):
    assert reading(saved("Boat.md", "# Boat day\n\nDate: 2023-03-14\n\nIt held.")).texts == ["Boat day\n\nIt held."]


@pytest.mark.parametrize(
    ("note", "words"),
    [
        ("<a " + "x=1&" * 25_000,) * 2,
        ("Tea.\n" + "~" * 40_000 + "`", "Tea."),
        ("a::" + " " * 40_000 + "b", "a:" + " " * 40_000 + "b"),
    ],
    ids=["tag", "fence", "property"],
)
def test_long_markup_that_is_never_closed_is_read(note, words):
    assert plain_text(note) == words

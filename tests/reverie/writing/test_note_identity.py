"""A note stays the same entry through edits, new names and new dates, and two notes are never taken for one."""

from dataclasses import replace

import pytest

from reverie.importers.detect import read
from reverie.importers.source import Options
from reverie.records import Change, Found
from tests.reverie.writing.conftest import Vault

SWIM = "Swam at dawn in the old harbour. Dr Okoro rang about the biopsy. Bought bread on the way home."
CUT_SWIM = "Swam at dawn in the old harbour. […] Bought bread on the way home."
BUDGET = "Went through the budget for April. We owe Zelimir nine hundred. The car must wait."


def counts(report):
    return report.added, report.updated, report.unchanged, report.skipped


def test_an_edited_note_updates_its_entry_and_keeps_its_cut_on_either_store(memory, tmp_path):
    vault = Vault(tmp_path / "vault", memory)
    vault.write("2026-03-02.md", SWIM)
    vault.bring_in()
    vault.forget("Okoro")
    before = vault.entry("Swam")
    vault.write("2026-03-02.md", f"Slept well. {SWIM} Tea.")

    assert counts(vault.bring_in()) == (0, 1, 0, 0)
    assert (vault.texts, vault.entry("Swam").id) == ([f"Slept well. {CUT_SWIM} Tea."], before.id)

    vault.rename("2026-03-02.md", "old/2026-03-02.md")
    assert counts(vault.bring_in()) == (0, 0, 0, 1)


def test_forcing_one_note_of_a_day_leaves_the_other_alone(vault):
    vault.write("2026-03-02.md", SWIM)
    vault.write("2026-03-02 Budget.md", BUDGET)
    vault.bring_in()
    vault.forget("Okoro")
    vault.forget("Zelimir")
    first = vault.entry("Swam")

    vault.bring_in("2026-03-02 Budget.md", force=True)
    vault.bring_in()

    assert (vault.entry("Swam"), vault.texts) == (first, [f"Budget\n\n{BUDGET}", CUT_SWIM])


@pytest.mark.parametrize("names", [("work/index.md", "home/index.md"), ("2026-03-02.md", "2026-03-02 Budget.md")])
def test_update_overwrites_no_unrelated_note(vault, names):
    for name, text in zip(names, (SWIM, BUDGET), strict=True):
        vault.write(name, text)
        assert counts(vault.bring_in(name, update=True)) == (1, 0, 0, 0)


@pytest.mark.parametrize("names", [("work/index.md", "home/index.md"), ("2026-03-02.md", "2026-03-02 Budget.md")])
def test_an_erased_note_keeps_only_itself_out(vault, names):
    vault.write(names[0], SWIM)
    vault.bring_in()
    vault.memory.forget_entry(vault.entry("Swam").id)
    vault.write(names[0], "Written anew.")
    vault.write(names[1], BUDGET)

    assert counts(vault.bring_in()) == (1, 0, 0, 1)
    assert vault.entry("budget")


@pytest.mark.parametrize(
    ("name", "front_matter"),
    [
        ("Harbour log.md", ""),
        ("Archive/Harbour.md", ""),
        ("Harbour.md", "---\ncreated: 2026-03-02\n---\n"),
        ("2026/2026-03-02 0930.md", ""),
    ],
)
@pytest.mark.parametrize("text", [SWIM, "Dr Okoro rang about the biopsy.", "Okoro rang."])
def test_a_forgotten_sentence_stays_out_of_a_note_with_a_new_name_or_date(vault, name, front_matter, text):
    vault.write("Harbour.md", text)
    vault.bring_in()
    vault.forget("Okoro")
    vault.rename("Harbour.md", name)
    vault.write(name, front_matter + text)

    vault.bring_in()

    assert len(vault.texts) == 1 and "Okoro" not in vault.texts[0]


def test_an_erased_note_stays_out_when_it_is_renamed_and_then_rewritten(vault):
    vault.write("Harbour.md", SWIM)
    vault.bring_in()
    vault.memory.forget_entry(vault.entry("Swam").id)
    vault.rename("Harbour.md", "Log.md")

    for text in (f"{SWIM} Tea.", "Okoro again."):
        vault.write("Log.md", text)
        assert counts(vault.bring_in()) == (0, 0, 0, 1)
    assert counts(vault.bring_in(force=True)) == (1, 0, 0, 0)


def test_a_new_date_moves_the_entry_and_a_new_file_time_does_not(vault):
    vault.write("2026-03-02.md", SWIM)
    vault.write("Budget.md", BUDGET)
    vault.bring_in()
    vault.memory.edit(vault.entry("budget").id, occurred_at="2020-01-01")
    vault.rename("2026-03-02.md", "2026-03-03.md")
    vault.write("Budget.md", f"{BUDGET} Tea.")

    assert counts(vault.bring_in()) == (0, 2, 0, 0)
    assert (vault.entry("Swam").occurred_at.day, vault.entry("budget").occurred_at.year) == (3, 2020)


def test_the_same_words_on_another_day_are_another_note(vault):
    for day in range(1, 7):
        vault.write(f"2026-03-0{day}.md", "What am I grateful for today? Took my pills and walked the dog.")
        assert counts(vault.bring_in(f"2026-03-0{day}.md", update=True)) == (1, 0, 0, 0)
    vault.memory.forget_entry(vault.memory.entries().items[0].id)
    vault.write("2026-03-07.md", "What am I grateful for today? Took my pills and walked the dog.")

    assert counts(vault.bring_in()) == (1, 0, 5, 1)


def test_notes_that_swap_names_keep_their_entries(vault):
    vault.write("a.txt", SWIM)
    vault.write("b.txt", BUDGET)
    vault.bring_in()
    vault.forget("Okoro")
    before = vault.memory.entries().items
    vault.write("a.txt", BUDGET)
    vault.write("b.txt", SWIM)

    vault.bring_in()

    assert vault.memory.entries().items == before


def test_a_doubtful_match_is_reported_and_overwrites_nothing_without_update(vault):
    vault.write("before/Van.md", "The van is parked behind the bakery.")
    vault.write("after/Van.md", "The van is parked at Ruud's farm now.")
    vault.bring_in("before")
    entry = vault.entry("bakery")

    report = vault.bring_in("after")

    assert (counts(report), entry.id in report.skips[0].reason) == ((0, 0, 0, 1), True)
    assert counts(vault.bring_in("after", update=True)) == (0, 1, 0, 0)
    assert (len(vault.texts), vault.entry("farm").id) == (1, entry.id)


def test_an_upload_is_known_by_its_name_only_with_some_of_its_text(vault):
    vault.upload("index.md", SWIM)

    assert counts(vault.upload("index.md", f"{SWIM} Tea.")) == (0, 1, 0, 0)
    assert counts(vault.upload("index.md", BUDGET)) == (0, 0, 0, 1)
    assert counts(vault.upload("Renamed.md", f"{SWIM} Tea.")) == (0, 1, 0, 0)


def test_a_copy_of_a_note_is_cut_like_it_also_under_another_source_name(vault):
    vault.write("Harbour.md", SWIM)
    vault.bring_in()
    vault.forget("Okoro")
    vault.write("Harbour 1.md", SWIM)

    assert "cut as that was" in str(vault.bring_in().notes)
    vault.bring_in("Harbour.md", source="other")

    assert len(vault.texts) == 3 and "Okoro" not in str(vault.texts)


def test_a_note_that_is_merged_into_another_takes_its_cut_along(vault):
    vault.write("a.txt", SWIM)
    vault.write("b.txt", BUDGET)
    vault.bring_in()
    vault.forget("Okoro")
    (vault.root / "a.txt").unlink()
    vault.write("b.txt", f"{BUDGET} {SWIM}")

    for _ in range(2):
        vault.bring_in()
        assert vault.texts == [CUT_SWIM, f"{BUDGET} {CUT_SWIM}"]


def test_what_was_edited_or_untagged_here_stays_so(vault):
    vault.write("a.txt", SWIM)
    vault.write("b.txt", f"---\ntags: [debts, home]\n---\n{BUDGET}")
    vault.bring_in()
    vault.memory.edit(vault.entry("Swam").id, text=SWIM.replace("Dr Okoro", "Someone"))
    vault.memory.edit(vault.entry("budget").id, tags=["home"])
    vault.rename("a.txt", "c.txt")
    vault.write("b.txt", f"---\ntags: [debts, home]\n---\n{BUDGET} Tea.")

    assert counts(vault.bring_in(update=True)) == (0, 1, 0, 1)
    assert "Okoro" not in str(vault.texts) and vault.entry("Tea").tags == ("home",)


def test_a_correction_outlasts_an_edit_of_its_note(vault):
    vault.write("2026-03-02.md", "I promised to lend Ines the ladder.")
    vault.bring_in()
    lines = list(vault.memory.export())
    lines[2]["corrections"] = [{"start": 0, "end": 35, "kind": "done", "value": ""}]
    vault.memory.erase()
    vault.memory.restore(lines)
    vault.write("2026-03-02.md", "Rain. I promised to lend Ines the ladder.")

    vault.bring_in()

    assert list(vault.memory.export())[2]["corrections"] == [{"start": 6, "end": 41, "kind": "done", "value": ""}]


def test_a_section_of_a_diary_is_a_note_too(vault):
    vault.write("diary.md", f"## 2026-03-02\n{SWIM}\n\n## 2026-03-02\n{BUDGET}")
    vault.bring_in()
    vault.forget("Okoro")
    vault.write("diary.md", f"## 2026-03-02\nUp early.\n\n## 2026-03-02\n{SWIM} Tea.\n\n## 2026-03-03\n{BUDGET}")

    assert counts(vault.bring_in()) == (1, 2, 0, 0)
    assert vault.texts == [f"{CUT_SWIM} Tea.", "Up early.", BUDGET]


def test_a_dry_run_lists_what_would_be_added_changed_and_made_private(vault):
    vault.write("a.md", SWIM)
    vault.write("b.md", BUDGET)
    vault.bring_in()
    before = list(vault.memory.export())[1:]
    vault.write("a.md", f"{SWIM} Tea.")
    vault.write("b.md", f"---\nprivate: true\n---\n{BUDGET}")
    vault.write("c.md", "New.")

    assert vault.bring_in(dry_run=True).changes == [
        Change(str(vault.root / "a.md"), "update", vault.entry("Swam").id),
        Change(str(vault.root / "b.md"), "make private", vault.entry("budget").id),
        Change(str(vault.root / "c.md"), "add"),
    ]
    assert list(vault.memory.export())[1:] == before


def test_a_forget_during_an_import_is_not_undone_by_it(vault):
    vault.write("a.txt", SWIM)
    vault.bring_in()
    vault.write("a.txt", f"{SWIM} Tea.")

    report = vault.bring_in(progress=lambda done, _: done or vault.forget("Okoro"))

    assert (counts(report), vault.texts) == ((0, 0, 0, 1), [CUT_SWIM])


@pytest.mark.parametrize("name", ["a.txt", "b.txt"])
@pytest.mark.parametrize("cut", [False, True])
def test_a_note_that_becomes_private_leaves_no_public_copy(vault, name, cut):
    vault.write("a.txt", SWIM)
    vault.bring_in()
    if cut:
        vault.memory.edit(vault.entry("Swam").id, text=CUT_SWIM)
    vault.rename("a.txt", name)
    vault.write(name, f"---\nprivate: true\n---\n{SWIM} Tea.")

    vault.bring_in()

    assert vault.entry("Swam").private
    assert not vault.memory.recall("harbour", include_private=False)


def test_private_words_stay_private_wherever_they_go_until_the_owner_says_otherwise(vault):
    vault.write("a.txt", f"---\nprivate: true\n---\n{SWIM}")
    vault.bring_in()
    vault.rename("a.txt", "b.txt")
    vault.write("b.txt", SWIM)
    vault.write("c.txt", f"{BUDGET} Dr Okoro rang about the biopsy.")

    assert "c.txt was made private" in str(vault.bring_in().notes)
    assert [entry.private for entry in vault.memory.entries().items] == [True, True]

    vault.memory.edit(vault.entry("budget").id, private=False)
    vault.write("c.txt", f"{BUDGET} Dr Okoro rang about the biopsy. Tea.")
    vault.bring_in()

    assert not vault.entry("Tea").private


def test_an_erased_private_note_that_is_forced_back_is_private(vault):
    vault.write("a.txt", SWIM)
    vault.bring_in()
    vault.memory.edit(vault.entry("Swam").id, private=True)
    vault.memory.forget_entry(vault.entry("Swam").id)

    vault.bring_in(force=True)

    assert vault.entry("Swam").private


def as_in_format_1(vault):
    """That format knew a note by its stamp alone."""
    items = read([vault.root], Options())
    vault.memory.import_entries(replace(item, note=None) for item in items if isinstance(item, Found))


def test_entries_of_format_1_are_recognised_and_then_followed(vault):
    vault.write("2026-03-02.md", SWIM)
    vault.write("Budget.md", BUDGET)
    as_in_format_1(vault)
    ids = {entry.id for entry in vault.memory.entries().items}
    vault.write("Budget.md", f"{BUDGET} Tea.")

    assert counts(vault.bring_in()) == (0, 1, 1, 0)
    vault.write("2026-03-02.md", "All new.")
    assert counts(vault.bring_in()) == (0, 1, 1, 0)
    assert {entry.id for entry in vault.memory.entries().items} == ids


@pytest.mark.parametrize("name", ["2026-03-02.md", "Harbour.md"])
def test_tombstones_of_format_1_still_hold(vault, name):
    vault.write(name, SWIM)
    vault.write("2026-03-09.md", BUDGET)
    as_in_format_1(vault)
    vault.forget("Okoro")
    vault.memory.forget_entry(vault.entry("budget").id)

    assert counts(vault.bring_in(update=True)) == (0, 0, 0, 2)
    vault.rename(name, "Renamed.md")
    assert counts(vault.bring_in(update=True)) == (0, 0, 0, 2)
    assert counts(vault.bring_in("Renamed.md", force=True)) == (0, 1, 0, 0)
    assert counts(vault.bring_in()) == (0, 0, 1, 1)


def test_an_interrupted_restore_already_keeps_forgotten_notes_out_and_can_be_finished(vault):
    for name, text in {"a.txt": "Planted beans.", "b.txt": SWIM, "c.txt": BUDGET}.items():
        vault.write(name, text)
    vault.bring_in()
    vault.forget("Okoro")
    vault.memory.forget_entry(vault.entry("budget").id)
    lines, texts = list(vault.memory.export()), vault.texts
    vault.memory.erase()

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        vault.memory.restore(lines, progress=interrupt)
    assert (counts(vault.bring_in()), vault.texts) == ((1, 0, 0, 2), texts)

    vault.memory.restore(lines)
    assert vault.texts == texts


def test_a_cut_leaves_no_hash_of_its_words_where_enough_of_the_note_survives(vault):
    vault.write("a.txt", SWIM)
    vault.bring_in()

    vault.forget("Okoro")

    lines = list(vault.memory.export())
    assert [line["type"] for line in lines].count("tombstone") == 1  # that of its source id
    assert lines[2]["note"]["cuts"] == [[7, 26]]


def test_a_forgotten_title_is_in_no_byte_and_stays_out(vault, bytes_on_disk):
    vault.write("Odile.md", "The gutter leaks.")
    vault.bring_in()

    vault.forget("Odile")

    assert vault.bring_in().skipped == 1
    assert b"odile" not in bytes_on_disk()

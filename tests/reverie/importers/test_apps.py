"""Exports in the shapes that the apps write, beyond the public samples."""

import json
from zoneinfo import ZoneInfo

AUCKLAND = ZoneInfo("Pacific/Auckland")


def day_one(uuid, text, **fields):
    return {"uuid": uuid, "creationDate": "2024-06-30T22:30:00Z", "timeZone": "Asia/Tokyo", "text": text} | fields


def test_a_day_one_zip_gives_each_entry_its_own_local_day_and_no_markup(reading, saved, zipped):
    entries = [
        day_one("A", "# Ferry\n\nWe left at 7\\.30 \\(late\\)\\.![](dayone-moment://AB12)\n`a\\.b`", tags=["trip"]),
        day_one("B", None, timeZone="GMT-0500", richText=json.dumps({"contents": [{"text": "Only rich."}, {}]})),
        day_one("C", "![](dayone-moment:/pdfAttachment/AB13)"),
        day_one("D", "Where?", timeZone="Nowhere/Land"),
    ]
    files = {"Dagboek ü.json": {"metadata": {}, "entries": entries}, "photos/a.jpeg": b"\xff\xd8", "pdfs/a.pdf": b"%"}

    read = reading(saved("export.zip", zipped(files)), zone=AUCKLAND)

    assert read.texts == ["Ferry\n\nWe left at 7.30 (late).\na.b", "Only rich.", "Where?"]
    assert read.times == ["2024-07-01T07:30:00+09:00", "2024-06-30T17:30:00-05:00", "2024-07-01T10:30:00+12:00"]
    assert (read.drafts[0].source_id, read.drafts[0].tags) == ("dayone:A", ["trip"])
    assert [(skip.place[-8:], skip.reason) for skip in read.skips] == [("record 3", "It has no text.")]


def test_a_bad_record_is_reported_without_its_words_and_costs_no_other(reading, saved):
    entries = [day_one("A", "One."), day_one("B", "secret", creationDate="secret"), day_one("C", ["secret"]), 7]

    read = reading(saved("j.json", {"entries": [*entries, day_one("D", "Two.")]}))

    assert (read.texts, len(read.skips)) == (["One.", "Two."], 3)
    assert "secret" not in str(read.skips)


def test_an_export_that_is_cut_short_gives_the_entries_before_the_cut(reading, saved):
    for indent in (None, 2):
        whole = json.dumps({"metadata": {}, "entries": [day_one(id, f"Day {id}.") for id in "ABC"]}, indent=indent)

        read = reading(saved("j.json", whole[:-30]))

        assert (read.texts, len(read.skips)) == (["Day A.", "Day B."], 1)


def test_journey_entries_in_html_and_in_markdown(reading, saved, zipped):
    new = {"id": "1-a", "date_journal": 1719786600000, "timezone": "Asia/Tokyo", "type": "html", "tags": ["sea"]}
    files = {
        "1-a.json": new | {"text": "<p>Fish &amp; chips</p><ul><li><p>cod</p></li></ul>", "preview_text": "Fish &"},
        "2-b.json": {"id": "2-b", "date_journal": 1419786600000, "text": "**Snow** all day", "lat": 1.797e308},
        "2-b-photo.jpg": b"\xff\xd8",
    }

    read = reading(saved("journey.zip", zipped(files)))

    assert read.texts == ["Fish & chips\n\n- cod", "Snow all day"]
    assert (read.days, read.skips) == (["2024-07-01", "2014-12-28"], [])


def test_a_takeout_gives_each_note_once_and_none_from_the_trash(reading, saved, zipped):
    note = {"title": "Bike", "textContent": "Lock 4411", "userEditedTimestampUsec": 1719786600000000}
    ticked = {"listContent": [{"text": "milk", "isChecked": True}], "createdTimestampUsec": 1619786600000000}
    files = {
        "Takeout/archive_browser.html": "<html>",
        "Takeout/Google Notizen/Bike.json": note,
        "Takeout/Google Notizen/Bike.html": "<html>Lock 4411",
        "Takeout/Google Notizen/Labels.txt": "cycling",
        "Takeout/Google Notizen/List.json": ticked,
        "Takeout/Google Notizen/Old.json": note | {"isTrashed": True},
    }

    read = reading(saved("takeout.zip", zipped(files)), zone=AUCKLAND)

    assert read.texts == ["Bike\n\nLock 4411", "☑ milk"]
    assert (read.days[0], len(read.skips)) == ("2024-07-01", 1)


def test_a_chatgpt_zip_gives_only_what_the_person_said_on_the_live_branch(reading, saved, zipped):
    def node(parent, role, *parts, **fields):
        return {"parent": parent, "message": {"author": {"role": role}, "content": {"parts": parts}} | fields}

    mapping = {
        "root": {"parent": None, "message": None},
        "0": node("root", "user", "About me", metadata={"is_visually_hidden_from_conversation": True}),
        "1": node("0", "user", {"content_type": "image_asset_pointer"}, "Which bird is this?"),
        "2": node("1", "assistant", "A wren."),
        "3": node("2", "user", "Edited away"),
        "4": node("2", "user", {"content_type": "audio_transcription", "text": "It nests in my shed."}),
    }
    chat = {"id": "c", "create_time": 1719786600.5, "mapping": mapping, "current_node": "4"}
    files = {
        "conversations-000.json": [chat],
        "conversations-001.json": [chat | {"id": "d", "current_node": "2"}],
        "user.json": {"email": "a@example.org"},
        "message_feedback.json": [{"content": "{}", "create_time": "2024-06-30T22:30:00Z"}],
        "file-1-contract.txt": "Somebody else's words.",
    }

    read = reading(saved("chatgpt.zip", zipped(files)))

    assert read.texts == ["Which bird is this?", "It nests in my shed.", "Which bird is this?"]
    assert (len({draft.source_id for draft in read.drafts}), read.skips) == (3, [])


def test_a_newer_claude_export_has_content_blocks_and_branches(reading, saved):
    def message(number, parent, sender, text):
        times = {"created_at": f"2026-03-12T01:0{number}:00Z", "text": ""}
        content = [{"type": "flag"}, {"type": "text", "text": text}]
        return {"uuid": f"m{number}", "parent_message_uuid": parent, "sender": sender, "content": content} | times

    turns = [("root", "human", "Hi"), ("m0", "assistant", "Hello"), ("m1", "human", "Tpyo"), ("m1", "human", "Typo")]
    chat = {"chat_messages": [message(number, *turn) for number, turn in enumerate(turns)]}

    assert reading(saved("conversations.json", [chat])).texts == ["Hi", "Typo"]


def test_jrnl_gives_the_same_entries_in_each_of_its_forms(reading, saved):
    text = "[2024-03-02 21:05] Swam with @ines. *\n[1] cold\n2024-01-01 was colder\n\n[2024-03-02 21:05] Slept.\n"
    entries = [
        {"title": "Swam with @ines.", "body": "[1] cold\n2024-01-01 was colder", "starred": True},
        {"title": "Slept.", "body": "", "starred": False},
    ]
    forms = [
        text,
        text.replace("21:05", "09:05:00 PM"),
        text.replace("[2024", "2024").replace("05]", "05"),
        {"tags": {}, "entries": [entry | {"date": "2024-03-02", "time": "21:05"} for entry in entries]},
    ]

    for form in forms:
        read = reading(saved("journal.txt", form))

        assert read.texts == ["Swam with @ines.\n[1] cold\n2024-01-01 was colder", "Slept."]
        assert ({one.stamp for one in read.found}, read.drafts[0].tags) == ({"jrnl:2024-03-02T21:05:00"}, ["ines"])


def test_daylio_in_its_oldest_and_newest_layouts(reading, saved):
    old = 'year,date,weekday,time,mood,activities,note\n2018,23-Jan,Tuesday,9:26 pm,meh ,"work | gym",Long<br>day\n'
    new = "full_date,date,weekday,time,mood,activities,scales,note_title,note\n"
    new += "2026-09-22,22 settembre,martedì,12:05\u202fa.m.,rad,,Stress: 3/5,Title,<b>Fine</b> if x < 3\n"

    read = reading(saved("old.csv", old), saved("new.csv", new))

    assert read.times == ["2018-01-23T21:26:00+00:00", "2026-09-22T00:05:00+00:00"]
    assert read.texts == [
        "Long\nday\n\nMood: meh. Activities: work, gym.",
        "Title\n\nFine if x < 3\n\nMood: rad. Scales: Stress: 3/5.",
    ]

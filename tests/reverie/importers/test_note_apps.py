"""The exports of note apps: each note once, at its own time, and nothing from the trash."""

import json

import pytest

from reverie.errors import InvalidInput, TooLarge

WHEN = "2021-05-17T09:30:00Z"
TIME = "2021-05-17T09:30:00+00:00"
TRASH = "It is in the trash."
ID = "0123456789abcdef0123456789abcdef"


def reasons(read):
    return [skip.reason for skip in read.skips]


def test_the_tag_private_makes_any_apps_note_private(reading, saved):
    notes = [{"id": tag, "content": "Tea.", "creationDate": WHEN, "tags": [tag]} for tag in ("Private", "privateer")]

    read = reading(saved("notes.json", {"activeNotes": notes}))

    assert [draft.private for draft in read.drafts] == [True, None]


def test_simplenote(reading, saved, zipped):
    note = {"id": ID, "content": "Boiler\r\n\r\nServiced.", "creationDate": WHEN, "tags": ["house"]}
    files = {
        "source/notes.json": {"activeNotes": [note], "trashedNotes": [note | {"content": "Rant"}]},
        "Boiler.txt": "Boiler\n\nServiced.\n\nTags:\n  house",
        "trash/Rant.txt": "Rant",
    }

    read = reading(saved("notes.zip", zipped(files)))

    assert (read.texts, read.times, reasons(read)) == (["Boiler\n\nServiced."], [TIME], [TRASH])
    assert (read.drafts[0].source_id, read.drafts[0].tags) == (f"table:{ID}", ["house"])
    assert read.notes[0].endswith("left out 2 files with copies of the export's own records.")


def test_standard_notes(reading, saved, zipped):
    def note(uuid, text, **content):
        return {"content_type": "Note", "uuid": uuid, "created_at": WHEN, "content": {"text": text} | content}

    words = [{"type": "text", "text": "Oil "}, {"type": "link", "children": [{"type": "text", "text": "the hinge"}]}]
    tree = [{"type": "paragraph", "children": words}, {"type": "listitem", "checked": True, "children": words[:1]}]
    items = [
        {"content_type": "SN|UserPreferences", "content": {}},
        note("a", "Serviced.", title="Boiler", protected=True),
        note("b", json.dumps({"root": {"children": tree}}), noteType="super"),
        note("c", "Rant", trashed=True),
        note("d", '[{"service": "bank", "secret": "ABC"}]'),
        note("e", "") | {"content": "004:ab:cd"},
        {"content_type": "Tag", "content": {"title": "house", "references": [{"uuid": "a"}]}},
    ]
    files = {"Standard Notes Backup and Import File.txt": {"items": items}, "Items/Note/Rant-c.txt": "Rant"}

    read = reading(saved("backup.zip", zipped(files)))

    assert (read.texts, read.times) == (["Boiler\n\nServiced.", "Oil the hinge\n☑ Oil"], [TIME] * 2)
    assert (read.drafts[0].tags, read.drafts[0].private) == (["house"], True)
    assert [reason[:15] for reason in reasons(read)] == ["It is in the tr", "It holds a spre", "It is encrypted"]


def test_bear(reading, saved, zipped):
    def bundle(name, text, **fields):
        info = {"net.shinyfrog.bear": {"creationDate": WHEN, "uniqueIdentifier": name, "trashed": 0} | fields}
        return {f"{name}.textbundle/text.md": text, f"{name}.textbundle/info.json": info}

    files = (
        bundle("A", "# Boiler\n**Serviced.** #house", locked=1, trashedDate=WHEN)
        | bundle("B", "Rant", trashed=1)
        | bundle("C", "", encrypted=1)
    )
    files |= bundle("D", "Rant") | {"D.textbundle/info.json": '{"net.', "A.textbundle/assets/manual.txt": "Warning"}

    read = reading(saved("backup.bear2bk", zipped(files)))

    assert (read.texts, read.times, read.drafts[0].tags) == (["Boiler\nServiced. #house"], [TIME], ["house"])
    assert [reason[:15] for reason in reasons(read)] == ["It is in the tr", "It is encrypted", "Its info.json i"]
    assert read.drafts[0].private


def test_diarium(reading, saved):
    entry = {"date": "2021-05-17T09:30:00.1234567", "heading": "Boiler", "html": "<p>Hot &amp; cold</p><p>Fixed</p>"}

    read = reading(saved("a.json", [entry | {"tags": ["house"], "people": ["Ines"], "rating": 3}]))

    assert (read.texts, read.times) == (["Boiler\n\nHot & cold\n\nFixed"], [TIME])
    assert (read.drafts[0].tags, "ratings" in read.notes[0]) == (["house", "Ines"], True)


def test_rednotebook(reading, saved):
    month = '3: {text: \'Saw //the// [plumber ""https://example.org""] #house\'}\n'
    month += (
        "17:\n  Ideas: {Buy a pump: null}\n  text: !!python/unicode '=== Boiler ===\n\n    Fixed.'\n32: {text: x}\n"
    )
    saved("data/2021-05.CONFLICT_BACKUP1.txt", month)

    read = reading(saved("data/2021-05.txt", month).parent)

    assert read.texts == ["Saw the plumber (https://example.org) #house", "Boiler\nFixed.\n\nIdeas: Buy a pump"]
    assert (read.days, [draft.tags for draft in read.drafts]) == (["2021-05-03", "2021-05-17"], [["house"], ["Ideas"]])
    assert len(read.skips) == 2


def test_a_damaged_month_of_rednotebook_is_no_note(reading, saved):
    with pytest.raises(InvalidInput, match="YAML is damaged"):
        reading(saved("2021-05.txt", "```\n3:\n  text: Swam.\n```"))


def test_roam(reading, saved):
    blocks = [{"string": "Met ((aB3-E6gH9)) [[Ines]]", "children": [{"string": "{{[[TODO]]}} ring her"}]}]
    pages = [
        {"title": "May 3rd, 2021", "uid": "05-03-2021", "create-time": 1600000000000, "children": blocks},
        {"title": "Boiler", "children": [{"string": "Fixed.", "edit-time": 1621243800000}]},
        {"title": "Ines", "edit-time": 1621243800000},
    ]

    read = reading(saved("graph.json", pages))

    assert (read.texts, read.days) == (["Met Ines\n- ☐ ring her", "Boiler\n\nFixed."], ["2021-05-03", "2021-05-17"])
    assert (reasons(read), "references" in read.notes[0]) == (["It has no text."], True)


def enex(*notes, doctype='<!DOCTYPE en-export SYSTEM "evernote-export3.dtd">'):
    inner = "".join(f"<note><created>20210517T093000Z</created>{note}</note>\n" for note in notes)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}\n<en-export>\n{inner}</en-export>'


def content(html):
    return f'<content><![CDATA[<?xml version="1.0"?><!DOCTYPE en-note><en-note>{html}</en-note>]]></content>'


def test_evernote(reading, saved):
    html = '<div>Zoë\x0b&nbsp;came</div><div><en-todo checked="true"/>pay</div><en-crypt hint="x">QUJD</en-crypt>'
    html += '<ul><li style="--en-checked:false;"><div>file it</div></li></ul>'
    photo = f"<resource><data>{'QUJD' * 3_000_000}</data></resource><task><title>Other</title></task>"
    notes = [
        f"<title>Boiler</title>{content(html)}<tag>house</tag>{photo}",
        f"{content('Rant')}<deleted>2021</deleted>",
    ]

    read = reading(saved("a.enex", enex(*notes, f"<title>Untitled Note</title>{content('Short')}")))

    assert (read.texts, read.times) == (["Boiler\n\nZoë came\n☑ pay\n\n☐ file it", "Short"], [TIME] * 2)
    assert (read.drafts[0].tags, reasons(read), "attachments" in read.notes[0]) == (["house"], [TRASH], True)


def test_an_enex_that_is_cut_short_gives_the_notes_before_the_cut(reading, saved):
    read = reading(saved("a.enex", enex(content("One"), content("Two"))[:-40]))

    assert (read.texts, reasons(read)) == (["One"], ["From here on it is damaged or cut short."])


def test_xml_that_would_grow_without_bound_is_refused(reading, saved):
    with pytest.raises(InvalidInput, match="entities"):
        reading(saved("a.enex", enex("<title>&a;</title>", doctype='<!DOCTYPE en-export [<!ENTITY a "aa">]>')))
    with pytest.raises(TooLarge, match="tag or a comment"):
        reading(saved("a.enex", enex(f"<!--{'a' * (10 << 20)}")))


def test_a_notion_table_gives_only_the_rows_that_have_no_page(reading, saved, zipped):
    table = '\ufeffName,Edited,Created,Tags,With\nBoiler: fixed,,"May 3, 2021 8:05 PM",,\n'
    table += f'Roof,"June 1, 2021","May 17, 2021 11:30 AM (GMT+2)","house, money",Ines (People/Ines%20{ID}.md)\n'
    page = "# Boiler: fixed\n\nCreated: May 3, 2021 8:05 PM\n\nIt hums."
    inner = {f"Log {ID}.csv": table, f"Log {ID}_all.csv": table, f"Log/Boiler fixed {ID}.md": page}

    read = reading(saved("export.zip", zipped({"Export-1-Part-1.zip": zipped(inner)})))

    assert (read.texts[0], read.times[0]) == ("Roof\n\nEdited: June 1, 2021\nWith: Ines", "2021-05-17T11:30:00+02:00")
    assert (read.drafts[0].tags, len(read.texts), read.skips) == (["house", "money"], 2, [])
    assert (read.texts[1], read.times[1]) == ("Boiler: fixed\n\nIt hums.", "2021-05-03T20:05:00+00:00")
    assert reading(saved(f"Log {ID}.csv", table)).texts[0] == "Boiler: fixed"

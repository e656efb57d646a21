"""CSV, JSON and JSON Lines, as people really save them."""

import json
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.errors import InvalidInput

TEXTS = ["Crème brûlée, for €4.", "Zoë said “no”;\nwe left."]
CSV = 'date,text\n2024-03-02,"Crème brûlée, for €4."\n2024-03-17,"Zoë said “no”;\nwe left."\n'
ROWS = [{"date": "2024-03-02", "text": TEXTS[0]}, {"date": "2024-03-17", "text": TEXTS[1]}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
DIARY = f"2024-03-02\n{TEXTS[0]}\n\n2024-03-17\n{TEXTS[1]}\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("content", [CSV, LINES, DIARY], ids=["csv", "lines", "diary"])
def test_encoding_line_ends_and_file_name_change_nothing(reading, saved, content, encoding):
    read = reading(saved("saved.txt", content.replace("\n", "\r\n").encode(encoding)))

    assert (read.texts, read.days, read.skips) == (TEXTS, ["2024-03-02", "2024-03-17"], [])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Сегодня мы ходили в парк и долго гуляли у реки, потом пили чай."),
        ("cp932", "今日は家族と一緒に公園へ行きました。とても楽しかったです。"),
        ("cp1252", "Überraschung: schöne Grüße aus Köln, ¿qué tal, señor? Ça va, à bientôt."),
    ],
)
def test_an_older_code_page_is_recognised(reading, saved, encoding, text):
    assert reading(saved("2024-03-02.txt", text.encode(encoding))).texts == [text]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "sep=;\nMy notes;\n;\n" + CSV.replace("date,", "Datum;").replace(',"', ';"') + ";\n;\n"),
        ("a.csv", "Notes\n\n" + CSV.replace("date,text", " Created At , Entry ,").replace('"\n', '",\n\n')),
        ("a.csv", CSV.replace("2024-03-02", "02/03/2024").replace("2024-03-17", "17/03/2024")),
        ("a.csv", CSV.replace("2024-03-02", "45353").replace("2024-03-17", "45368")),
        ("a.csv", CSV.replace('"Crème brûlée, for €4."', TEXTS[0])),
        ("a.csv", CSV.removeprefix("date,text\n")),
        ("a.json", ROWS),
        ("a.json", {"version": 1, "journal": ROWS}),
        ("a.json", {row["date"]: row["text"] for row in ROWS}),
        ("a.json", "// mine\n```json\n[" + LINES.replace('"}', '",},') + "]\n```"),
    ],
)
def test_layouts_give_the_same_entries(reading, saved, name, content):
    read = reading(saved(name, content))

    assert (read.texts, read.days, read.skips) == (TEXTS, ["2024-03-02", "2024-03-17"], [])


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("2024-07-02", "2024-07-02T00:00:00+02:00"),
        ("2024-07-02T23:30:00Z", "2024-07-03T01:30:00+02:00"),
        ("2024-07-02T23:30:00+00:00", "2024-07-02T23:30:00+00:00"),
        ("2024-07-02 09:30-05:00", "2024-07-02T09:30:00-05:00"),
        ("Tue, 02 Jul 2024 09:30:00 -0400", "2024-07-02T09:30:00-04:00"),
        ("Tue Jul 02 2024 09:30:00 GMT+0900 (Japan Standard Time)", "2024-07-02T09:30:00+09:00"),
        ("Tue Jul  2 09:30:00 2024", "2024-07-02T09:30:00+02:00"),
        ("July 2, 2024 at 12:05 AM", "2024-07-02T00:05:00+02:00"),
        ("2 de julio de 2024, 9pm", "2024-07-02T21:00:00+02:00"),
        ("2-Jul-24", "2024-07-02T00:00:00+02:00"),
        ("02.07.2024 9:30", "2024-07-02T09:30:00+02:00"),
        ("20240702T093000Z", "2024-07-02T11:30:00+02:00"),
        (20240702, "2024-07-02T00:00:00+02:00"),
        (1719912600, "2024-07-02T11:30:00+02:00"),
        (1719912600000, "2024-07-02T11:30:00+02:00"),
    ],
)
def test_spellings_of_dates(reading, saved, written, time):
    path = saved("a.json", [{"date": written, "text": "Swam."}])

    assert reading(path, zone=ZoneInfo("Europe/Amsterdam")).times == [time]


@pytest.mark.parametrize("written", ["2024-02-30", "March 2024", "yesterday", "2024", "10:30", "2024-03-02 25:00", ""])
def test_part_of_a_date_is_never_filled_in(reading, saved, written):
    read = reading(saved("a.csv", f"date,text\n{written},Lost.\n2024-03-02,Kept.\n"))

    assert (read.texts, [skip.place[-6:] for skip in read.skips]) == (["Kept."], ["line 2"])


def test_an_ambiguous_date_names_its_line_and_the_flag_that_settles_it(reading, saved):
    path = saved("a.csv", "date,time,text\n01/01/2024,,New year.\n02/03/2024,9:30 PM,Swam.\n")

    with pytest.raises(InvalidInput, match=r"Line 3.*02/03/2024.*--date-order dmy"):
        reading(path)

    assert reading(path, date_order="dmy").times[1] == "2024-03-02T21:30:00+00:00"
    assert reading(path, date_order="mdy").times[1] == "2024-02-03T21:30:00+00:00"


def test_no_column_of_writing_is_dropped(reading, saved):
    path = saved("a.csv", "date,title,entry,notes\n2024-03-02,Sea,Swam.,Cold.\n")

    assert reading(path).texts == ["Sea\n\nSwam.\n\nCold."]


def test_a_stray_quotation_mark_swallows_no_other_row(reading, saved):
    read = reading(saved("a.csv", 'date,text\n2024-03-01,"Open\n2024-03-02,Kept.\n2024-03-03,"Kept, too."\n'))

    assert (read.texts, len(read.skips)) == (["Kept.", "Kept, too."], 1)


def test_many_stray_quotation_marks_cost_no_row_after_them(reading, saved):
    read = reading(saved("a.csv", "date,text\n" + 'a","\n' * 500 + '2024-03-02,"Kept,\ntoo."\n'))

    assert read.texts == ["Kept,\ntoo."]


@pytest.mark.parametrize("broken", ['{"text": "cut', '{"text" 1}', "stray words", '{"a":' * 100_000], ids=range(4))
def test_a_broken_line_costs_no_other(reading, saved, broken):
    first, second = LINES.splitlines()

    read = reading(saved("a.jsonl", f"{first}\n{broken}\n{second}\n"))

    assert (read.texts, [skip.place[-6:] for skip in read.skips]) == (TEXTS, ["line 2"])


def test_cairns_own_fields_are_kept_as_they_are(reading, saved):
    row = {"source_id": "e 1", "text": "  **Cafe\u0301**\r\n", "author": "Ana", "tags": ["a, b"], "private": True}

    (draft,) = reading(saved("a.jsonl", json.dumps(row))).drafts

    assert {name: getattr(draft, name) for name in row} == row


@settings(max_examples=25)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")).filter(str.strip), min_size=1))
def test_any_text_survives_json_whatever_the_length_of_the_file(reading, saved, texts):
    texts = [text * (1 + 20_000 * (number % 2) // len(text)) for number, text in enumerate(texts)]
    rows = [{"text": text} for text in texts]

    assert reading(saved("a.json", rows)).texts == texts
    assert reading(saved("a.jsonl", "\n".join(json.dumps(row, ensure_ascii=False) for row in rows))).texts == texts


@pytest.mark.parametrize(
    "content",
    [
        "Posted,Journal Text\n2024-03-02 09:30,Swam.\n",
        "Date,Time,Note\n45353,0.395833333,Swam.\n",
        "year,month,day,time,entry\n2024,3,2,9:30 am,Swam.\n",
        "Created (UTC),Body\n2024-03-02 08:30:00,Swam.\n",
        [{"memory": "Swam.", "data": "other", "metadata": {"written_at": 1709368200}}],
    ],
)
def test_an_unusual_date_column_is_found_and_never_taken_for_today(reading, saved, content):
    read = reading(saved("a.csv", content), zone=ZoneInfo("Europe/Amsterdam"))

    assert (read.texts, read.times) == (["Swam."], ["2024-03-02T09:30:00+01:00"])

"""Chats between people: who said what, and when."""

import pytest

from reverie.errors import InvalidInput

IPHONE = """\
[17/05/2024, 09:00:00] Ines: \u200eMessages and calls are end-to-end encrypted.
[17/05/2024, 09:30:05] Ines: Which month: pick one
April
May
June
\u200e[18/05/2024, 21:10:00] ~\u202fBram: The new sail \u200eimage omitted
\u200e[18/05/2024, 21:11:00] Ines: \u200e<attached: 00000012-PHOTO-2024-05-18.jpg>
[18/05/2024, 21:12:00] Ines: \u200eThis message was deleted.
[19/05/2024, 08:00:00] Ines: Lovely <big hug> \u200e<This message was edited>
"""
ANDROID = """\
5/17/24, 9:00\u202fAM - Ines changed the subject from "Boat" to "Boat: 2024"
5/17/24, 9:30\u202fAM - Ines: Which month: pick one
April
May
June
5/18/24, 9:10\u202fPM - Bram: IMG-20240518-WA0001.jpg (file attached)
The new sail
5/18/24, 9:11\u202fPM - Ines: <Media omitted>
5/18/24, 9:12\u202fPM - Ines: This message was deleted
5/19/24, 8:00\u202fAM - Ines: Lovely <big hug> <This message was edited>
"""


def authors(read):
    return [draft.author for draft in read.drafts]


@pytest.mark.parametrize("chat", [IPHONE, ANDROID], ids=["iphone", "android"])
def test_whatsapp_gives_what_people_said_and_none_of_its_own_words(reading, saved, chat):
    read = reading(saved("upload", chat))

    assert read.texts == ["Which month: pick one\nApril\nMay\nJune", "The new sail", "Lovely <big hug>"]
    assert [time[:16] for time in read.times] == ["2024-05-17T09:30", "2024-05-18T21:10", "2024-05-19T08:00"]
    assert authors(read) == ["Ines", "Bram", "Ines"]
    assert ("Ines, Bram" in read.notes[0], "--speaker" in read.notes[0], len(read.notes)) == (True, True, 2)


@pytest.mark.parametrize(
    "opening",
    [
        "17.05.24, 8:40 abends - ",
        "17/5/2024, 8:40 p.\xa0m. - ",
        "17-05-2024 20:40 - ",
        "2024-05-17, 8:40 p.m. - ",
        "[2024/5/17 下午8:40:00] ",
        "[17.05.24, 20:40:00] ",
        "17/05/2024,\xa020.40\xa0-\xa0",
        "5/17/24, 8:40:00 PM: ",
        "2024. 5. 17. 오후 8:40 - ",
        "١٧\u200f/٥\u200f/٢٠٢٤، ٨:٤٠ م - ",
    ],
)
def test_a_phone_writes_the_time_in_its_own_way(reading, saved, opening):
    read = reading(saved("a.txt", f"{opening}\u202a+351 555 0100\u202c: Hello\n"))

    assert (read.texts, read.times, authors(read)) == (["Hello"], ["2024-05-17T20:40:00+00:00"], ["+351 555 0100"])


def test_an_iphones_messages_keep_the_stamps_under_which_they_may_have_been_forgotten(reading, saved):
    assert reading(saved("_chat.txt", IPHONE)).found[0].stamp == "jrnl:2024-05-17T09:30:05"


def test_a_time_that_cannot_be_read_is_reported_and_joins_no_other_message(reading, saved):
    read = reading(saved("a.txt", "17.05.2024 08:40 - Ines: One\n17.05.2024 8:41 illalla - Bram: Two\n"))

    assert (read.texts, [skip.place[-6:] for skip in read.skips]) == (["One"], ["line 2"])


def test_a_chat_whose_days_could_be_months_is_refused(reading, saved):
    with pytest.raises(InvalidInput, match="--date-order"):
        reading(saved("a.txt", "03/04/2024, 08:40 - Ines: One\n"))


@pytest.mark.parametrize(
    "diary",
    [
        "[2024-05-17 09:30:00] Work: long day\n[2024-05-18 09:30:00] Home: slept\n",
        "[17.05.2024 09:30] Work: long day\n[18.05.2024 09:30] Home: slept\n",
        "17/05/2024 09:30 - Work: long day\n\n18/05/2024 09:30 - Slept\n\n19/05/2024 09:30 - Swam\n",
    ],
)
def test_a_diary_with_labels_is_no_chat(reading, saved, diary):
    read = reading(saved("a.txt", diary))

    assert (read.texts[0], set(authors(read))) == ("Work: long day", {None})


def test_documents_that_were_sent_in_a_chat_are_not_the_owners(reading, saved, zipped):
    iphone = zipped({"_chat.txt": IPHONE, "00000013-lease.txt": "The tenant shall pay."})
    android = zipped({"WhatsApp Chat with Ines.txt": ANDROID, "lease.txt": "The tenant shall pay."})

    for packed in (iphone, android):
        read = reading(saved("upload", packed))

        assert (len(read.texts), "1 file with attachments" in read.notes[-1]) == (3, True)


def test_the_owner_names_themselves_or_is_told_who_spoke(reading, saved):
    path = saved("_chat.txt", IPHONE)

    assert authors(reading(path, speakers=("INÊS",))) == ["", "Bram", ""]
    with pytest.raises(InvalidInput, match=r"named Inez\. The speakers are Ines, Bram"):
        reading(path, speakers=("Inez",))


def test_a_chat_in_which_the_owner_has_another_name_is_pointed_out(reading, saved):
    other = saved("club.txt", "17/05/2024, 09:30 - Ines R: Hello\n")

    note = reading(saved("_chat.txt", IPHONE), other, speakers=("Ines",)).notes[0]

    assert note.startswith("No message is yours in") and "club.txt" in note and "_chat.txt" not in note


def message(id, sender, text, **fields):
    times = {"date": "2024-05-17T11:30:00", "date_unixtime": "1715938200"}
    return {"id": id, "type": "message", "from": sender, "from_id": f"user{sender}", "text": text} | times | fields


def test_telegram_joins_the_parts_of_a_message_and_credits_a_forwarded_one(reading, saved):
    link = {"type": "text_link", "text": "here", "href": "https://example.org"}
    messages = [
        message(1, "Ines", ["Book ", link, {"type": "bold", "text": " today"}]),
        message(2, "Bram", "I won the lottery.", forwarded_from="Spam"),
        message(3, "Bram", "", photo="photos/a.jpg"),
        message(4, None, "Goodbye."),
        {"id": 5, "type": "service", "action": "phone_call", "text": ""},
        message(6, "Bram", "Done."),
    ]
    chat = {"name": "Ines", "type": "personal_chat", "id": 7123456, "messages": messages}

    read = reading(saved("result.json", chat), speakers=("Bram",))

    assert read.texts == ["Book here (https://example.org) today", "I won the lottery.", "Goodbye.", "Done."]
    assert (authors(read), read.times[0]) == (["Ines", "Spam", "Deleted Account", ""], "2024-05-17T09:30:00+00:00")
    assert ("7123456" in read.drafts[0].source_id, read.skips, len(read.notes)) == (False, [], 1)


def test_telegrams_ids_outlast_a_tool_that_writes_whole_numbers_with_a_point(reading, saved):
    def source_id(number):
        chat = {"type": "personal_chat", "id": number, "messages": [message(number, "Ines", "Hi")]}
        return reading(saved("result.json", chat)).drafts[0].source_id

    assert source_id(7.0) == source_id(7)


def test_a_whole_telegram_account_knows_its_owner(reading, saved):
    chats = [
        {"type": "personal_chat", "id": 1, "messages": [message(1, "Ines", "Hi"), message(2, "Bram", "Hello")]},
        {"type": "private_group", "id": 2, "messages": [message(1, "Ines", "All here?")]},
    ]
    account = {
        "personal_information": {"user_id": "Bram"},
        "profile_pictures": [{"date": "x"}],
        "chats": {"list": chats},
    }
    saved("export/chats/chat_1/files/lease.txt", "The tenant shall pay.")

    read = reading(saved("export/result.json", account).parent)

    assert (authors(read), len({draft.source_id for draft in read.drafts})) == (["Ines", "", "Ines"], 3)


def test_a_terminals_colour_codes_do_not_join_two_messages(reading, saved):
    chat = "5/17/24, 9:30 - Ines: Tea?\n\x1b[32m5/18/24, 9:10 - Bram: Yes.\x1b[0m\n5/19/24, 9:10 - Ines: Good.\n"

    read = reading(saved("WhatsApp Chat.txt", f"\x1b[32m{chat}"))

    assert (read.texts, read.found[0].stamp) == (["Tea?", "Yes.", "Good."], "whatsapp:2024-05-17T09:30:00")

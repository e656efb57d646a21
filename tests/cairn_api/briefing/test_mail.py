import json
from datetime import UTC, datetime, timedelta

import pytest

from cairn_api.briefing.items import LeftOut, Mail
from cairn_api.briefing.mailboxes import MAX_MESSAGES, parse_mail, read_mail
from reverie.errors import InvalidInput

END = datetime(2026, 7, 14, 23, 59, tzinfo=UTC)


def message(subject, body="Hello.", *, hours_ago=1, headers="", sender="Ines <i@example.org>"):
    date = f"Date: {END - timedelta(hours=hours_ago):%d %b %Y %H:%M:%S %z}"
    return f"From: {sender}\nSubject: {subject}\n{date}\n{headers}\n{body}\n".encode()


def mbox(*messages, separator=b"From i Tue Jul 14 09:00:00 2026"):
    return b"\n".join(separator + b"\n" + one for one in messages)


def subjects(found):
    return [one.subject for one in found if isinstance(one, Mail)]


def left_out(found):
    return [(one.what, one.reason) for one in found if isinstance(one, LeftOut)]


def test_real_mail_is_decoded(shared_data):
    cases = json.loads((shared_data / "email/expected.json").read_text("utf-8"))
    assert cases
    for case in cases:
        (mail,) = read_mail(shared_data / "email" / case["file"], END)

        assert (mail.subject, mail.sender) == (case["subject"], case["from"])
        assert (mail.sent_at and mail.sent_at.isoformat()) == case["date"]
        if case["decoded_body_starts"].startswith("<"):
            assert "Frösche" in mail.body and "<" not in mail.body
        else:
            assert mail.body.startswith(case["decoded_body_starts"].replace("\r\n", "\n").strip())


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("Yes, at two.\n\nOn Mon, 13 Jul 2026 at 10:00, Bo <b@example.org>\nwrote:\n\n> Lunch?\n> Or not?", ""),
        ("Op 13 jul 2026 om 10:00 schreef Bo:\n> Lunch?\n\nYes, at two.", ""),
        ("Yes, at two.\n\n-----Original Message-----\nFrom: Bo\n\nLunch?", ""),
        ("Yes, at two.\n\n________________\nFrom: Bo\nSent: Monday\n\nLunch?", ""),
        (
            "<style>p {}</style><p>Yes, at&nbsp;two.</p><div>On Monday, Bo wrote:</div><blockquote>Lunch?</blockquote>",
            "Content-Type: text/html\n",
        ),
    ],
)
def test_a_reply_loses_what_it_quotes(body, headers):
    assert parse_mail(message("Re: Lunch", body, headers=headers), END)[0].body == "Yes, at two."


def test_a_forwarded_mail_keeps_what_it_forwards():
    (mail,) = parse_mail(message("Fwd: Lease", "See below.\n\nFrom: Bo\nDate: Monday\n\nThe rent goes up."), END)

    assert mail.body.endswith("The rent goes up.")


@pytest.mark.parametrize("charset", ["us-ascii", "iso-8859-1", "no-such-charset"])
def test_a_wrong_charset_is_seen_through(charset):
    (mail,) = parse_mail(message("Café", "Crème brûlée", headers=f"Content-Type: text/plain; charset={charset}\n"), END)

    assert (mail.subject, mail.body) == ("Café", "Crème brûlée")


def test_a_large_mbox_gives_its_newest_messages_first_and_counts_the_rest(tmp_path):
    ages = [*range(0, 106, 2), *range(1, 106, 2)]
    body = "Hello.\n\nFrom here it is short.\nNote: it is.\n>From there too."
    (tmp_path / "inbox").write_bytes(mbox(*(message(age, body, hours_ago=age) for age in ages)))

    *mails, rest = read_mail(tmp_path / "inbox", END, "inbox")

    assert [int(mail.subject) for mail in mails] == list(range(MAX_MESSAGES))
    assert {mail.body for mail in mails} == {body.replace(">", "")}
    assert rest.what == "6 mails in inbox"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "separator",
    [
        b"From ",
        b"From - Tue Jul 14 09:00:00 2026",
        b"From ines at example.org  Tue Jul  7 09:00:00 2026",
        b"From 1790000000000000000@xxx Tue Jul 14 09:00:00 +0000 2026",
        b"From i@example.org Tue, 14 Jul 2026 09:00:00 +0000",
    ],
)
def test_each_programs_separator_parts_the_messages(separator, line_end):
    data = mbox(message("Old", hours_ago=2), message("New"), separator=separator).replace(b"\n", line_end)

    assert [(mail.subject, mail.body) for mail in parse_mail(data, END)] == [("New", "Hello."), ("Old", "Hello.")]


def test_a_list_archives_sender_gets_their_name_and_address_back():
    (mail,) = parse_mail(message("Rent", sender="ines at example.org (Ines Varga)", headers="Message-ID: <1@x>\n"), END)

    assert (mail.sender, mail.id) == ("Ines Varga <ines@example.org>", "1@x")


def test_apple_mails_folder_is_read(tmp_path):
    (tmp_path / "mbox").write_bytes(mbox(message("Rent")))
    (tmp_path / "table_of_contents").write_bytes(b"\0")

    assert subjects(read_mail(tmp_path, END)) == ["Rent"]


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        ({"headers": "X-Gmail-Labels: Unread,Spam\n"}, "spam"),
        ({"headers": "X-Gmail-Labels: Opened,\n Trash\n"}, "trash"),
        ({"headers": "X-Gmail-Labels: =?UTF-8?Q?Drafts,Caf=C3=A9?=\n"}, "draft"),
        ({"headers": "X-Mozilla-Status: 0009\n"}, "Deleted"),
        ({"headers": "X-Mozilla-Status2: 00200000\n"}, "Deleted"),
        ({"headers": "X-Status: AD\n"}, "Deleted"),
        ({"hours_ago": -1}, "after this day"),
        ({"hours_ago": 20_000}, "30 days old"),
    ],
)
def test_mail_that_is_discarded_or_untimely_is_left_out_and_counted(odd, reason):
    kept = message("Kept", "X-Gmail-Labels: Spam", headers="X-Gmail-Labels: Trash collection\nX-Mozilla-Status: 0001\n")

    found = parse_mail(mbox(message("Odd", **odd), kept), END, "inbox")

    [(what, why)] = left_out(found)
    assert (subjects(found), what) == (["Kept"], "1 mail in inbox") and reason in why


def test_a_message_that_is_given_by_itself_may_be_old():
    assert subjects(parse_mail(message("Lease", hours_ago=20_000), END)) == ["Lease"]


def test_a_maildir_gives_all_but_its_trash_and_drafts(tmp_path):
    for name, age in {"cur/1:2,S": 3, "new/2": 1, "cur/3:2,ST": 2, "cur/4:2,D": 2}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(message(age, hours_ago=age))

    found = read_mail(tmp_path, END)

    assert (subjects(found), len(left_out(found))) == (["1", "3"], 2)


def test_what_is_not_mail_is_refused(tmp_path):
    (tmp_path / "list.txt").write_text("milk\neggs\n")

    for path in (tmp_path / "list.txt", tmp_path):
        with pytest.raises(InvalidInput):
            read_mail(path, END)

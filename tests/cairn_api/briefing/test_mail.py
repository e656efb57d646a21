import json

import pytest

from cairn_api.briefing.mail import MAX_MESSAGES, parse_mail, read_mail
from reverie.errors import InvalidInput


def message(subject, body="Hello.", *, year=2026, headers=""):
    date = f"Date: 14 Jul {year} 09:00:00 +0200"
    return f"From: Ines <i@example.org>\nSubject: {subject}\n{date}\n{headers}\n{body}\n".encode()


def test_real_mail_is_decoded(shared_data):
    cases = json.loads((shared_data / "email/expected.json").read_text("utf-8"))
    assert cases
    for case in cases:
        (mail,) = read_mail(shared_data / "email" / case["file"])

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
    assert parse_mail(message("Re: Lunch", body, headers=headers))[0].body == "Yes, at two."


def test_a_forwarded_mail_keeps_what_it_forwards():
    (mail,) = parse_mail(message("Fwd: Lease", "See below.\n\nFrom: Bo\nDate: Monday\n\nThe rent goes up."))

    assert mail.body.endswith("The rent goes up.")


@pytest.mark.parametrize("charset", ["us-ascii", "iso-8859-1", "no-such-charset"])
def test_a_wrong_charset_is_seen_through(charset):
    (mail,) = parse_mail(message("Café", "Crème brûlée", headers=f"Content-Type: text/plain; charset={charset}\n"))

    assert (mail.subject, mail.body) == ("Café", "Crème brûlée")


def test_a_large_mbox_gives_its_newest_messages_first(tmp_path):
    years = [*range(1980, 2026, 2), *range(1971, 2026, 2), 1970]
    body = "Hello.\n\nFrom here it is short.\n>From there too."
    path = tmp_path / "inbox"
    path.write_bytes(b"\n".join(b"From i Tue Jul 14 09:00:00 2026\n" + message(y, body, year=y) for y in years))

    mails = read_mail(path)

    assert [int(mail.subject) for mail in mails] == sorted(years, reverse=True)[:MAX_MESSAGES]
    assert {mail.body for mail in mails} == {body.replace(">", "")}


def test_a_maildir_gives_all_but_its_trash(tmp_path):
    for name, year in {"cur/1:2,S": 2024, "new/2": 2026, "cur/3:2,ST": 2025}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(message(year, year=year))

    assert [mail.subject for mail in read_mail(tmp_path)] == ["2026", "2024"]


def test_what_is_not_mail_is_refused(tmp_path):
    (tmp_path / "list.txt").write_text("milk\neggs\n")

    for path in (tmp_path / "list.txt", tmp_path / "gone.eml", tmp_path):
        with pytest.raises(InvalidInput):
            read_mail(path)

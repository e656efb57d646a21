"""From calendars, mailboxes and addresses to a briefing, through the command line and the route."""

import base64
import logging
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

DAY = "2026-07-14"
SECRET = "private-7xk41q"


def calendar(*events):
    blocks = "".join(f"BEGIN:VEVENT\nUID:e{uid}\n{event}\nEND:VEVENT\n" for uid, event in enumerate(events))
    return f"BEGIN:VCALENDAR\n{blocks}END:VCALENDAR\n"


def mail(subject, body="Hello.", day=14):
    return f"From \nFrom: a@example.org\nSubject: {subject}\nDate: {day} Jul 2026 08:00 +0000\n\n{body}\n\n"


DENTIST = calendar("SUMMARY:Dentist\nDTSTART:20260714T090000Z\nDTEND:20260714T093000Z")


class CalendarHost(BaseHTTPRequestHandler):
    """The first part of the path says how to behave."""

    def do_GET(self):
        self.server.asked.append(self.path)
        kind = self.path.split("/")[1]
        moves = {"moved": f"/ok/{SECRET}", "loop": self.path, "file": "file:///calendar.ics"}
        with suppress(OSError):  # the client may have given up
            self.send_response(302 if kind in moves else 404 if kind == "gone" else 200)
            self.send_header("location", moves.get(kind, ""))
            self.end_headers()
            while kind in ("slow", "endless") and not self.server.stopped.wait(0.05 if kind == "slow" else 0):
                self.wfile.write(b" " if kind == "slow" else bytes(1 << 20))
            self.wfile.write(b"<html>Sign in</html>" if kind == "page" else DENTIST.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), CalendarHost) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True) if tls else server.socket
        server.asked, server.stopped = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopped.set()
            server.shutdown()


@pytest.fixture
def host():
    with serving() as server:
        yield server


@pytest.fixture
def certificate(tmp_path):
    """A file with a key, and a certificate for localhost that it signed itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "localhost.pem").write_bytes(private + signed.public_bytes(pem))
    return tmp_path / "localhost.pem"


@pytest.fixture
def brief(cairn):
    return lambda *arguments: cairn("brief", "--date", DAY, "--no-send", "--json", *arguments)


def titles(briefing):
    return [item["title"] for item in briefing["agenda"]]


def test_a_calendar_is_fetched_and_its_address_is_shown_nowhere(brief, host, caplog):
    caplog.set_level(logging.DEBUG)

    ran = brief("--calendar", f"{host.url}/moved/{SECRET}")

    assert ran.json["agenda"] == [
        {"title": "Dentist", "start": f"{DAY}T09:00:00Z", "all_day": False, "end": f"{DAY}T09:30:00Z", "id": "e0"}
    ]
    assert SECRET not in ran.out + ran.err + caplog.text


@pytest.mark.parametrize("scheme", ["https", "webcal"])
def test_an_address_is_read_over_tls_from_a_trusted_server_only(brief, certificate, monkeypatch, scheme):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with serving(tls) as host:
        address = f"{scheme}://localhost:{host.server_port}/ok/{SECRET}"

        assert "certificate" in brief("--calendar", address).json["left_out"][0]["reason"]
        assert host.asked == []

        monkeypatch.setattr("cairn_api.network.tls", lambda: ssl.create_default_context(cafile=certificate))
        assert titles(brief("--calendar", address).json) == ["Dentist"]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("gone", "404"),
        ("page", "not an iCalendar"),
        ("loop", "redirects over"),
        ("file", "not https"),
        ("slow", "did not arrive"),
        ("endless", "64 MB"),
    ],
)
def test_a_briefing_comes_though_an_address_fails_and_says_so(brief, host, monkeypatch, kind, cause):
    if kind == "slow":
        monkeypatch.setattr("cairn_api.briefing.fetching.MAX_SECONDS", 0.3)

    ran = brief("--calendar", f"{host.url}/{kind}/{SECRET}", "--event", "1:30 Lunch")

    [report] = ran.json["left_out"]
    assert (titles(ran.json), report["what"]) == (["Lunch"], "the address at 127.0.0.1")
    assert cause in report["reason"] and SECRET not in ran.out + ran.err


def test_plain_http_is_for_this_machine_only(brief, host, monkeypatch):
    monkeypatch.setattr("cairn_api.network.is_loopback", lambda _: False)

    [report] = brief("--calendar", f"{host.url}/ok").json["left_out"]

    assert "not https" in report["reason"] and host.asked == []


def test_standing_sources_brief_the_local_user_and_nobody_else(brief, host, monkeypatch, tmp_path):
    (tmp_path / "my mail").write_text(mail("Rent"))
    (tmp_path / "same.ics").write_text(DENTIST)
    monkeypatch.setenv("CAIRN_CALENDARS", f"{tmp_path}/gone.ics, {host.url}/ok,{tmp_path}/same.ics")
    monkeypatch.setenv("CAIRN_MAIL", f"{tmp_path}/my mail")

    assert (brief("--user", "guest").json["prompt"], host.asked) == (None, [])
    briefing = brief().json

    assert titles(briefing) == ["Dentist"]
    assert "- 2026-07-14 08:00 From a@example.org: Rent" in briefing["prompt"]["user"]
    assert [report["what"] for report in briefing["left_out"]] == ["gone.ics"]


def test_the_route_reads_standing_sources_for_the_local_user_and_no_address_from_a_request(client, host, monkeypatch):
    def post(user, **body):
        return client.post(f"/v1/users/{user}/briefings", json={"date": DAY, "send": False, **body})

    monkeypatch.setenv("CAIRN_USER", "yusuf")
    assert post("yusuf", calendar_ics=f"{host.url}/ok").is_client_error
    monkeypatch.setenv("CAIRN_CALENDARS", f"{host.url}/ok")

    assert (titles(post("me").json()), host.asked) == ([], [])
    assert titles(post("yusuf").json()) == ["Dentist"]


def test_a_bad_file_on_the_command_line_is_refused_by_name(brief, tmp_path):
    (tmp_path / "short.ics").write_text(DENTIST[:-20])

    for flag, name in (("--calendar", "short.ics"), ("--mail", "short.ics"), ("--mail", "gone.eml")):
        ran = brief(flag, tmp_path / name)

        assert ran.code == 1 and f"{name}: " in ran.err


def test_a_private_event_is_shown_to_its_owner_and_sent_as_busy_time(cairn, claude, tmp_path):
    details = "LOCATION:Clinic\nDESCRIPTION:Scan\nATTENDEE;CN=Okafor:mailto:o@example.org"
    private = f"SUMMARY:Oncologist\nCLASS:PRIVATE\nDTSTART:20260714T090000Z\nDTEND:20260714T100000Z\n{details}"
    (tmp_path / "a.ics").write_text(calendar(private))
    assert cairn("add", "The oncologist, Okafor, wants another scan at the clinic.", "--date", "2026-03-02").code == 0

    briefing = cairn("brief", "--date", DAY, "--calendar", tmp_path / "a.ics", "--json").json

    [request] = claude.requests
    assert titles(briefing) == ["Oncologist"] and "- 09:00 to 10:00: Busy\n" in request.prompt
    assert [word for word in ("oncologist", "clinic", "scan", "okafor") if word in request.prompt.lower()] == []


def test_an_event_from_an_earlier_day_does_not_seem_to_start_today(brief, tmp_path):
    flight = "SUMMARY:Flight\nDTSTART:20260713T220000Z\nDTEND:20260714T053000Z"
    stay = "SUMMARY:Hotel\nDTSTART:20260712T150000Z\nDTEND:20260716T110000Z"
    (tmp_path / "a.ics").write_text(calendar(flight, stay))

    prompt = brief("--calendar", tmp_path / "a.ics").json["prompt"]["user"]

    assert "- All day (starts on 2026-07-12, ends on 2026-07-16): Hotel" in prompt
    assert "- Until 05:30 (starts on 2026-07-13): Flight" in prompt


@pytest.mark.parametrize("private", [False, True])
def test_mail_that_memory_knows_about_goes_first_and_the_rest_is_reported(api, memory, private):
    memory.observe("Brouwer's invoice for the gutters is too high.", occurred_at="2026-07-01", private=private)
    letters = [mail(f"Newsletter {number}", "Ten new socks in the spring sale. " * 20) for number in range(20)]
    mbox = "".join([mail("Brouwer invoice for the gutters", day=6), *letters])
    body = {"date": DAY, "send": False, "mail_files": [base64.b64encode(mbox.encode()).decode()]}

    briefing = api.post("/briefings", json=body).json()

    sent = briefing["prompt"]["user"].split("<mail>\n")[1].split("\n</mail>")[0].splitlines()
    dropped = [report["what"] for report in briefing["left_out"] if report["reason"] == "Left out for length."]
    assert len(sent) + len(dropped) == 21 and dropped
    assert "Brouwer" in (dropped[-1] if private else sent[0])


def test_the_command_sends_instructions_and_only_the_prompt_that_was_previewed(cairn, brief, claude):
    day = ("--event", "9-10 Bank", "--instructions", "In Dutch.")
    digest = brief(*day).json["digest"]

    changed = cairn("brief", "--date", DAY, *day, "--event", "Holiday", "--expect", digest)
    assert (changed.code, claude.requests) == (1, [])

    assert cairn("brief", "--date", DAY, *day, "--expect", digest).code == 0
    assert "In Dutch." in claude.requests[0].system

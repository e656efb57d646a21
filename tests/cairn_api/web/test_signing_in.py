"""Getting in and out of the page, and what other sites can't do with it."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect


def test_the_printed_link_signs_in_until_one_signs_out(person, server):
    page = person.page
    page.goto(server.sign_in_link)
    expect(page.get_by_text("Signed in as me")).to_be_visible()
    assert page.url == f"{server.url}/"

    page.reload()
    expect(page.get_by_text("Signed in as me")).to_be_visible()

    other = page.context.new_page()
    other.goto(server.sign_in_link)
    expect(other.get_by_text("Signed in as me")).to_be_visible()

    person.presses("Sign out")
    expect(other.get_by_role("main")).to_contain_text("You are signed out")
    page.reload()
    expect(person.main).to_contain_text("cairn serve")
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0


def test_a_revoked_link_says_so_and_a_pasted_one_works(person, server):
    person.page.goto(f"{server.url}/#user={person.user}&token=revoked")
    expect(person.main).to_contain_text("unknown, expired or revoked")

    person.enters("Or paste the link here", "hello")
    expect(person.page.get_by_role("alert")).to_contain_text("no sign-in link")

    person.enters("Or paste the link here", person.link)
    expect(person.main).to_contain_text("Nothing is remembered yet")


def test_signing_out_everywhere_ends_the_link_and_is_logged(person):
    person.wrote("Saw a heron.")
    person.opens("settings")
    person.sees("service token keeps its access")
    person.presses("Sign out everywhere")
    person.dialog.get_by_role("button", name="Sign out").click()

    expect(person.main).to_contain_text("signed out everywhere")
    assert person.api.get("/tokens").json()["total"] == 0

    person.enters("Or paste the link here", f"#user={person.user}&token={person.api.post('/tokens').json()['token']}")
    person.opens("log/all")
    person.sees("Signed out everywhere ending 1 token")


@pytest.fixture
def other_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_another_site_can_neither_write_nor_frame_the_page(person, server, other_site):
    page, entries = person.page, f"{server.url}/v1/users/{person.user}/entries"
    page.goto(other_site)

    outcome = page.evaluate(
        """([url, token]) => fetch(url, {
            method: "POST",
            headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
            body: '{"text": "Planted."}',
        }).then(() => "read", () => "refused")""",
        [entries, person.token],
    )
    page.set_content(f'<iframe src="{server.url}/"></iframe><form method="post" action="{entries}"><button>Go</button>')
    assert not page.frames[1].url.startswith(server.url)
    person.faults.clear()  # the refused frame
    with page.expect_response(entries) as posted:
        person.presses("Go")

    assert (outcome, posted.value.status, person.texts()) == ("refused", 403, [])

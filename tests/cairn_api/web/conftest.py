"""The page in real Chromium, against one `cairn serve`. Each test is a person of their own."""

import shutil
from contextlib import closing, contextmanager
from itertools import count

import pytest

from tests.conftest import missing
from tests.support.llm_server import LlmServer
from tests.support.server import Server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 30_000
AUCKLAND = {"timezone_id": "Pacific/Auckland"}
LOS_ANGELES = {"timezone_id": "America/Los_Angeles"}

_numbers = count(1)


class Person:
    """Someone with a sign-in link, a browser tab, and `api` to act behind the page's back."""

    def __init__(self, server, page, user=None):
        self.user = user or f"person{next(_numbers)}"
        self.api = server.client(self.user)
        self.token = self.api.post("/tokens").json()["token"]
        self.link = f"{server.url}/#user={self.user}&token={self.token}"
        self.page = page
        self.faults = []
        self.main = page.get_by_role("main")
        self.dialog = page.get_by_role("dialog").last

    def wrote(self, text, on="2026-03-14", **fields):
        return self.api.post("/entries", json={"text": text, "occurred_at": on, **fields}).raise_for_status().json()

    def texts(self):
        return [entry["text"] for entry in self.api.get("/entries").json()["items"]]

    def opens(self, view="overview"):
        if self.page.url == "about:blank":
            with self.page.expect_response("**/audit?*"):  # from then on, the page notices what others do
                self.page.goto(self.link)
        self.page.evaluate("view => { location.hash = `#/${view}` }", view)
        self.page.wait_for_function("() => history.state && document.querySelector('main .view')")

    def presses(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def enters(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def sees(self, text):
        self.main.get_by_text(text).first.wait_for()

    def comes_back(self):
        """The page reads the log when it gets the focus, which spares a test the wait for the next reading."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def loses_reply(self, method, pattern):
        """The server does the work of the next such request, and the page never hears of it."""
        lost = []

        def lose(route):
            if lost or route.request.method != method:
                route.fallback()
            else:
                lost.append(route.fetch())
                route.abort()

        self.page.route(pattern, lose)

    @contextmanager
    def waits_for_reply(self, method, pattern):
        """The server does the work of such a request at once, and its reply comes when the block ends."""
        held = []

        def hold(route):
            if held or route.request.method != method:
                route.fallback()
            else:
                held.append((route, route.fetch()))

        def until_it_is_asked():
            for _ in range(PATIENCE_MS // 10):
                if held:
                    return
                self.page.wait_for_timeout(10)
            raise AssertionError(f"The page never asked for {pattern}")

        self.page.route(pattern, hold)
        yield until_it_is_asked
        route, response = held[0]
        route.fulfill(response=response)

    def prepares(self, events="", day="2026-03-20"):
        if not self.page.get_by_label("Events").is_visible():
            self.main.get_by_text("Add events, calendars or mail").click()
        self.page.get_by_label("Events").fill(events)
        self.page.get_by_label("Another day").fill(day)
        self.presses("Show the day")

    def drops(self, *paths):
        """A drop as the operating system makes it, so that folders work too."""
        self.main.get_by_role("heading", level=1).hover()  # a drop is lost on an element that is being replaced
        devtools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright holds this thread's event loop, which other tests need."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        missing("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def _model():
    with LlmServer() as server:
        yield server


@pytest.fixture
def model(_model):
    _model.reply = "Noted."
    _model.requests.clear()
    return _model


@pytest.fixture(scope="session")
def server(tmp_path_factory, _model):
    with Server(tmp_path_factory.mktemp("store"), **_model.env(CAIRN_MODEL="test-model")) as running:
        yield running


@pytest.fixture
def person(browser, server, request):
    """Parametrize it indirectly for another device. A script error or a breach of the policy fails any test."""
    options = {"locale": "en-GB", "timezone_id": "UTC", "reduced_motion": "reduce", **getattr(request, "param", {})}
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        someone = Person(server, context.new_page())
        faults = someone.faults
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        with closing(someone.api):
            yield someone
    assert not faults

"""Reading a memory on the page, and adding to it."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


def test_the_sample_is_offered_read_and_taken_out_again(person):
    person.opens()
    person.presses("Load the sample journal")
    line = person.main.get_by_role("link", name="allergic to latex").first
    line.wait_for()
    expect(person.main.get_by_text("You are looking at the sample")).to_be_in_viewport()
    person.wrote("A line of my own.")

    line.click()
    expect(person.page.locator(".pointed")).to_have_text(["I'm allergic to latex."])

    person.page.go_back()
    person.presses("Remove the sample")
    person.presses("Remove")
    expect(person.dialog).to_contain_text("Forgotten")
    assert person.texts() == ["A line of my own."]


def test_a_subject_leads_to_all_about_it(person):
    person.wrote("My sister Odile keeps bees.")
    person.wrote("Odile brought honey.")
    person.opens()

    person.presses("More about Odile")

    expect(person.page.get_by_role("region", name="What you wrote")).to_contain_text("Odile brought honey.")


def test_the_overview_is_read_again_only_when_the_memory_grew(person):
    page, asked = person.page, []
    page.on("request", lambda request: request.url.endswith("/overview") and asked.append(request))
    person.wrote("My sister Odile keeps bees.")

    def leaves_and_returns():
        for name in ("Log", "Overview"):
            page.get_by_role("link", name=name, exact=True).click()
            expect(page).to_have_title(f"{name} · Cairn")

    person.opens()
    expect(person.main).to_contain_text("keeps bees")
    leaves_and_returns()
    expect(person.main).to_contain_text("keeps bees")
    assert len(asked) == 1

    person.wrote("My brother Anselm keeps goats.")
    person.comes_back()

    expect(person.main).to_contain_text("keeps goats")


def test_search_says_why_and_back_returns_to_the_hits(person):
    person.wrote("The boiler was serviced.")
    person.wrote("Planted tulips along the fence.")
    person.opens("search")
    person.enters("Search your memory", "tulips")
    hit = person.main.get_by_role("link").first
    expect(hit).to_contain_text("Shares words")

    hit.click()
    expect(person.page.get_by_role("heading", level=1)).to_contain_text("14 March 2026")
    person.page.go_back()

    expect(hit).to_contain_text("Planted tulips")


def test_the_timeline_goes_by_the_writers_own_clock(person):
    person.wrote("Fireworks in Auckland.", "2026-01-01T00:30+13:00")
    person.wrote("Last supper of the year.", "2025-12-31T23:30-10:00")
    person.wrote("A very old page.", "1660-01-01")
    person.opens("timeline")

    for month, text in [("January 2026", "1 Jan 2026.*Fireworks"), ("December 2025", "Last"), ("January 1660", "old")]:
        person.page.get_by_role("link", name=f"{month}: 1 entry").click()
        expect(person.main.get_by_role("listitem")).to_have_text([re.compile(text)])


def test_cells_come_a_page_at_a_time_and_can_be_filtered(person):
    person.wrote(" ".join(f"Counted sheep number {number}." for number in range(130)))
    person.opens("cells")
    rows = person.main.get_by_role("listitem")
    expect(rows).to_have_count(100)

    person.presses("Show more")
    expect(rows).to_have_count(130)

    person.enters("Words that a cell must hold", "SHEEP 129")
    expect(rows).to_have_count(1)


def test_writing_and_editing_keep_what_was_not_touched(person):
    page = person.page
    person.opens()
    person.presses("Write")
    for label, value in {"Text": "Saw a heron.", "Date": "2025-06-01", "Tags": "#birds, river"}.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_label("Private").check()
    person.presses("Save")
    expect(person.main).to_contain_text("1 June 2025")
    [entry] = person.api.get("/entries").json()["items"]
    assert (entry["tags"], entry["private"]) == (["birds", "river"], True)

    entry = person.api.patch(f"/entries/{entry['id']}", json={"occurred_at": "2025-06-01T07:08:09+05:30"}).json()
    page.reload()
    person.presses("Edit")
    page.get_by_label("Text", exact=True).fill("Saw a stork.")
    person.presses("Save")

    expect(person.main).to_contain_text("Saw a stork.")
    edited = person.api.get(f"/entries/{entry['id']}").json()
    assert all(edited[name] == entry[name] for name in ("occurred_at", "tags", "private"))


def test_a_draft_outlives_escape_and_a_server_that_is_away(person):
    page, text = person.page, person.page.get_by_label("Text", exact=True)
    person.opens()
    person.presses("Write")
    text.fill("Hard-won words.")
    for _ in range(4):
        page.keyboard.press("Escape")

    page.route("**/entries", lambda route: route.abort(), times=1)
    person.presses("Save")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    person.presses("Save")

    expect(person.main).to_contain_text("Hard-won words.")


def test_markup_stays_text_in_every_view(person, model):
    model.reply = f"{MARKUP} ![leak](leak.png) [1]"
    entry = person.wrote(f"Zebra {MARKUP}", tags=[MARKUP], author=MARKUP)

    def shows_it_as_text(place):
        expect(place).to_contain_text("<img src=x")
        expect(person.page.locator("body :is(script, img:not([src$='cairn.svg']))")).to_have_count(0)

    for view in ("overview", "timeline", "cells", f"entry/{entry['id']}"):
        person.opens(view)
        expect(person.page).to_have_title(re.compile(view.split("/")[0], re.I))
        shows_it_as_text(person.main)
    person.opens("ask")
    person.enters("Your question", "zebra")
    person.presses("Send to the model")
    shows_it_as_text(person.page.locator(".prose"))
    person.presses("Forget")
    person.enters("Topic", "Zebra")
    shows_it_as_text(person.dialog)

    with pytest.raises(Exception, match="TrustedHTML"):
        person.page.evaluate("document.body.innerHTML = '<b>markup</b>'")


@pytest.mark.parametrize("person", [PHONE], indirect=True)
def test_every_view_fits_a_phone_with_large_text(person):
    page = person.page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 26}})
    person.wrote("I must return my sister Odile's ladder tomorrow.", on=None)
    person.wrote(f"Met Odile at https://example.org/{'x' * 150} today.", tags=["y" * 80])
    person.opens()

    def fits():
        expect(page.locator(".waiting")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

    expect(page.get_by_role("button", name="Forget", exact=True)).to_be_in_viewport(ratio=1)
    for name in ("Search", "Ask", "Today", "People", "Cells", "Log", "Import", "Settings", "Overview", "Timeline"):
        link = page.get_by_role("navigation", name="Views").get_by_role("link", name=name)
        if not link.is_visible():
            page.get_by_role("button", name="More", exact=True).tap()
        link.tap()
        expect(page).to_have_title(f"{name} · Cairn")
        fits()
    month = page.get_by_role("link", name="March 2026: ").bounding_box()
    assert min(month["width"], month["height"]) >= 44
    person.main.get_by_role("link", name="Met Odile").tap()
    page.locator(".cell").first.tap()
    fits()
    expect(person.dialog.get_by_role("button", name="Erase")).to_be_in_viewport(ratio=1)


def test_the_docs_show_every_route_with_a_curl_line_that_works(person, server):
    page, asked = person.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/docs/")
    paths = person.api.get(f"{server.url}/openapi.json").json()["paths"]
    expect(page.get_by_role("article")).to_have_count(sum(map(len, paths.values())))
    assert all(url.startswith(f"{server.url}/") for url in asked)

    def runs(route, **more):
        page.locator(f"#{route}").get_by_role("button", name="Copy").click()
        expect(page.locator(f"#{route}")).to_contain_text("Copied")
        line = page.evaluate("navigator.clipboard.readText()").replace("/users/me/", f"/users/{person.user}/")
        env = {"CAIRN": server.url, "TOKEN": person.token, **more}
        return json.loads(subprocess.run(["sh", "-c", line], env=env, check=True, capture_output=True).stdout)

    runs("add_entry")
    assert person.texts() == ["My home is in Utrecht near the canal."]
    expect(page.locator("#forget")).to_contain_text("First set REF")
    assert runs("forget", REF=runs("preview_forget")["matches"][0]["ref"])["entries_deleted"] == 1


def test_search_marks_its_words_and_gives_more_on_request(person):
    entries = [{"text": f"Pruned the roses for {number} minutes."} for number in range(40)]
    person.api.post("/entries/batch", json={"entries": entries})
    person.opens("search")
    person.enters("Search your memory", "rose pruning")
    person.sees("in the first 30")
    expect(person.main.locator("mark").first).to_have_text("roses")

    person.presses("Show more")

    expect(person.main.get_by_role("listitem")).to_have_count(40)
    expect(person.main.get_by_role("link").nth(30)).to_be_focused()


def test_search_finds_and_marks_a_near_spelling_deep_in_a_long_hit(person):
    person.wrote(f"{'Up, and to the office all the morning. ' * 6}I did dig a pit, and put my Parmazan in it.")
    person.wrote("News of a great battle at sea.")
    person.opens("search")

    person.enters("Search your memory", "Parmesan")

    person.sees("No entry has that spelling")
    expect(person.main.get_by_role("link").first).to_contain_text("A near spelling")
    expect(person.main.locator("mark")).to_have_text(["Parmazan"])
    expect(person.main.locator("mark")).to_be_in_viewport()


def test_the_log_says_what_happened_and_leads_to_its_entries(person):
    rows = "".join(f"2024-03-01T{number // 60:02}:{number % 60:02},Rain.\n" for number in range(600))
    person.api.post("/imports", files={"file": ("diary.csv", f"date,text\n{rows}")}).raise_for_status()
    entry = person.wrote("Fixed the gate. Odile rang.")
    person.api.delete(f"/cells/{entry['cells'][1]['id']}")
    person.api.patch(f"/entries/{entry['id']}", json={"private": True})
    export, lost = person.api.get("/export").content, person.api.get("/entries", params={"limit": 2}).json()["items"][1]
    person.api.delete(f"/entries/{lost['id']}")
    person.api.post("/imports", content=export, params={"force": True}).raise_for_status()
    person.opens("log/all")

    told = ["Restored 1 new entry", "Erased 1 whole entry", "Exported the whole memory (601 entries)"]
    told += ["Edited 1 entry", "Erased words from 1 entry", "Wrote 1 new entry", "Imported 600 new entries"]
    expect(person.main.locator(".event > span")).to_have_text(told)
    person.main.get_by_text("Restored").click()
    person.sees("Rain.")
    person.main.get_by_text("words from 1 entry").click()
    person.main.get_by_role("link", name="Fixed the gate").click()
    expect(person.page).to_have_title("Entry · Cairn")

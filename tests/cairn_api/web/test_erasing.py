"""Forgetting on the page: no more than was ticked, and nothing left on screen or in the browser."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def odile(person):
    """Her name in two entries, and a sentence that carries on about her."""
    first = person.wrote("My sister Odile keeps bees. She was stung twice.", "2026-03-01")
    return first, person.wrote("Fixed the gate. Odile brought honey.", "2026-04-01")


def previews(person, topic):
    person.presses("Forget")
    person.enters("Topic", topic)


def test_certain_matches_are_ticked_and_suggestions_wait_with_their_reason(person, odile):
    person.opens()
    previews(person, "Odile")
    expect(person.dialog.get_by_label("keeps bees")).to_be_checked()
    suggested = person.dialog.get_by_label("She was stung")
    expect(suggested).not_to_be_checked()
    expect(person.dialog.get_by_role("region", name="Suggested")).to_contain_text("“She”")

    suggested.check()
    person.dialog.get_by_label("brought honey").uncheck()
    person.presses("Erase 2 matches")

    expect(person.dialog).to_contain_text("Backups and exports made earlier")
    assert person.texts() == ["Fixed the gate. Odile brought honey."]


def test_a_forgotten_word_is_nowhere_in_the_browser(person, odile, server):
    page, addresses = person.page, []
    page.context.on("request", lambda request: addresses.append(request.url))
    person.opens("cells")
    person.enters("Words that a cell must hold", "Odile")
    person.opens("search")
    person.enters("Search your memory", "Odile")
    person.main.get_by_role("link", name="honey").click()
    other = page.context.new_page()
    other.goto(f"{server.url}/#/timeline")
    expect(other.get_by_role("main")).to_contain_text("Odile")

    previews(person, "Odile")
    person.presses("Erase 2 matches")
    person.presses("Done")

    expect(other.get_by_role("main")).not_to_contain_text("Odile")
    for title in ("Entry", "Search", "Cells"):
        expect(page).to_have_title(f"{title} · Cairn")
        expect(page.locator(".waiting")).to_have_count(0)
        typed = page.evaluate("[...document.querySelectorAll('input')].map((field) => field.value)")
        assert "Odile" not in page.content() + str(typed)
        page.go_back()
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    stored = [page.evaluate("JSON.stringify(sessionStorage)"), page.context.storage_state(indexed_db=True)]
    assert "odile" not in str([addresses, history, stored]).lower()


def test_what_another_device_erased_leaves_a_screen_that_has_the_focus(person, odile):
    person.opens("timeline")
    expect(person.main).to_contain_text("honey")
    assert person.page.evaluate("document.hasFocus()")

    person.api.delete(f"/entries/{odile[1]['id']}")

    expect(person.main.get_by_role("listitem")).to_have_count(1)
    expect(person.main).not_to_contain_text("honey")


def test_a_stale_preview_erases_nothing_and_keeps_ones_ticks(person, odile):
    person.opens()
    previews(person, "Odile")
    person.dialog.get_by_label("keeps bees").uncheck()
    person.page.route("**/audit?limit=20", lambda route: route.abort())  # so that the page can't know first
    person.api.patch(f"/entries/{odile[1]['id']}", json={"text": "Odile brought jam."})

    person.presses("Erase 1 match")

    expect(person.dialog).to_contain_text("nothing was erased")
    expect(person.dialog.get_by_label("brought jam")).to_be_checked()
    expect(person.dialog.get_by_label("keeps bees")).not_to_be_checked()
    assert person.texts()[0] == "Odile brought jam."


def test_dates_alone_cover_whole_entries_on_every_page_of_the_preview(person):
    for size in (1000, 50):
        person.api.post("/entries/batch", json={"entries": [{"text": "Rain.", "occurred_at": "2024-02-02"}] * size})
    person.wrote("Sun.", "2025-01-01")
    person.opens("log")
    person.presses("Forget")

    person.enters("To", "2024-12-31")
    person.presses("Erase 1,050 matches")

    expect(person.dialog).to_contain_text("Entries deleted1,050")
    assert person.texts() == ["Sun."]


def test_cells_are_marked_in_the_right_place_after_emoji(person):
    entry = person.wrote("Party 🎉👩‍👩‍👧 at 𠮷田's. The code is 4471. Home by ten.")
    person.opens(f"entry/{entry['id']}")
    expect(person.page.locator(".cell")).to_have_text([cell["template"] for cell in entry["cells"]])

    person.presses("The code is 4471.")
    person.presses("Erase")

    expect(person.page.locator(".sheet")).to_have_text("Party 🎉👩‍👩‍👧 at 𠮷田's. […] Home by ten.")


def test_a_shared_cell_goes_from_one_entry_unless_one_says_all(person):
    entries = [person.wrote(f"Day {number}. And so to bed.") for number in range(3)]
    person.opens(f"entry/{entries[2]['id']}")
    person.presses("And so to bed.")
    expect(person.dialog).to_contain_text("stand in 3 entries")

    person.presses("Erase from this entry")
    person.presses("Done")

    assert person.texts() == ["Day 2. […]", "Day 1. And so to bed.", "Day 0. And so to bed."]


def test_a_cell_that_became_shared_meanwhile_asks_again(person):
    person.wrote("And so to bed.")
    person.opens("cells")
    person.presses("Erase")
    expect(person.dialog).to_contain_text("Once, on")
    person.wrote("Tired. And so to bed.")

    person.presses("Erase")
    person.presses("Erase from all 2")
    person.presses("Done")

    assert person.texts() == ["Tired. […]"]


def test_an_open_editor_does_not_bring_erased_words_back(person, odile):
    entry = odile[1]
    person.opens(f"entry/{entry['id']}")
    person.presses("Edit")
    person.page.get_by_label("Text", exact=True).press_sequentially(" Nice.")
    person.api.delete(f"/cells/{entry['cells'][1]['id']}")

    person.presses("Save")

    expect(person.page.get_by_role("alert")).to_contain_text("changed elsewhere")
    assert person.texts()[0] == "Fixed the gate. […]"


def test_writing_and_erasing_need_only_a_keyboard(person):
    page, focused = person.page, person.page.locator(":focus")

    def tabs_to(name, key="Tab"):
        for _ in range(30):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.textContent") == name:
                return page.keyboard.press("Enter")
        raise AssertionError(f"{key} never reached {name}")

    page.goto(person.link)
    expect(focused).to_have_text("Nothing is remembered yet")
    tabs_to("Write", "Shift+Tab")
    page.keyboard.type("Bought bread. The safe is behind the clock.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("h1:focus")).to_be_visible()

    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(focused).to_have_text("Keep")
    page.keyboard.press("Escape")
    expect(focused).to_have_text("The safe is behind the clock.")
    page.keyboard.press("Space")
    expect(focused).to_have_text("Keep")
    tabs_to("Erase")
    expect(focused).to_have_text("Done")
    page.keyboard.press("Enter")

    expect(page.locator("h1:focus")).to_be_visible()
    assert person.texts() == ["Bought bread. […]"]


def test_erasing_an_entry_and_then_everything(person, odile):
    person.opens(f"entry/{odile[0]['id']}")
    person.presses("Erase entry")
    person.presses("Erase")
    person.presses("Done")
    expect(person.main).to_contain_text("This entry is gone")

    person.opens("settings")
    person.presses("Erase everything")
    expect(person.dialog.get_by_role("button", name="Erase everything")).to_be_disabled()
    person.enters("Type “erase everything”", "erase everything")

    expect(person.dialog).to_contain_text("Entries deleted1")
    person.presses("Done")
    expect(person.main).to_contain_text("Your memory is erased. Your old links no longer work")
    assert person.texts() == []


def test_a_double_click_selects_a_word_and_never_confirms(person):
    entry = person.wrote("Bought bread. The safe is behind the clock.")
    page = person.page
    page.clock.install()
    person.opens(f"entry/{entry['id']}")

    page.locator(".cell").first.dblclick(position={"x": 20, "y": 10})
    page.clock.run_for(1000)
    assert page.evaluate("getSelection().toString()").strip() == "Bought"
    expect(person.dialog).to_have_count(0)

    person.presses("The safe is behind the clock.")
    person.dialog.get_by_role("button", name="Erase").hover()
    page.mouse.down(click_count=2)  # a slow second click, on the button that has appeared under the pointer
    page.mouse.up(click_count=2)
    assert page.locator("[aria-busy]").count() == 0
    person.presses("Keep")
    assert person.texts() == [entry["text"]]


def test_ticks_outlive_a_new_preview_and_a_change_elsewhere_and_twins_are_told_apart(person):
    person.wrote("Odile rang. Odile rang.")
    other = person.wrote("Fixed the gate.")
    person.opens("log")
    previews(person, "Odile")
    twins = person.dialog.get_by_label("Odile rang")
    twins.first.uncheck()

    person.presses("Preview")
    expect(person.dialog.get_by_role("button", name="Erase 1 match")).to_be_visible()
    person.api.patch(f"/entries/{other['id']}", json={"text": "Fixed the fence."})
    person.comes_back()
    expect(person.dialog).to_contain_text("with your ticks kept")
    person.presses("Erase 1 match")

    expect(person.dialog).to_contain_text("Forgotten")
    assert "Odile rang. […]" in person.texts()


@pytest.mark.parametrize("still_away", [False, True])
def test_an_erasure_whose_reply_was_lost_is_told_truly(person, odile, still_away):
    person.opens("log")
    previews(person, "Odile")
    person.loses_reply("POST", "**/forget")
    if still_away:
        person.page.route(re.compile(r"audit\?limit=[25]0"), lambda route: route.abort())
        person.presses("Erase 2 matches")
        expect(person.page.get_by_role("alert")).to_contain_text("may or may not be erased")
        person.page.route("**/audit?limit=50", lambda route: route.continue_())

    person.presses("Erase 2 matches")

    expect(person.dialog).to_contain_text("It was erased")
    expect(person.dialog).to_contain_text("Entries changed2")
    assert "Odile" not in str(person.texts())


def test_the_last_words_of_an_entry_say_that_it_goes_whole(person):
    entry = person.wrote("Odile rang.", tags=["family"])
    person.opens(f"entry/{entry['id']}")
    person.presses("Odile rang.")
    expect(person.dialog).to_contain_text("it goes whole, with its date, tags and author")
    person.presses("Keep")

    previews(person, "Odile")
    expect(person.dialog).to_contain_text("goes whole, with its tags and author")


def test_forget_can_make_private_instead_and_take_that_back(person, odile):
    def private():
        return [entry["private"] for entry in person.api.get("/entries").json()["items"]]

    person.opens("timeline")
    previews(person, "Odile")
    person.dialog.get_by_label("brought honey").uncheck()

    person.presses("Make private")
    person.sees("Private")
    assert private() == [False, True]

    person.presses("Undo")
    expect(person.main).not_to_contain_text("Private")
    assert private() == [False, False]


def test_bad_input_is_answered_in_the_pages_own_words(person):
    person.opens("cells")
    person.enters("Words that a cell must hold", "word " * 60)
    person.sees("longer than any cell")

    person.presses("Forget")
    person.page.get_by_label("From", exact=True).fill("2025-01-01")
    person.enters("To", "2024-01-01")
    expect(person.dialog).to_contain_text("“From” is later than “To”")


def test_of_two_like_cells_in_an_entry_only_the_chosen_one_goes(person):
    entry = person.wrote("Odile rang. Fixed the gate. Odile rang.")
    person.opens(f"entry/{entry['id']}")
    person.main.get_by_role("button", name="Odile rang.").first.click()
    expect(person.dialog).to_contain_text("the one that you chose goes")

    person.presses("Erase")

    expect(person.page.locator(".sheet")).to_have_text("[…] Fixed the gate. Odile rang.")


def test_a_clause_and_a_source_id_can_go_alone(person):
    person.wrote("Odile came by, and I got the job.")
    person.wrote("Fixed the gate.", "2026-03-15", source_id="notes/Odile.md")
    person.opens("log")
    previews(person, "Odile")
    expect(person.dialog).to_contain_text("Source id")

    person.dialog.get_by_label("Cut only this part").check()
    person.presses("Erase 2 matches")

    expect(person.dialog).to_contain_text("Forgotten")
    assert person.texts() == ["Fixed the gate.", "[…] I got the job."]
    assert "Odile" not in person.api.get("/entries").text

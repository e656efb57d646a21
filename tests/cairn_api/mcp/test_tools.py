import os
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

from cairn_api.mcp import create_server
from cairn_api.mcp.pages import MAX_BYTES
from reverie import Draft
from tests.support.server import CAIRN


def talk(server, conversation, **options):
    async def run():
        async with Client(server, **options) as client:
            return await conversation(client)

    return anyio.run(run)


def call(memory, tool, **arguments):
    return talk(create_server(memory), lambda client: client.call_tool(tool, arguments))


def use(memory, tool, **arguments):
    result = call(memory, tool, **arguments)
    assert not result.is_error, result.content
    assert len(result.content[0].text.encode()) <= MAX_BYTES
    return result.structured_content


def pages(memory, tool, **arguments):
    page = use(memory, tool, **arguments)
    yield page
    while page["next_cursor"]:
        yield (page := use(memory, tool, **arguments, cursor=page["next_cursor"]))


def test_a_client_remembers_recalls_and_forgets_over_stdio(folder, bytes_on_disk):
    command = StdioServerParameters(
        command=CAIRN[0], args=[*CAIRN[1:], "mcp"], env={**os.environ, "CAIRN_STORE": str(folder)}
    )

    async def conversation(client):
        async def use(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result
            return result.structured_content

        await use("remember", text="Zelimir sold me his kayak. It leaks a little.", occurred_at="2026-05-01")
        assert "kayak" in (await use("recall", query="Do I own a boat?"))["hits"][0]["text"]
        assert (await use("overview"))["entries"] == 1
        assert b"zelimir" in bytes_on_disk()

        matches = (await use("preview", about="Zelimir"))["matches"]
        receipt = await use("forget", refs=[match["ref"] for match in matches if match["certain"]])

        assert (receipt["cells_deleted"], receipt["cells_already_sent"], receipt["scrubbed"]) == (1, 1, True)
        assert b"zelimir" not in bytes_on_disk()

    talk(command, conversation)


def test_only_the_tools_that_erase_are_marked_destructive(embedded):
    tools = talk(create_server(embedded), lambda client: client.list_tools()).tools

    assert [tool.name for tool in tools if tool.annotations.destructive_hint] == ["correct_entry", "forget"]
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {
        *("remember", "correct_entry", "correct_notice", "correct_person", "forget")
    }


def test_no_tool_shows_a_private_entry(memory):
    memory.observe("My friend Odile came for tea.", occurred_at="2026-03-01")
    secret = memory.observe("Odile told me about her bankruptcy.", occurred_at="2026-03-02", private=True)

    results = [
        call(memory, "recall", query="Odile's bankruptcy"),
        call(memory, "answer", question="What did Odile tell me about?"),
        call(memory, "answer", question="What do you remember about me?"),
        call(memory, "entries"),
        call(memory, "person", person_id="Odile"),
        call(memory, "correct_person", person_id="Odile", muted=False),
        call(memory, "overview"),
        call(memory, "overview", about="Odile"),
        call(memory, "preview", about="Odile"),
        call(memory, "preview", since="2026-01-01"),
    ]

    for result in results:
        assert "came for tea" in str(result)
        assert "bankruptcy" not in str(result) and secret.id not in str(result)
    assert memory.cell(secret.cells[0].id).last_sent is None


def test_what_a_tool_shows_is_logged_as_sent(memory):
    entry = memory.observe("Odile came for tea. The roof leaks.")

    call(memory, "preview", about="Odile")

    [event] = memory.audit(disclosures=True).items
    assert (event.action, event.cell_ids) == ("mcp", (entry.cells[0].id,))
    assert event.model.startswith("MCP client")
    assert [cell.last_sent is not None for cell in memory.cells().items] == [True, False]


def test_bad_input_reaches_the_client_with_its_cause(embedded):
    result = call(embedded, "remember", text="Tea.", occurred_at="2026-02-30")

    assert result.is_error and "not a real date" in result.content[0].text


def test_an_unknown_or_wrong_argument_is_refused_and_not_echoed(embedded):
    misspelt = call(embedded, "remember", text="A secret.", privat=True)
    wrong = call(embedded, "recall", query=["A secret."] * 10_000)

    assert misspelt.is_error and "no argument 'privat'" in misspelt.content[0].text
    assert wrong.is_error and wrong.content[0].text == "query: Input should be a valid string."
    assert embedded.entries().total == 0


def test_what_is_private_can_be_neither_found_nor_corrected(embedded):
    secret = embedded.observe(
        "I promised my friend Zelimir I'd call on 6 March.", occurred_at="2026-03-02", private=True
    )
    embedded.observe("My friend Odile came for tea.")
    [notice] = embedded.notices(date="2026-03-06")

    def replies(entry_id, notice_id, name):
        return [
            call(embedded, "entry", entry_id=entry_id),
            call(embedded, "correct_entry", entry_id=entry_id, old_text="call", new_text="write"),
            call(embedded, "correct_notice", notice_id=notice_id, state="done"),
            call(embedded, "person", person_id=name),
            call(embedded, "correct_person", person_id=name, muted=True),
            call(embedded, "correct_person", person_id="Odile", same_as=name),
            call(embedded, "correct_person", person_id="Odile", not_in=[entry_id]),
        ]

    refusals = replies(secret.id, notice.id, "Zelimir")

    assert all(one.is_error for one in refusals) and refusals == replies("0" * 16, "0" * 16 + "-1", "Casimir")
    assert use(embedded, "notices", date="2026-03-06")["items"] == []
    assert [one["name"] for one in use(embedded, "people")["items"]] == ["Odile"]
    assert embedded.notices(date="2026-03-06") == [notice] and not embedded.person("Zelimir").muted


def test_a_corrected_notice_or_person_borrows_nothing_from_a_private_entry(embedded):
    embedded.observe("I promised my friend Odile I'd return her ladder on 6 March.", occurred_at="2026-03-02")
    embedded.observe("Returned the ladder to Odile Varnhagen.", occurred_at="2026-03-04", private=True)
    [notice] = use(embedded, "notices", date="2026-03-06")["items"]

    done = use(embedded, "correct_notice", notice_id=notice["id"], state="done")
    muted = use(embedded, "correct_person", person_id="Odile", muted=True)

    assert done == {"id": notice["id"], "state": "done", "snoozed_until": None}
    assert use(embedded, "notices", date="2026-03-06")["items"] == []
    assert (muted["muted"], muted["count"]) == (True, 1) and "Varnhagen" not in str(muted)
    assert "Varnhagen" in str(embedded.person("Odile"))


def test_recall_and_the_list_filter_by_tag_and_author(embedded):
    tagged, authored = embedded.observe("Tea at work.", tags=["work"]), embedded.observe("Likes tea.", author="Claude")

    for wanted, entry in [({"tags": ["work"]}, tagged), ({"author": "Claude"}, authored), ({"author": ""}, tagged)]:
        rows = use(embedded, "recall", query="tea", **wanted)["hits"] + use(embedded, "entries", **wanted)["items"]
        assert [row["entry_id"] for row in rows] == [entry.id] * 2


def test_a_list_of_people_is_logged_though_it_has_no_cells(embedded):
    embedded.observe("My friend Odile came for tea.")

    use(embedded, "people")

    [event] = embedded.audit(disclosures=True).items
    assert (event.counts["people"], event.outcome) == (1, "answered")


def test_words_that_a_day_already_holds_are_not_added_again(embedded):
    held = embedded.observe("Odile came for tea. The roof leaks.", occurred_at="2026-03-01T09:00")

    def remembered(text, day="2026-03-01", **more):
        return use(embedded, "remember", text=text, occurred_at=day, **more)["entry_id"]

    assert remembered(held.text) == remembered("the roof  leaks") == held.id and embedded.entries().total == 1
    assert len({held.id, remembered("The roof leaks.", "2026-03-02"), remembered("The roof leaks badly.")}) == 3
    assert remembered(held.text, private=True, tags=["house"]) == remembered(held.text) == held.id
    assert (embedded.entry(held.id).private, embedded.entry(held.id).tags) == (True, ("house",))


def test_correcting_an_entry_erases_the_old_words(embedded, bytes_on_disk):
    entry = embedded.observe("My locker code is 7xk41q. My bike is red.")
    assert call(embedded, "correct_entry", entry_id=entry.id, old_text="My", new_text="A").is_error

    assert use(embedded, "correct_entry", entry_id=entry.id, old_text="7xk41q", new_text="1234")["scrubbed"]

    assert embedded.entry(entry.id).text == "My locker code is 1234. My bike is red."
    assert b"7xk41q" not in bytes_on_disk()


@pytest.mark.parametrize(
    "reply", [ElicitResult(action="decline"), ElicitResult(action="accept", content={"erase": False})]
)
def test_nothing_is_erased_when_the_person_says_no(embedded, reply):
    entry, asked = embedded.observe("Zelimir sold me his kayak."), []
    refs = [match.ref for match in embedded.plan_forget("Zelimir").matches]

    async def person(_, question):
        asked.append(question.message)
        return reply

    async def conversation(client):
        change = {"entry_id": entry.id, "old_text": "kayak", "new_text": ""}
        return [await client.call_tool("forget", {"refs": refs}), await client.call_tool("correct_entry", change)]

    assert all(one.is_error for one in talk(create_server(embedded), conversation, elicitation_callback=person))
    assert "Erase 1 match" in asked[0] and "kayak" in asked[1] and embedded.entry(entry.id) == entry


def test_a_long_entry_is_clipped_in_a_list_and_can_be_read_whole(embedded):
    text, tags = 'Ошибка\t"五"\x01 here. ' * 900, [f"{number}{'é' * 200}" for number in range(100)]
    entry = embedded.observe(text, tags=tags, author="\x01" * 256, source_id="\x01" * 512)

    [row], [match] = use(embedded, "entries")["items"], use(embedded, "preview", since="2000-01-01")["matches"]

    assert {"text", "tags"} <= set(row["clipped"]) and "text" in match["clipped"] and text.startswith(row["text"])
    assert "".join(page["text"] for page in pages(embedded, "entry", entry_id=entry.id)) == text


def test_pages_show_each_row_once_and_only_a_shown_row_is_logged(embedded):
    drafts = [Draft(f"Swam {n} lengths.", f"{1700 + n}-01-01", private=n % 2 == 0 or n > 180) for n in range(290)]
    embedded.observe_many(drafts)
    public = [draft.text for draft in drafts if not draft.private]

    first = use(embedded, "preview", since="1600-01-01")

    [event] = embedded.audit(disclosures=True).items
    assert first["next_cursor"] and set(event.entry_ids) == {match["entry_id"] for match in first["matches"]}
    assert [one["text"] for page in pages(embedded, "preview", since="1600-01-01") for one in page["matches"]] == public
    assert [one["text"] for page in pages(embedded, "entries") for one in page["items"]] == public[::-1]


def test_forgetting_page_by_page_skips_no_match(embedded):
    embedded.observe(" ".join(f"Zelimir swam {number} lengths." for number in range(150)))

    for page in pages(embedded, "preview", about="Zelimir"):
        use(embedded, "forget", refs=[match["ref"] for match in page["matches"]])

    assert embedded.entries().total == 0


def test_the_docs_list_each_tool_with_its_arguments(embedded):
    page = (Path(__file__).parents[3] / "docs/mcp.md").read_text()

    for tool in talk(create_server(embedded), lambda client: client.list_tools()).tools:
        required = tool.input_schema.get("required", [])
        arguments = ", ".join(name + "?" * (name not in required) for name in tool.input_schema["properties"])
        assert f"| `{tool.name}` | `{arguments}` |" in page

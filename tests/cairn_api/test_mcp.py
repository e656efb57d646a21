import os

import anyio
from mcp import Client, StdioServerParameters

from cairn_api.mcp import create_server
from tests.support.server import CAIRN


def talk(server, conversation):
    async def run():
        async with Client(server) as client:
            return await conversation(client)

    return anyio.run(run)


def call(memory, tool, **arguments):
    return talk(create_server(memory), lambda client: client.call_tool(tool, arguments))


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


def test_only_forget_is_marked_destructive(embedded):
    tools = talk(create_server(embedded), lambda client: client.list_tools()).tools

    assert {tool.name for tool in tools} == {"remember", "recall", "overview", "preview", "forget"}
    assert [tool.name for tool in tools if tool.annotations.destructive_hint] == ["forget"]
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {"recall", "overview", "preview"}


def test_no_tool_shows_a_private_entry(memory):
    memory.observe("My friend Odile came for tea.", occurred_at="2026-03-01")
    secret = memory.observe("Odile told me about her bankruptcy.", occurred_at="2026-03-02", private=True)

    results = [
        call(memory, "recall", query="Odile's bankruptcy"),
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

"""Claude's memory tool, under the SDK's own tool runner and a Claude on loopback."""

import re
from pathlib import Path

import anthropic
import anyio
import pytest
from anthropic.tools import ToolError

from cairn_api.memory_tool import AsyncMemoryTool, MemoryTool
from tests.support.llm_server import LlmServer, Scripted

_CHAT = {"model": "claude-test", "max_tokens": 100, "messages": [{"role": "user", "content": "Hello"}]}


def claude_playing(*commands):
    def turn(number, command):
        content = [{"type": "tool_use", "id": f"toolu_{number}", "name": "memory", "input": command}]
        message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "claude-test"}
        usage = {"input_tokens": 1, "output_tokens": 1}
        return Scripted(raw={**message, "content": content, "stop_reason": "tool_use", "usage": usage})

    return LlmServer([*(turn(*one) for one in enumerate(commands)), "Done."])


def results(claude):
    return [request.prompt[0] for request in claude.requests[1:]]


def run(memory, command, **arguments):
    return MemoryTool(memory).call({"command": command, **arguments})


def test_the_runner_plays_all_six_commands_and_a_forgotten_topic_leaves_the_notes(embedded, bytes_on_disk):
    draft, kept = "/memories/draft.md", "/memories/friends/zelimir.md"
    with claude_playing(
        {"command": "create", "path": draft, "file_text": "Likes tea.\nZelimir sold them a canoe.\n"},
        {"command": "str_replace", "path": draft, "old_str": "canoe", "new_str": "kayak"},
        {"command": "insert", "path": draft, "insert_line": 1, "insert_text": "Lives in Utrecht.\n"},
        {"command": "rename", "old_path": draft, "new_path": kept},
        {"command": "create", "path": "/memories/tmp/scratch.md", "file_text": "Locker 7xk41q."},
        {"command": "delete", "path": "/memories/tmp"},
        {"command": "view", "path": "/memories"},
        {"command": "view", "path": kept},
    ) as claude:
        client = anthropic.Anthropic(api_key="dummy", base_url=claude.url)
        client.beta.messages.tool_runner(**_CHAT, tools=[MemoryTool(embedded)]).until_done()
    *_, listing, shown = results(claude)

    assert len(results(claude)) == 8 and not any(result.get("is_error") for result in results(claude))
    assert listing["content"].splitlines()[1:] == [f"56B\t{kept}"]
    assert shown["content"].endswith("1\tLikes tea.\n     2\tLives in Utrecht.\n     3\tZelimir sold them a kayak.")
    assert embedded.recall("kayak")[0].author == "Claude" and embedded.cells(q="kayak").items[0].last_sent
    assert b"zelimir" in bytes_on_disk() and b"7xk41q" not in bytes_on_disk() and b"canoe" not in bytes_on_disk()

    embedded.forget([match.ref for match in embedded.plan_forget("Zelimir").matches if match.certain])

    path = run(embedded, "view", path="/memories").split("\t")[-1]
    assert run(embedded, "view", path=path).endswith("2\tLives in Utrecht.\n     3\t[…]")
    assert b"zelimir" not in bytes_on_disk()


def test_the_async_runner_gets_results_and_errors(embedded):
    async def story(claude):
        client = anthropic.AsyncAnthropic(api_key="dummy", base_url=claude.url)
        await client.beta.messages.tool_runner(**_CHAT, tools=[AsyncMemoryTool(MemoryTool(embedded))]).until_done()

    create = {"command": "create", "path": "/memories/a.md", "file_text": "Likes tea."}
    with claude_playing(create, create) as claude:
        anyio.run(story, claude)

    assert [bool(result.get("is_error")) for result in results(claude)] == [False, True]
    assert embedded.entries().total == 1


def test_only_claudes_own_notes_that_are_not_private_can_be_reached(embedded):
    own = embedded.observe("My diary.", tags=["/memories/diary.md"])
    run(embedded, "create", path="/memories/health.md", file_text="Has migraines.")
    hidden = embedded.edit(embedded.recall("migraines")[0].entry_id, private=True).entry

    assert run(embedded, "view", path="/memories/").endswith("(none)")
    for path in ("/memories/health.md", "/memories/diary.md", f"/memories/{hidden.id}.md"):
        for command in ("view", "delete"):
            with pytest.raises(ToolError, match="does not exist"):
                run(embedded, command, path=path)
    run(embedded, "create", path="/memories/health.md", file_text="Runs daily.")
    MemoryTool(embedded).clear_all_memory()

    assert embedded.entries().items == [hidden, own] and embedded.audit(disclosures=True).items == []


def test_a_view_logs_the_lines_that_it_shows(embedded):
    run(embedded, "create", path="/memories/a.md", file_text="Likes tea.\nHas migraines.\n")

    MemoryTool(embedded, model="claude-test").call({"command": "view", "path": "/memories/a.md", "view_range": [1, 1]})

    [event] = embedded.audit(disclosures=True).items
    assert (event.action, event.model) == ("memory_tool", "claude-test")
    assert [cell.last_sent is not None for cell in embedded.cells().items] == [True, False]


def test_a_note_is_not_taken_for_the_persons_own_promise(embedded):
    promise = "I promised Odile I'd return her ladder on 6 March 2099."
    run(embedded, "create", path="/memories/a.md", file_text=promise)
    own = embedded.observe(promise.replace("ladder", "drill"))

    assert [notice.entry_id for notice in embedded.notices(date="2099-03-06") if not notice.author] == [own.id]
    assert {line.author for line in embedded.person("Odile").mentions if "ladder" in line.text} == {"Claude"}


def test_bad_paths_and_commands_are_refused_and_change_nothing(embedded):
    run(embedded, "create", path="/memories/a/b.md", file_text="Tea. Tea.")
    before, note = embedded.entries().items, "/memories/a/b.md"
    paths = ["/notes", "/memories/../x", "/memories/a/..", "/memoriesx/a", "/memories/%2e%2e/x", "/memories/..\\x"]
    paths += ["memories/x", "/memories", "/memories//x", "/memories/" + "x" * 300, "/memories/a", f"{note}/c", ""]

    for command in [
        *({"command": "create", "path": path, "file_text": "x"} for path in paths),
        *({"command": "rename", "old_path": note, "new_path": path} for path in paths),
        {"command": "rename", "old_path": "/memories/a", "new_path": "/memories/a/c"},
        {"command": "delete", "path": "/memories"},
        {"command": "create", "path": "/memories/empty.md", "file_text": ""},
        {"command": "str_replace", "path": note, "old_str": "Tea", "new_str": "Milk"},
        {"command": "str_replace", "path": note, "old_str": "Tea. Tea.", "new_str": ""},
        {"command": "insert", "path": note, "insert_line": 2, "insert_text": "x"},
        {"command": "view", "path": note, "view_range": [5, 9]},
        {"command": "view", "path": 7},
        {"command": "view"},
        {"command": "format"},
        "view",
    ]:
        with pytest.raises(ToolError):
            MemoryTool(embedded).call(command)
    assert embedded.entries().items == before


def test_the_snippet_in_the_docs_runs(embedded, folder, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    [snippet] = [one for one in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "MemoryTool" in one]

    with claude_playing({"command": "create", "path": "/memories/tea.md", "file_text": "Takes tea black."}) as claude:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url)
        exec(snippet.replace("~/.cairn", str(folder)), {})

    assert [entry.text for entry in embedded.entries().items] == ["Takes tea black."]

import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from cairn_api.llm import ModelFailure, Reply, Usage, connect
from tests.support.llm_server import LlmServer, Scripted

SECRET = "my locker code is 7xk41q"


def ask(env, prompt=SECRET):
    return connect(env).complete(system="Be brief.", prompt=prompt, max_tokens=50)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("cairn_api.llm.exchange.PAUSES", (0.01, 0.01))


def test_a_question_gets_its_answer_model_and_usage(server, protocol):
    server.reply = "Günaydın."

    assert ask(server.env(protocol, CAIRN_MODEL="small")) == Reply("Günaydın.", "small", Usage(11, 7))
    [request] = server.requests
    assert (request.protocol, request.system, request.prompt) == (protocol, "Be brief.", SECRET)
    assert request.body["max_tokens"] == 8_192


@pytest.mark.parametrize("suffix", ["", "/", "/v1", "/v1/"])
def test_the_base_url_may_end_in_v1_or_not(server, protocol, suffix):
    ask(server.env(protocol, CAIRN_LLM_BASE_URL=server.url + suffix))

    assert server.requests[0].path in ("/v1/messages", "/v1/chat/completions")


@pytest.mark.parametrize(("sent", "kept"), [(None, None), ((9, None), Usage(9, None)), (("9", -1), None)])
def test_usage_that_the_provider_left_out_stays_missing(server, protocol, sent, kept):
    server.reply = Scripted(usage=sent)

    assert ask(server.env(protocol)).usage == kept


def test_cached_input_counts_and_only_text_blocks_are_read(server):
    server.reply = Scripted(
        raw={
            "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Yes."}],
            "usage": {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300},
        }
    )

    assert ask(server.env()) == Reply("Yes.", "claude-sonnet-4-6", Usage(321, None))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        *[(Scripted(SECRET, status=status), str(status)) for status in (400, 401, 404, 418, 429, 500, 529)],
        (Scripted(SECRET, stop_reason="refusal"), "refused"),
        (Scripted(SECRET, stop_reason="max_tokens"), "cut off"),
        (Scripted(SECRET, stop_reason="model_context_window_exceeded"), "cut off"),
        (Scripted(SECRET, status=402), "payment"),
        (Scripted(f"<think>{SECRET}"), "cut off"),
        (Scripted(f"<think>{SECRET}</think>"), "empty"),
        (Scripted(" \n"), "empty"),
        (Scripted("\ud800"), "malformed"),
        (Scripted(raw=f"<html>{SECRET}</html>", headers={"content-type": "text/html"}), "malformed"),
        (Scripted(raw=b"\xff\xfe{"), "malformed"),
        (Scripted(raw="[]"), "malformed"),
        (Scripted(raw={"content": [{"type": "text"}], "choices": [{"message": {"content": 7}}]}), "malformed"),
        (Scripted(headers={"content-length": 9999}), "broke the connection"),
    ],
)
def test_a_failure_names_its_cause_and_quotes_nothing(server, protocol, reply, cause):
    server.reply = reply
    env = server.env(protocol, CAIRN_LLM_API_KEY="dummy-key")

    with pytest.raises(ModelFailure, match=cause) as failure:
        ask(env)

    logged = "".join(traceback.format_exception(failure.value))
    assert "7xk41q" not in logged
    assert "dummy-key" not in logged


@pytest.mark.parametrize(("finish", "cause"), [("error", "failed in the middle"), ("model_length", "context window")])
def test_half_a_reply_does_not_pass_as_whole(server, finish, cause):
    server.reply = Scripted(raw={"choices": [{"message": {"content": "Half a"}, "finish_reason": finish}]})

    with pytest.raises(ModelFailure, match=cause):
        ask(server.env("openai-chat"))


@pytest.mark.parametrize("reply", ["<think>\nHm.\n</think>\n\nYes.", "Hm.</think>Yes."])
def test_thoughts_are_no_part_of_the_reply(server, protocol, reply):
    server.reply = reply

    assert ask(server.env(protocol)).text == "Yes."


def test_a_model_has_room_to_think_and_a_setting_changes_that(server, protocol):
    server.reply = lambda sent: Scripted(
        "Yes.", stop_reason="end_turn" if sent.body["max_tokens"] > 3_000 else "max_tokens"
    )

    assert ask(server.env(protocol)).text == "Yes."
    assert ask(server.env(protocol, CAIRN_LLM_MAX_TOKENS="64000")).text == "Yes."
    with pytest.raises(ModelFailure, match="CAIRN_LLM_MAX_TOKENS"):
        ask(server.env(protocol, CAIRN_LLM_MAX_TOKENS="100"))
    assert [sent.body["max_tokens"] for sent in server.requests] == [8_192, 64_000, 100]


def test_a_key_without_a_workspace_is_told_to_name_one(server):
    refusal = Scripted("The anthropic-workspace-id header is required.", status=400)
    server.reply = lambda sent: sent.headers.get("anthropic-workspace-id", refusal)

    with pytest.raises(ModelFailure, match="CAIRN_LLM_WORKSPACE_ID"):
        ask(server.env())
    assert ask(server.env(CAIRN_LLM_WORKSPACE_ID="wrkspc_1")).text == "wrkspc_1"


def test_a_local_server_that_has_no_claude_leads_to_the_setting(server, protocol):
    server.reply = Scripted(status=404)

    with pytest.raises(ModelFailure, match=r"the default.*Set CAIRN_MODEL"):
        ask(server.env(protocol))


@pytest.mark.parametrize("read", [4_096, 2_050])
def test_a_server_that_drops_part_of_the_prompt_is_found_out(server, protocol, read):
    server.reply = [Scripted(usage=(read, 7)), Scripted("Whole.", usage=(4_400, 7))]

    with pytest.raises(ModelFailure, match="OLLAMA_CONTEXT_LENGTH"):
        ask(server.env(protocol), "word " * 4_300)
    assert ask(server.env(protocol), "word " * 4_300).text == "Whole."


def test_a_dropped_connection_is_retried(server, protocol):
    server.reply = [Scripted(headers={"content-length": 9999}), "Here now."]

    assert ask(server.env(protocol)).text == "Here now."


@pytest.mark.parametrize(("status", "advice", "requests"), [(529, "false", 1), (400, "true", 3)])
def test_the_providers_advice_on_retrying_is_followed(server, protocol, status, advice, requests):
    server.reply = Scripted(status=status, headers={"x-should-retry": advice})

    with pytest.raises(ModelFailure, match=str(status)):
        ask(server.env(protocol))
    assert len(server.requests) == requests


def test_a_server_that_has_stopped_is_unreachable(protocol):
    with LlmServer() as stopped:
        pass

    with pytest.raises(ModelFailure, match="unreachable"):
        ask(stopped.env(protocol))


@pytest.mark.parametrize("reply", [Scripted(hang=True), Scripted(drip=0.1)], ids=["silent", "dripping"])
def test_a_slow_server_is_given_up_on(server, protocol, reply):
    server.reply = reply

    with pytest.raises(ModelFailure, match="timed out"):
        ask(server.env(protocol, CAIRN_LLM_TIMEOUT="0.3"))


def test_a_passing_overload_is_retried(server, protocol):
    server.reply = [Scripted(status=529), Scripted(status=429), "Here now."]

    assert ask(server.env(protocol)).text == "Here now."


@pytest.mark.parametrize("wait", ["3600", "Fri, 31 Dec 2100 23:59:59 GMT"])
def test_nobody_waits_out_a_long_retry_after(server, protocol, wait):
    server.reply = Scripted(status=429, headers={"retry-after": wait})

    with pytest.raises(ModelFailure, match="429"):
        ask(server.env(protocol))
    assert len(server.requests) == 1


def test_a_redirect_is_not_followed(server, protocol):
    with LlmServer() as elsewhere:
        server.reply = Scripted(status=307, headers={"location": f"{elsewhere.url}/v1/messages"})

        with pytest.raises(ModelFailure, match="redirect"):
            ask(server.env(protocol, CAIRN_LLM_API_KEY="dummy-key"))
        assert elsewhere.requests == []


def test_a_local_model_is_not_asked_through_a_proxy(server, protocol, monkeypatch):
    with LlmServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")

        ask(server.env(protocol))
        assert (len(server.requests), proxy.requests) == (1, [])


def test_many_calls_wait_at_once_and_each_gets_its_own_reply(server, protocol):
    server.reply = Scripted(lambda request: request.prompt, hang=True)
    client = connect(server.env(protocol))
    prompts = [f"call {number}" for number in range(120)]

    with ThreadPoolExecutor(len(prompts)) as pool:
        replies = pool.map(lambda prompt: client.complete(system="", prompt=prompt, max_tokens=5), prompts)
        server.wait_for(len(prompts))
        server.release()

    assert [reply.text for reply in replies] == prompts

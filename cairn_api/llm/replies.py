"""Reading a reply. Providers leave out and mistype fields, so none is trusted."""

import re
from typing import Any

from cairn_api.llm.client import ModelFailure, Reply, Unfinished, Usage

MALFORMED = "The model's reply was malformed. Check that the endpoint speaks the protocol in CAIRN_LLM_PROTOCOL."
_REFUSALS = ("refusal", "content_filter")
_AT_THE_LIMIT = ("max_tokens", "length")
_OUT_OF_CONTEXT = ("model_context_window_exceeded", "model_length")
_CUT_OFFS = ("pause_turn", "tool_use", "tool_calls")
_CUT_OFF = "The model's reply was cut off before its end, so it is not shown."
_USUAL_WINDOWS = (2_048, 4_096, 8_192)


def from_message(body: Any, asked: str) -> Reply:
    """A reply in Anthropic's protocol."""
    blocks = _field(body, "content")
    if not isinstance(blocks, list):
        raise ModelFailure(MALFORMED)
    counts = _field(body, "usage")
    read = _count(counts, "input_tokens")
    if read is not None:  # this protocol counts cached input apart
        read += sum(_count(counts, f"cache_{kind}_input_tokens") or 0 for kind in ("creation", "read"))
    return _reply(
        [_field(block, "text") for block in blocks if _field(block, "type") == "text"],
        _field(body, "stop_reason"),
        _model(body, asked),
        Usage(read, _count(counts, "output_tokens")),
    )


def from_chat_completion(body: Any, asked: str) -> Reply:
    """A reply in OpenAI's protocol."""
    choices = _field(body, "choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    message = _field(choice, "message")
    if not isinstance(message, dict):
        raise ModelFailure(MALFORMED)
    content = message.get("content") or ""
    parts = content if isinstance(content, list) else [{"type": "text", "text": content}]
    counts = _field(body, "usage")
    return _reply(
        [_field(part, "text") for part in parts if _field(part, "type") == "text"],
        "refusal" if message.get("refusal") else _field(choice, "finish_reason"),
        _model(body, asked),
        Usage(_count(counts, "prompt_tokens"), _count(counts, "completion_tokens")),
    )


def check_read_whole(reply: Reply, request: str) -> None:
    """Some local servers drop what does not fit their window and answer anyway. Only their count gives it away."""
    read = (reply.usage and reply.usage.input_tokens) or 0
    pieces = len(re.findall(r"\w+|[^\w\s]+", request))  # nearly every one takes a token or more
    fills_a_window = any(window - 1 <= read <= window for window in _USUAL_WINDOWS)
    if fills_a_window or _USUAL_WINDOWS[0] / 2 <= read < 0.8 * pieces:
        raise Unfinished(
            f"The model's server seems to have read only {read:,} tokens of the request, so its reply is not shown. "
            "Give it a larger context window: OLLAMA_CONTEXT_LENGTH for Ollama, or --ctx-size for llama-server.",
            reply.usage,
        )


def _reply(parts: list[Any], stop: Any, model: str, counts: Usage) -> Reply:
    usage = None if counts == Usage(None, None) else counts
    if stop in _REFUSALS:
        raise Unfinished("The model refused to answer.", usage)
    if stop == "error":
        raise ModelFailure("The model's provider failed in the middle of the reply. Try again.")
    if stop in _OUT_OF_CONTEXT:
        raise ModelFailure("The model's reply was cut off: the request is too long for its context window.")
    if stop in _AT_THE_LIMIT:
        raise Unfinished(f"{_CUT_OFF} Raise CAIRN_LLM_MAX_TOKENS, or a local server's context window.", usage)
    if stop in _CUT_OFFS:
        raise Unfinished(_CUT_OFF, usage)
    if not all(_is_text(part) for part in parts):
        raise ModelFailure(MALFORMED)
    # Thoughts come first. Their opening tag is missing where the server's template wrote it for the model.
    text = "".join(parts).split("</think>", 1)[-1].strip()
    if text.startswith("<think>"):
        raise Unfinished(_CUT_OFF, usage)
    if not text:
        raise Unfinished("The model's reply was empty.", usage)
    return Reply(text, model, usage)


def _model(body: Any, asked: str) -> str:
    named = _field(body, "model")
    return str(named) if named and _is_text(named) else asked


def _is_text(value: Any) -> bool:
    """JSON can carry a lone surrogate, which no terminal, file or HTTP reply can."""
    return isinstance(value, str) and not any("\ud800" <= character <= "\udfff" for character in value)


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _count(counts: Any, name: str) -> int | None:
    count = _field(counts, name)
    return count if type(count) is int and count >= 0 else None

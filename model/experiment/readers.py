"""Readers answer a question from a context. Every arm of a run has the same one, with the same prompt."""

import json
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Literal, Protocol

from cairn_api.llm import ModelFailure, NoModel, Usage
from cairn_api.llm.client import Unfinished
from cairn_api.llm.exchange import exchange
from cairn_api.llm.keys import key_source
from cairn_api.llm.settings import Endpoint, endpoint_from
from model.experiment.dataset import Record
from model.experiment.errors import ExperimentError
from model.experiment.rows import Reading, digest

SYSTEM = (
    "Answer the question from the context, in a few words. "
    'If the context does not contain the answer, answer "unknown".'
)
PROMPT = "Context:\n{context}\n\nQuestion: {question}\nAnswer:"
MAX_TOKENS = 64
LOCAL_MODEL = "google/flan-t5-base"
MISSING_STEP = (
    "For accuracy, install the local reader with `pip install -e '.[models]'`, "
    "or add Claude's key with `cairn key set`, or pass --base-url and --model."
)


class Identity(Record):
    """Who reads. Only a reader at Anthropic's own API is of the kind `claude`."""

    kind: Literal["claude", "endpoint", "local", "none"]
    model: str | None = None
    revision: str | None = None
    url: str | None = None
    protocol: str | None = None


class Reader(Protocol):
    @property
    def identity(self) -> Identity: ...

    @property
    def external_host(self) -> str | None:
        """Where prompts go, if they leave this machine."""

    def check(self, prompt: str) -> None:
        """Raise `ExperimentError` if the prompt is known not to fit the reader's window."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> Reading: ...


def prompt_for(question: str, context: Sequence[str]) -> str:
    return PROMPT.format(context="\n".join(context) or "(empty)", question=question)


class NoReader:
    identity = Identity(kind="none")
    external_host = None

    def check(self, prompt: str) -> None:
        """Without a reader there is no window."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> Reading:
        return Reading()


class HttpReader:
    """Claude or any endpoint, through the clients that briefings use."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self.external_host = None if endpoint.is_loopback else endpoint.host
        self.identity = Identity(
            kind="claude" if endpoint.is_anthropic else "endpoint",
            model=endpoint.model,
            url=endpoint.url,
            protocol=endpoint.protocol,
        )

    def check(self, prompt: str) -> None:
        """Only the server knows its window. Its refusal is a failure, which leaves the run partial."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> Reading:
        endpoint = replace(self._endpoint, protocol=protocol or self._endpoint.protocol)
        sent: list[bytes] = []
        started = time.perf_counter()
        try:
            reply = exchange(endpoint, system=SYSTEM, prompt=prompt, max_tokens=max_tokens, tap=sent.append)
            reading, usage = Reading(answer=reply.text, model=reply.model), reply.usage
        except Unfinished as unfinished:
            reading, usage = Reading(answer="", unfinished=str(unfinished)), unfinished.usage
        except ModelFailure as failure:
            return Reading(failure=str(failure))
        usage = usage or Usage(None, None)
        measured = {
            "seconds": round(time.perf_counter() - started, 4),
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
            "request": request_digest(sent[-1]),
        }
        return reading.model_copy(update=measured)


def request_digest(body: bytes) -> str:
    """Equal for two requests that differ only in how their protocols spell the system prompt and the limit."""
    request = json.loads(body)
    if "system" in request:
        request["messages"].insert(0, {"role": "system", "content": request.pop("system")})
    if "max_completion_tokens" in request:
        request["max_tokens"] = request.pop("max_completion_tokens")
    return digest(json.dumps(request, sort_keys=True).encode())[:12]


def choose(kind: str, env: Mapping[str, str], model: str | None) -> Reader:
    """The reader that was asked for. `auto` takes an endpoint, else Claude, else the local model, else none."""
    if kind == "auto":
        kind = _best_available(env, model)
    if kind == "none":
        return NoReader()
    if kind == "local":
        if not _can_read_locally():
            raise ExperimentError(f"The local reader is not installed. {MISSING_STEP}")
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        from model.experiment.local_reader import LocalReader

        return LocalReader(model or LOCAL_MODEL)
    settings = {**env, "CAIRN_MODEL": model or env.get("CAIRN_MODEL", "")}
    if kind == "claude":
        settings.update(CAIRN_LLM_BASE_URL="", CAIRN_LLM_PROTOCOL="")
    elif not (settings.get("CAIRN_LLM_BASE_URL", "").strip() and settings["CAIRN_MODEL"].strip()):
        # The default model is Claude, whose name must not stand over another model's figures.
        raise ExperimentError("An endpoint needs both --base-url and --model.")
    try:
        return HttpReader(endpoint_from(settings))
    except NoModel as missing:
        raise ExperimentError(str(missing)) from None


def _best_available(env: Mapping[str, str], model: str | None) -> str:
    if env.get("CAIRN_LLM_BASE_URL", "").strip():
        return "endpoint"
    if key_source(env) or (model or "").startswith("claude"):
        return "claude"
    return "local" if model or _can_read_locally() else "none"


def _can_read_locally() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))

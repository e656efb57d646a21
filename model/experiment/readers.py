"""Readers answer a question from a context. Every arm of a run has the same one, with the same prompt."""

import hashlib
import json
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from cairn_api.llm import ModelFailure, NoModel, Usage
from cairn_api.llm.client import Unfinished
from cairn_api.llm.exchange import exchange
from cairn_api.llm.keys import key_source
from cairn_api.llm.settings import DEFAULT_MAX_TOKENS, Endpoint, endpoint_from
from model.experiment.dataset import ExperimentError
from model.experiment.runs import PROMPT, SYSTEM, ReaderIdentity, ReaderResult, digest

LOCAL_MODEL = "google/flan-t5-base"
_LOCAL_MAX_TOKENS = 64
MISSING_STEP = (
    "For accuracy, install the local reader with `pip install -e '.[models]'`, "
    "or add Claude's key with `cairn key set`, or pass --base-url and --model."
)


class Reader(Protocol):
    @property
    def identity(self) -> ReaderIdentity: ...

    @property
    def external_host(self) -> str | None:
        """Where prompts go, if they leave this machine."""

    def check(self, prompt: str) -> None:
        """Raise `ExperimentError` if the prompt is known not to fit the reader's window."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> ReaderResult: ...


def usual_max_tokens(reader: Reader) -> int:
    """A model behind an endpoint may think before it answers, and the local reader does not."""
    return DEFAULT_MAX_TOKENS if isinstance(reader, HttpReader) else _LOCAL_MAX_TOKENS


def prompt_for(question: str, context: Sequence[str]) -> str:
    return PROMPT.format(context="\n".join(context) or "(empty)", question=question)


class NoReader:
    identity = ReaderIdentity(kind="none")
    external_host = None

    def check(self, prompt: str) -> None:
        """Without a reader there is no window."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> ReaderResult:
        return ReaderResult()


class HttpReader:
    """Claude or any endpoint, through the clients that briefings use."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self.external_host = None if endpoint.is_loopback else endpoint.host
        self.identity = ReaderIdentity(
            kind="claude" if endpoint.is_anthropic else "endpoint",
            model=endpoint.model,
            url=endpoint.url,
            protocol=endpoint.protocol,
        )

    def check(self, prompt: str) -> None:
        """Only the server knows its window. Its refusal is a failure, which leaves the run partial."""

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> ReaderResult:
        endpoint = replace(self._endpoint, protocol=protocol or self._endpoint.protocol)
        sent: list[bytes] = []
        started = time.perf_counter()
        try:
            reply = exchange(endpoint, system=SYSTEM, prompt=prompt, max_tokens=max_tokens, tap=sent.append)
            reading, usage = ReaderResult(answer=reply.text, model=reply.model), reply.usage
        except Unfinished as unfinished:
            reading, usage = ReaderResult(answer="", unfinished=str(unfinished)), unfinished.usage
        except ModelFailure as failure:
            return ReaderResult(failure=str(failure))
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


def choose_reader(kind: str, env: Mapping[str, str], model: str | None) -> Reader:
    """The reader that was asked for. `auto` takes an endpoint, else Claude, else the local model, else none."""
    if kind == "auto":
        kind = _best_available(env, model)
    if kind == "none":
        return NoReader()
    if kind == "local":
        if not _can_read_locally():
            raise ExperimentError(f"The local reader is not installed. {MISSING_STEP}")
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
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


class LocalReader:
    """A sequence-to-sequence model on this machine, decoded greedily. Its libraries are an extra, imported at need."""

    external_host = None

    def __init__(self, name: str) -> None:
        self._name = name
        self._tokenizer = self._load("AutoTokenizer")
        self.identity = ReaderIdentity(kind="local", model=name, revision=_revision(name))

    def check(self, prompt: str) -> None:
        length, window = self._encoded(prompt).input_ids.shape[1], self._tokenizer.model_max_length
        if length > window:
            raise ExperimentError(
                f"A prompt of {length} tokens does not fit the {window} that {self._name} reads, and no context is "
                "cut. Use fewer facts, a lower --top-k or --budget, --suite haystack, or a reader with a wider window."
            )

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> ReaderResult:
        model, inputs = self._model, self._encoded(prompt)
        started = time.perf_counter()
        output = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False, num_beams=1)[0]
        finished = output[-1] == self._tokenizer.eos_token_id
        return ReaderResult(
            answer=self._tokenizer.decode(output, skip_special_tokens=True).strip() if finished else "",
            unfinished=None if finished else "The reply was cut off before its end.",
            input_tokens=inputs.input_ids.shape[1],
            output_tokens=len(output) - 1,  # the first is the decoder's start mark
            seconds=round(time.perf_counter() - started, 4),
        )

    @cached_property
    def _model(self) -> Any:
        return self._load("AutoModelForSeq2SeqLM")

    def _encoded(self, prompt: str) -> Any:
        return self._tokenizer(f"{SYSTEM}\n\n{prompt}", return_tensors="pt", truncation=False)

    def _load(self, loader: str) -> Any:
        import transformers

        logging: Any = transformers.logging
        logging.set_verbosity_error()
        # The cache first, with no network call and no progress bar; failing that, a download that shows its progress.
        for cached_only, set_bars in ((True, logging.disable_progress_bar), (False, logging.enable_progress_bar)):
            set_bars()
            try:
                return getattr(transformers, loader).from_pretrained(self._name, local_files_only=cached_only)
            except Exception as error:  # the hub and the loaders share no base class
                cause = type(error).__name__
        raise ExperimentError(
            f"The local reader {self._name} can't be loaded ({cause}). --model must name a sequence-to-sequence model "
            "on Hugging Face, or its folder; the first run downloads it. `--reader none` needs no model."
        )


def _revision(name: str) -> str:
    """The hub's commit, after which its cache names the folder; for a folder of one's own, a digest of its files."""
    from huggingface_hub import try_to_load_from_cache

    if not Path(name).is_dir():
        return Path(str(try_to_load_from_cache(name, "config.json"))).parent.name
    digests = []
    for path in sorted(filter(Path.is_file, Path(name).iterdir())):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return digest(b"".join(digests))

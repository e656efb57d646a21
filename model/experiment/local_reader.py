"""A sequence-to-sequence model on this machine, decoded greedily: the reader that needs no key."""

import os
import time
from functools import cached_property
from pathlib import Path
from typing import Any

from model.experiment.errors import ExperimentError
from model.experiment.readers import SYSTEM, Identity
from model.experiment.rows import Reading


class LocalReader:
    external_host = None

    def __init__(self, name: str) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        import transformers

        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self._name = name
        self._tokenizer = self._load(transformers.AutoTokenizer)
        # In the hub's cache, a file's folder is named after its commit.
        revision = Path(transformers.utils.cached_file(name, "config.json", local_files_only=True) or "").parent.name
        self.identity = Identity(kind="local", model=name, revision=revision)

    def check(self, prompt: str) -> None:
        length, window = self._encoded(prompt).input_ids.shape[1], self._tokenizer.model_max_length
        if length > window:
            raise ExperimentError(
                f"A prompt of {length} tokens does not fit the {window} that {self._name} reads, and no context is "
                "cut. Use fewer facts, a lower --top-k or --budget, --suite haystack, or a reader with a wider window."
            )

    def read(self, prompt: str, max_tokens: int, protocol: str | None) -> Reading:
        model, inputs = self._model, self._encoded(prompt)
        started = time.perf_counter()
        output = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False, num_beams=1)[0]
        finished = output[-1] == self._tokenizer.eos_token_id
        return Reading(
            answer=self._tokenizer.decode(output, skip_special_tokens=True).strip() if finished else "",
            unfinished=None if finished else "The reply was cut off before its end.",
            input_tokens=inputs.input_ids.shape[1],
            output_tokens=len(output) - 1,  # the first is the decoder's start mark
            seconds=round(time.perf_counter() - started, 4),
        )

    @cached_property
    def _model(self) -> Any:
        import transformers

        return self._load(transformers.AutoModelForSeq2SeqLM)

    def _encoded(self, prompt: str) -> Any:
        return self._tokenizer(f"{SYSTEM}\n\n{prompt}", return_tensors="pt", truncation=False)

    def _load(self, kind: Any) -> Any:
        for cached_only in (True, False):
            try:
                return kind.from_pretrained(self._name, local_files_only=cached_only)
            except Exception as error:  # the hub and the loaders share no base class
                cause = type(error).__name__
        raise ExperimentError(
            f"The local reader {self._name} can't be loaded ({cause}). --model must name a sequence-to-sequence model "
            "on Hugging Face, or its folder; the first run downloads it. `--reader none` needs no model."
        )

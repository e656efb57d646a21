"""A sequence-to-sequence model on this machine, decoded greedily: the reader that needs no key."""

import hashlib
import time
from functools import cached_property
from pathlib import Path
from typing import Any

import transformers
from huggingface_hub import try_to_load_from_cache

from model.experiment.errors import ExperimentError
from model.experiment.readers import SYSTEM, Identity
from model.experiment.rows import Reading, digest


class LocalReader:
    external_host = None

    def __init__(self, name: str) -> None:
        self._name = name
        self._tokenizer = self._load(transformers.AutoTokenizer)
        self.identity = Identity(kind="local", model=name, revision=_revision(name))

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
        return self._load(transformers.AutoModelForSeq2SeqLM)

    def _encoded(self, prompt: str) -> Any:
        return self._tokenizer(f"{SYSTEM}\n\n{prompt}", return_tensors="pt", truncation=False)

    def _load(self, kind: Any) -> Any:
        logging: Any = transformers.logging
        logging.set_verbosity_error()
        # The cache first, with no network call and no progress bar; failing that, a download that shows its progress.
        for cached_only, set_bars in ((True, logging.disable_progress_bar), (False, logging.enable_progress_bar)):
            set_bars()
            try:
                return kind.from_pretrained(self._name, local_files_only=cached_only)
            except Exception as error:  # the hub and the loaders share no base class
                cause = type(error).__name__
        raise ExperimentError(
            f"The local reader {self._name} can't be loaded ({cause}). --model must name a sequence-to-sequence model "
            "on Hugging Face, or its folder; the first run downloads it. `--reader none` needs no model."
        )


def _revision(name: str) -> str:
    """The hub's commit, after which its cache names the folder; for a folder of one's own, a digest of its files."""
    if not Path(name).is_dir():
        return Path(str(try_to_load_from_cache(name, "config.json"))).parent.name
    digests = []
    for path in sorted(filter(Path.is_file, Path(name).iterdir())):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return digest(b"".join(digests))

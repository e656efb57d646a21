"""What a language model takes and gives, whichever protocol it speaks."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens as the provider counted them. A count that it left out is None, never zero."""

    input_tokens: int | None
    output_tokens: int | None


@dataclass(frozen=True, slots=True)
class Reply:
    """A whole answer. `model` is the name that the provider gave, or else the one that was asked for."""

    text: str
    model: str
    usage: Usage | None


class ModelFailure(Exception):
    """The model gave no usable reply. The message suits the person, and quotes no prompt, reply or key."""


class Unfinished(ModelFailure):
    """The provider worked, but the model refused, was cut off or said nothing. Those tokens are still billed."""

    def __init__(self, note: str, usage: Usage | None) -> None:
        super().__init__(note)
        self.usage = usage


class NoModel(Exception):
    """No model is set up, or its settings are wrong. The message says what to set."""


class Client(Protocol):
    """One model at one place. Any number of threads may use it at once."""

    @property
    def model(self) -> str: ...

    def complete(self, *, system: str, prompt: str, max_tokens: int | None = None) -> Reply:
        """Ask, and wait for the whole reply. Raises `ModelFailure`, at the latest when the time-out is over.

        `max_tokens` is ignored. CAIRN_LLM_MAX_TOKENS sets the limit, since no caller knows how long the model thinks.
        """

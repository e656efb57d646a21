"""The client for the model that the settings name."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from cairn_api.llm.client import Client, Reply
from cairn_api.llm.settings import Endpoint, endpoint_from


@dataclass(frozen=True, slots=True)
class _Connection:
    endpoint: Endpoint

    @property
    def model(self) -> str:
        return self.endpoint.model

    def complete(self, *, system: str, prompt: str, max_tokens: int | None = None) -> Reply:
        from cairn_api.llm.exchange import exchange  # most commands ask no model, and should not wait for HTTP's import

        return exchange(self.endpoint, system=system, prompt=prompt, max_tokens=self.endpoint.max_tokens)


def connect(env: Mapping[str, str] = os.environ) -> Client:
    """Nothing is sent yet. Raises `NoModel`."""
    return _Connection(endpoint_from(env))

"""Language models: Claude, or any endpoint that speaks Anthropic's or OpenAI's protocol."""

from cairn_api.llm.client import Client, ModelFailure, NoModel, Reply, Usage
from cairn_api.llm.connecting import connect

__all__ = ["Client", "ModelFailure", "NoModel", "Reply", "Usage", "connect"]

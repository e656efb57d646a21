"""OpenAI's chat protocol, which most local model servers speak."""

from urllib.parse import urlsplit

import httpx2

from cairn_api.llm.settings import Endpoint


def post(http: httpx2.Client, endpoint: Endpoint, system: str, prompt: str, max_tokens: int) -> httpx2.Response:
    base = endpoint.url if urlsplit(endpoint.url).path else f"{endpoint.url}/v1"
    messages = [{"role": "system", "content": system}] if system else []
    # OpenAI has renamed the limit, but servers that copy its protocol may ignore the new name.
    limit = "max_completion_tokens" if endpoint.host == "api.openai.com" else "max_tokens"
    return http.post(
        f"{base}/chat/completions",
        json={"model": endpoint.model, "messages": [*messages, {"role": "user", "content": prompt}], limit: max_tokens},
        headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {},
    )

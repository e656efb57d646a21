"""Anthropic's protocol, through its SDK."""

import anthropic
import httpx2

from cairn_api.llm.settings import Endpoint


class _Sdk(anthropic.Anthropic):
    """The SDK, deaf to ANTHROPIC_CUSTOM_HEADERS, which could replace the key or carry one to another host."""

    def forget_ambient_headers(self) -> None:
        self._custom_headers = {}


def post(http: httpx2.Client, endpoint: Endpoint, system: str, prompt: str, max_tokens: int) -> httpx2.Response:
    # Given no key or no URL, the SDK would look for its own in the environment and on disk.
    sdk = _Sdk(
        api_key=endpoint.key or "none",
        base_url=endpoint.url.removesuffix("/v1"),
        http_client=http,
        timeout=endpoint.timeout,
        max_retries=0,
        open_telemetry=False,
    )
    sdk.forget_ambient_headers()
    headers: dict[str, str | anthropic.Omit] = {} if endpoint.key else {"Authorization": anthropic.omit}
    if endpoint.workspace_id:
        headers["anthropic-workspace-id"] = endpoint.workspace_id
    try:
        return sdk.messages.with_raw_response.create(
            model=endpoint.model,
            system=system or anthropic.omit,
            messages=[{"role": "user", "content": prompt}],
            max_tokens=max_tokens,
            extra_headers=headers,
        ).http_response
    except anthropic.APIStatusError as error:
        return error.response
    except anthropic.APITimeoutError:
        raise httpx2.TimeoutException("timed out") from None
    except anthropic.APIConnectionError:
        raise httpx2.TransportError("no connection") from None

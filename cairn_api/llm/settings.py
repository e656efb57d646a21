"""Which model to ask, and with which key, by the environment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from cairn_api.llm.client import NoModel
from cairn_api.llm.keys import is_well_formed, read_key
from cairn_api.network import is_loopback
from cairn_api.settings import whole_number
from reverie.errors import InvalidInput

ANTHROPIC_URL = "https://api.anthropic.com"
DEFAULT_MODEL = "claude-sonnet-4-6"
DEFAULT_TIMEOUT = 60.0
LONGEST_TIMEOUT = 3600.0
DEFAULT_MAX_TOKENS = 8_192  # a model that thinks first spends its thoughts from the same limit
ANTHROPIC_MESSAGES = "anthropic-messages"
OPENAI_CHAT = "openai-chat"
PROTOCOLS = (ANTHROPIC_MESSAGES, OPENAI_CHAT)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A model at a URL. `timeout` bounds a whole call, retries included, and `max_tokens` a reply."""

    url: str
    protocol: str
    model: str
    timeout: float
    key: str | None = field(repr=False)
    max_tokens: int = DEFAULT_MAX_TOKENS
    workspace_id: str | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_anthropic(self) -> bool:
        return self.url == ANTHROPIC_URL

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)


def endpoint_from(env: Mapping[str, str]) -> Endpoint:
    url = env.get("CAIRN_LLM_BASE_URL", "").strip()
    protocol = env.get("CAIRN_LLM_PROTOCOL", "").strip() or ANTHROPIC_MESSAGES
    if protocol not in PROTOCOLS:
        raise NoModel(f"CAIRN_LLM_PROTOCOL must be {' or '.join(PROTOCOLS)}.")
    if url:
        url, key = _checked_url(url), env.get("CAIRN_LLM_API_KEY", "").strip() or None
    elif protocol != ANTHROPIC_MESSAGES:
        raise NoModel(f"CAIRN_LLM_PROTOCOL is {protocol}, so CAIRN_LLM_BASE_URL must name the endpoint.")
    else:
        url, key = ANTHROPIC_URL, read_key(env)
        if key is None:
            raise NoModel(
                "No model is set up, so nothing was sent. For Claude, run `cairn key set` or set ANTHROPIC_API_KEY. "
                "For a model of your own, set CAIRN_LLM_BASE_URL and CAIRN_MODEL."
            )
    if key is not None and not is_well_formed(key):
        raise NoModel("The model's key holds a space or a character that no key has. Set it again.")
    workspace_id = env.get("CAIRN_LLM_WORKSPACE_ID", "").strip() or None
    if workspace_id is not None and not is_well_formed(workspace_id):
        raise NoModel("CAIRN_LLM_WORKSPACE_ID must be a workspace's id, such as wrkspc_01AB, and not its name.")
    model = env.get("CAIRN_MODEL", "").strip() or DEFAULT_MODEL
    return Endpoint(url, protocol, model, _timeout(env), key, _max_tokens(env), workspace_id)


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not url.isprintable() or " " in url:
        raise NoModel("CAIRN_LLM_BASE_URL must be an http or https URL, such as http://127.0.0.1:8080.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise NoModel("CAIRN_LLM_BASE_URL takes no password and no query. Put a key in CAIRN_LLM_API_KEY.")
    return url.rstrip("/")


def _max_tokens(env: Mapping[str, str]) -> int:
    try:
        return whole_number("CAIRN_LLM_MAX_TOKENS", DEFAULT_MAX_TOKENS, env)
    except InvalidInput as error:
        raise NoModel(str(error)) from None


def _timeout(env: Mapping[str, str]) -> float:
    try:
        seconds = float(env.get("CAIRN_LLM_TIMEOUT", "").strip() or DEFAULT_TIMEOUT)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= LONGEST_TIMEOUT:
        raise NoModel(f"CAIRN_LLM_TIMEOUT must be a number of seconds, above 0 and at most {LONGEST_TIMEOUT:.0f}.")
    return seconds

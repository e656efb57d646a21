"""A language model on loopback that speaks both protocols and says what it is told to.

with LlmServer("Good morning.") as server:
    connect(server.env()).complete(system="", prompt="Hello", max_tokens=10)
    assert server.requests[0].prompt == "Hello"
    server.reply = Scripted(status=529)
"""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_FINISH_REASONS = {"end_turn": "stop", "max_tokens": "length", "refusal": "content_filter"}


@dataclass(frozen=True)
class Request:
    """What the server received. Header names are in lower case."""

    path: str
    headers: dict
    body: dict

    @property
    def protocol(self):
        return "openai-chat" if self.path.endswith("/chat/completions") else "anthropic-messages"

    @property
    def system(self):
        first = self.body["messages"][0]
        return first["content"] if first["role"] == "system" else self.body.get("system", "")

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass(frozen=True)
class Scripted:
    """One reply. `stop_reason` is in Anthropic's words, and is translated for the other protocol."""

    text: str | Callable[[Request], str] = "Noted."
    status: int = 200
    stop_reason: str = "end_turn"
    usage: tuple | None = (11, 7)  # input and output tokens; None leaves usage out
    raw: bytes | str | dict | None = None  # sent in place of a well-formed body
    headers: dict = field(default_factory=dict)
    delay: float = 0
    hang: bool = False  # until `release()`, or the end of the server
    drip: float = 0  # seconds between one byte of the body and the next


class LlmServer:
    """`reply` is text, a `Scripted`, a function of the request that gives either, or a list whose last item repeats."""

    def __init__(self, reply="Noted."):
        self.reply = reply
        self.requests = []
        self._arrival = threading.Condition()
        self._released = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self._http.shutdown()
        self._http.server_close()

    def env(self, protocol="anthropic-messages", **more):
        """The settings that point Cairn at this server."""
        return {"CAIRN_LLM_BASE_URL": self.url, "CAIRN_LLM_PROTOCOL": protocol, **more}

    def release(self):
        """Let every hanging reply go, now and from now on."""
        self._released.set()

    def wait_for(self, count, timeout=30):
        """Block until `count` requests have come in."""
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.requests) >= count, timeout), f"{len(self.requests)} came"

    def _script_for(self, request):
        with self._arrival:
            self.requests.append(request)
            self._arrival.notify_all()
            reply = self.reply
            if isinstance(reply, list):
                reply = reply.pop(0) if len(reply) > 1 else reply[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Scripted) else Scripted(reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        sent = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, sent)
        script = owner._script_for(request)
        owner._released.wait(None if script.hang else script.delay)
        body = _encoded(_body(request, script) if script.raw is None else script.raw)
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(script.status)
            for name, value in {
                "content-type": "application/json",
                "content-length": len(body),
                **script.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            step = 1 if script.drip else max(len(body), 1)
            for at in range(0, len(body), step):
                self.wfile.write(body[at : at + step])
                owner._released.wait(script.drip)

    def log_message(self, *_):
        pass


def _encoded(body):
    if isinstance(body, bytes):
        return body
    return (body if isinstance(body, str) else json.dumps(body)).encode()


def _body(request, script):
    text = script.text(request) if callable(script.text) else script.text
    if script.status != 200:
        return {"type": "error", "error": {"type": "api_error", "message": text}}
    if request.protocol == "openai-chat":
        finish = _FINISH_REASONS.get(script.stop_reason, "length")
        body = {"choices": [{"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}]}
        counts = ("prompt_tokens", "completion_tokens")
    else:
        content = [{"type": "text", "text": text}]
        body = {"type": "message", "role": "assistant", "content": content, "stop_reason": script.stop_reason}
        counts = ("input_tokens", "output_tokens")
    usage = {"usage": dict(zip(counts, script.usage, strict=True))} if script.usage else {}
    return {"id": "reply-1", "model": request.body["model"], **body, **usage}

"""A scripted model behind a loopback server that speaks all three APIs.

A script is a list of replies (`call`, `say`, `fail`, `DROP`) or of callables that make one from the request body.
Each is used once. A script that is itself a callable answers every request.
"""

import json
import threading
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.model_server_apis import APIS, images_in, text_in

__all__ = ["DROP", "ModelServer", "call", "fail", "images_in", "model_server", "raw", "say", "text_in"]


@dataclass(frozen=True)
class Said:
    text: str = ""
    calls: tuple = ()
    ending: str = "complete"
    usage: tuple | None = (100, 10)

    def __add__(self, other):
        """`say("I see it.") + call(...) + call(...)` is one reply."""
        return replace(self, text=self.text + other.text, calls=self.calls + other.calls)

    def but(self, **changes):
        return replace(self, **changes)


@dataclass(frozen=True)
class Raw:
    body: str
    status: int = 200
    headers: dict = field(default_factory=dict)


DROP = object()
"""Closes the connection without an answer."""


def call(name, /, **arguments):
    return Said(calls=((name, arguments),))


def say(text):
    return Said(text)


def raw(body, status=200, **headers):
    return Raw(body, status, {name.replace("_", "-"): str(value) for name, value in headers.items()})


def fail(status, message="failed", **headers):
    """Such as `fail(429, retry_after=0)`."""
    return raw(json.dumps({"error": {"message": message}}, ensure_ascii=False), status, **headers)


class ModelServer:
    def __init__(self, script, api="openai-chat", key=None):
        self.requests = []
        """The bodies, in order."""
        self.headers = []
        self._script = script if callable(script) else iter(script)
        self._api = APIS[api]
        self._key = key
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.answer = self._answer
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, path, headers, body):
        self.requests.append(body)
        self.headers.append(headers)
        if path != self._api.path:
            return fail(404, f"There is no {path} here.")
        if self._key and headers.get("authorization") != f"Bearer {self._key}":
            return fail(401, f"Incorrect API key provided: {headers.get('authorization')}")
        if objection := next(self._api.objections(body, headers), None):
            return fail(400, objection)
        reply = self._script if callable(self._script) else next(self._script, fail(400, "The script has ended."))
        reply = reply(body) if callable(reply) else reply
        return raw(json.dumps(self._api.answer(reply))) if isinstance(reply, Said) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.answer(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        if reply is DROP:
            return
        data = reply.body.encode()
        self.send_response(reply.status)
        for name, value in {"content-type": "application/json", "content-length": len(data), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        """Tests read stderr."""


@pytest.fixture
def model_server():
    """`model_server(script, api="openai-chat", key=None)` starts a server that lasts until the test ends."""
    with ExitStack() as servers:
        yield lambda *arguments, **options: servers.enter_context(ModelServer(*arguments, **options))

"""Serves a demo's pages to this machine alone."""

import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Self


class PageHandler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser drops the connections that it opened ahead of need.
            super().handle()

    def answer(self, text: str, kind: str = "text/html") -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """The terminal belongs to the run."""


class LoopbackServer(ThreadingTCPServer):
    """Serves within its `with` block. Not an `HTTPServer`, which looks up this machine's name and can stall on that."""

    daemon_threads = True

    def __init__(self, handler: type[PageHandler]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, name="demo-server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

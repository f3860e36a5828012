"""A search page on loopback. What it receives is the proof that the demo worked."""

import html
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from string import Template
from urllib.parse import parse_qs, urlsplit

QUERY = "test"
RECEIVED_TITLE = "Query received"
"""Only the answer to exactly `QUERY` has this in its title, so a check of the title asks the server."""


class SearchServer(ThreadingTCPServer):
    """Not an `HTTPServer`, which looks up this machine's name and can stall on that."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        self.queries: list[str] = []


@contextmanager
def serving() -> Iterator[SearchServer]:
    with SearchServer() as server:
        threading.Thread(target=server.serve_forever, name="demo-server", daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: SearchServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser drops the connections that it opened ahead of need.
            super().handle()

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path not in ("/", "/search"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        query = parse_qs(address.query).get("q", [""])[0]
        if query:
            self.server.queries.append(query)
        body = _page(query).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """The terminal belongs to the run."""


def _page(query: str) -> str:
    shown, title = html.escape(query), "Demo Search"
    answer = "<p>This page is served from your own machine.</p>"
    if query:
        title = f"{RECEIVED_TITLE if query == QUERY else 'Results'} - {title}"
        answer = f"<section><h2>Results for {shown}</h2><p>The server on your machine got this query.</p></section>"
    template = Template(files(__package__).joinpath("search.html").read_text("utf-8"))
    return template.substitute(title=title, query=shown, answer=answer)

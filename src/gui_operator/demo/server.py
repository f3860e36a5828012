"""A search page on loopback. What it receives is the proof that the demo worked."""

import html
from http import HTTPStatus
from importlib.resources import files
from string import Template
from urllib.parse import parse_qs, urlsplit

from gui_operator.demo.loopback import LoopbackServer, PageHandler

QUERY = "test"
RECEIVED_TITLE = "Query received"
"""Only the answer to exactly `QUERY` has this in its title, so a check of the title asks the server."""


class SearchServer(LoopbackServer):
    def __init__(self) -> None:
        super().__init__(_Handler)
        self.queries: list[str] = []


class _Handler(PageHandler):
    server: SearchServer

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path not in ("/", "/search"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        query = parse_qs(address.query).get("q", [""])[0]
        if query:
            self.server.queries.append(query)
        self.answer(_page(query))


def _page(query: str) -> str:
    shown, title = html.escape(query), "Demo Search"
    answer = "<p>This page is served from your own machine.</p>"
    if query:
        title = f"{RECEIVED_TITLE if query == QUERY else 'Results'} - {title}"
        answer = f"<section><h2>Results for {shown}</h2><p>The server on your machine got this query.</p></section>"
    template = Template(files(__package__).joinpath("search.html").read_text("utf-8"))
    return template.substitute(title=title, query=shown, answer=answer)

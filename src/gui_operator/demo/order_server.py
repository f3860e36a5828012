"""An order form on loopback. What it saves is the proof that the demo's sheet was entered."""

from http import HTTPStatus
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

from gui_operator.demo.loopback import LoopbackServer, PageHandler

ON_HOLD = "Overdue Trading"
"""The customer whose orders the form refuses."""


class OrderServer(LoopbackServer):
    def __init__(self) -> None:
        super().__init__(_Handler)
        self.orders: list[dict[str, str]] = []
        """By the sheet's headings."""


class _Handler(PageHandler):
    server: OrderServer

    def do_GET(self) -> None:
        if self.path == "/":
            self.answer(files(__package__).joinpath("orders.html").read_text("utf-8"))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        """Answers with the reason for a refusal, or with nothing."""
        order = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        if order.get("Customer") == ON_HOLD:
            self.answer("This customer is on credit hold", "text/plain")
        else:
            self.server.orders.append(order)
            self.answer("", "text/plain")

"""The order form in Chromium, built with Element Plus or Ant Design, with a server that keeps its log."""

import json
import subprocess

from benchmarks.applications.box import Position
from benchmarks.applications.chromium import Chromium, _PageRequest
from benchmarks.applications.display import holds_within, wait_for
from benchmarks.rows.orders import MORE_FIELDS, PHONE, SHORT_FIELDS, WORDS, OrderLog

ZOOMS = (100, 110, 125, 150, 175, 200)
"""Chromium's own steps, in percent."""


class _OrderRequest(_PageRequest):
    def do_GET(self) -> None:
        form = self.server.form
        if self.path == "/orders-settings.js":
            self._send(f"const SETTINGS = {json.dumps(form.settings)};".encode(), "text/javascript")
        elif self.path == "/api/orders":
            self._send(json.dumps(form.log.entries()).encode(), "application/json")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        if self.path != "/api/orders":
            super().do_POST()
            return
        form, order = self.server.form, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        frozen = order["customer"] == form.words["frozen_customer"]
        answer = {"error": form.words["frozen"]} if frozen else form.log.save(order)
        self._send(json.dumps(answer).encode(), "application/json")


class WebForm(Chromium):
    """`library` is `element` or `antd`, and `language` is `zh` or `en`."""

    def __init__(
        self,
        library: str,
        language: str,
        log: OrderLog,
        *,
        tree: bool = True,
        dark: bool = False,
        zoom: int = 100,
        long: bool = False,
        short: bool = False,
    ) -> None:
        super().__init__(tree=tree)
        self.library, self.words, self.log, self._zoom = library, WORDS[language], log, zoom
        self.more_fields = MORE_FIELDS if long else ()
        self.settings = {"language": language, "dark": dark, "more": self.more_fields, "phone": PHONE, **self.words}
        self.settings["only"] = SHORT_FIELDS if short else None

    def _start(self) -> None:
        super()._start()
        self._server.form, self._server.RequestHandlerClass = self, _OrderRequest
        self.open(f"orders-{self.library}.html")
        for step in ZOOMS[1 : ZOOMS.index(self._zoom) + 1]:
            subprocess.run(["xdotool", "key", "ctrl+equal"], env=self.desktop.environment, check=True)
            wait_for(f"a zoom of {step}%", lambda step=step: round(self.ask("devicePixelRatio") * 100) == step)

    def at(self, selector: str) -> Position:
        return self._at_rest(f"bySelector({json.dumps(selector)})")

    def at_text(self, text: str) -> Position:
        return self._at_rest(f"byText({json.dumps(text)})")

    def _at_rest(self, finder: str) -> Position:
        """The middle of an element, once it is there and no longer moves. At a zoom of 100% only."""
        if not (position := holds_within(60, lambda: self.ask(f"middleAtRest({finder})"))):
            raise LookupError(f"The form shows nothing {finder}.")
        return tuple(position)

"""The process that holds what we copied, so that it outlives us. It ends when someone else copies, or with X."""

import marshal
import os
import select
import sys
from contextlib import suppress
from typing import Any

from Xlib import X, Xatom, error
from Xlib.display import Display
from Xlib.protocol.event import SelectionNotify

Content = tuple[str, int, bytes | list[int]]
"""A type's name, the bits in each item, and the items."""
Offer = dict[str, Content]
"""The content for each target that a reader may ask for."""

# More items than this go in pieces (INCR): a request holds 256 KiB at most, and an item up to four bytes.
_PIECE_ITEMS = 60_000
# After someone else has copied, a reader in the middle of a transfer gets this long to ask for each piece.
_LINGER_SECONDS = 5.0

_Property = tuple[int, int, bytes | list[int]]


class Owner:
    def __init__(self, offer: Offer) -> None:
        self._display: Any = Display()
        self._display.set_error_handler(lambda *_: None)  # A reader may close before it has its answer.
        atom = self._display.get_atom
        self._content: dict[int, _Property] = {
            atom(target): (atom(kind), bits, items) for target, (kind, bits, items) in offer.items()
        }
        self._content[atom("TIMESTAMP")] = (Xatom.INTEGER, 32, [self._take_selection()])
        self._content[atom("TARGETS")] = (Xatom.ATOM, 32, [atom("TARGETS"), *self._content])
        self._transfers: dict[tuple[int, int], tuple[_Property, int]] = {}

    def serve(self) -> None:
        owning = True
        while owning or (self._transfers and self._event_comes()):
            event = self._display.next_event()
            if event.type == X.SelectionRequest:
                self._answer(event)
            elif event.type == X.PropertyNotify and event.state == X.PropertyDelete:
                self._send_piece(event.window, event.atom)
            elif event.type == X.SelectionClear:
                owning = False
            self._display.flush()
        self._display.sync()

    def _event_comes(self) -> bool:
        return bool(self._display.pending_events() or select.select([self._display], [], [], _LINGER_SECONDS)[0])

    def _take_selection(self) -> int:
        """Gives the server's time, which only an event tells."""
        root = self._display.screen().root
        window = root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask)
        window.set_wm_name("gui-operator clipboard")
        while (event := self._display.next_event()).type != X.PropertyNotify:
            continue
        window.set_selection_owner(self._display.get_atom("CLIPBOARD"), event.time)
        self._display.sync()
        return int(event.time)

    def _answer(self, asked: Any) -> None:
        reader, content = asked.requestor, self._content.get(asked.target)
        place = (asked.property or asked.target) if content else X.NONE
        if content and len(content[2]) > _PIECE_ITEMS:
            reader.change_attributes(event_mask=X.PropertyChangeMask)
            reader.change_property(place, self._display.get_atom("INCR"), 32, [len(content[2])])
            self._transfers[reader.id, place] = content, 0
        elif content:
            reader.change_property(place, *content)
        fields = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target")}
        reader.send_event(SelectionNotify(**fields, property=place))

    def _send_piece(self, reader: Any, place: int) -> None:
        """An empty piece ends the transfer."""
        if transfer := self._transfers.pop((reader.id, place), None):
            (kind, bits, items), start = transfer
            reader.change_property(place, kind, bits, items[start : start + _PIECE_ITEMS])
            if start < len(items):
                self._transfers[reader.id, place] = transfer[0], start + _PIECE_ITEMS


def main() -> None:
    """Takes an offer on stdin. The process that was started exits once the selection is ours; its child stays."""
    if sys.platform != "win32":
        owner = Owner(marshal.load(sys.stdin.buffer))
        if os.fork():
            os._exit(0)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            os.dup2(nowhere, stream.fileno())
        with suppress(error.ConnectionClosedError):
            owner.serve()

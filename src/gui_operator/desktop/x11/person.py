"""Notice input that we did not send.

The RECORD extension reports every input event, whoever has grabbed the keyboard, in one stream with our own XTEST
requests. An event is ours exactly when it directly follows the request that asked for it.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from Xlib import XK, X, error
from Xlib.ext import record, xtest

from gui_operator.desktop.input_events import InputEvent
from gui_operator.desktop.x11 import keysyms
from gui_operator.desktop.x11.connection import ANSWER_SECONDS, Connection, XClient, request
from gui_operator.desktop.x11.input_decoding import InputDecoder
from gui_operator.errors import DesktopError
from gui_operator.keys import STOP_CHORD

# The server holds recorded events back until it next writes to some client, so we make it write this often.
# It mostly writes sooner: a key goes to some window, and each of our own requests has a reply.
_FLUSH_SECONDS = 0.2
_FAKE_INPUT = 2
_FAKE_INPUT_BYTES = 36
_EVENT_BYTES = 32
_RIGHT_HAND = {"ctrl": XK.XK_Control_R, "alt": XK.XK_Alt_R, "shift": XK.XK_Shift_R}
# Where Q is printed on a keyboard whose layout has no Latin letters.
_PHYSICAL_Q = 24


class InputLog:
    """What the person did, from the recorded stream. `chord` holds the codes that can stand for each of its keys."""

    def __init__(self, chord: list[set[int]], on_stop: Callable[[], None], decoder: InputDecoder | None = None) -> None:
        self.last_input: float | None = None
        self.last_press: float | None = None
        self.started = threading.Event()
        self._chord = chord
        self._on_stop = on_stop
        self._decoder = decoder
        self._asked: tuple[int, int] | None = None
        self._ours: set[int] = set()
        self._theirs: set[int] = set()

    def read(self, reply: Any) -> None:
        if reply.category == record.StartOfData:
            if self._decoder:
                self._decoder.synchronise(reply.server_time)
            self.started.set()
        elif reply.category == record.FromClient:
            latest = reply.data[-_FAKE_INPUT_BYTES:]
            self._asked = (latest[4], latest[5])
        elif reply.category == record.FromServer:
            for start in range(0, len(reply.data), _EVENT_BYTES):
                if self._note(reply.data[start], reply.data[start + 1]) and self._decoder:
                    self._decoder.take(reply.data[start : start + _EVENT_BYTES])

    def _note(self, kind: int, detail: int) -> bool:
        """Whether the event is the person's."""
        asked, self._asked = self._asked, None
        is_key = kind in (X.KeyPress, X.KeyRelease)
        ours = asked is not None and asked[0] == kind and (not is_key or asked[1] == detail)
        if kind == X.KeyRelease:
            self._ours.discard(detail)
            if not ours:
                self._theirs.discard(detail)
        elif kind == X.KeyPress and (ours or detail in self._ours):  # The server repeats a key that we hold.
            self._ours.add(detail)
            return False
        elif not ours and kind != X.ButtonRelease:
            self._note_person(kind, detail)
        return not ours

    def _note_person(self, kind: int, detail: int) -> None:
        self.last_input = time.monotonic()
        if kind != X.MotionNotify:
            self.last_press = self.last_input
        if kind == X.KeyPress:
            self._theirs.add(detail)
            if detail in self._chord[-1] and all(codes & self._theirs for codes in self._chord):
                self._on_stop()


class X11Person(XClient):
    """`connection` is the one that sends our input."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._log: InputLog | None = None
        self._stop: Callable[[], None] | None = None

    def listen(self, on_stop: Callable[[], None], on_input: Callable[[InputEvent], None] | None = None) -> None:
        self.stop_listening()
        decoder = InputDecoder(self._keysyms_of, self._button_map(), on_input) if on_input else None
        log = self._log = InputLog(self._chord_codes(), on_stop, decoder)
        context, ended = self._create_context(), threading.Event()
        threads = [
            threading.Thread(target=_record, args=(self._x.address.open(), context, log), daemon=True),
            threading.Thread(target=self._keep_flushing, args=(ended,), daemon=True),
        ]

        def stop() -> None:
            ended.set()
            with suppress(DesktopError):  # A server that has gone records nothing any more.
                self._free_context(context)
            for thread in set(threads) - {threading.current_thread()}:
                thread.join(ANSWER_SECONDS)

        for thread in threads:
            thread.start()
        self._stop = stop
        if not log.started.wait(ANSWER_SECONDS):
            raise DesktopError("Could not listen for the stop chord: the X server does not start recording.")

    def last_input(self) -> float | None:
        return self._log.last_input if self._log else None

    def last_press(self) -> float | None:
        return self._log.last_press if self._log else None

    def stop_listening(self) -> None:
        stop, self._stop = self._stop, None
        if stop:
            stop()

    def _keep_flushing(self, ended: threading.Event) -> None:
        with suppress(DesktopError):  # The next action reports a server that has gone.
            while not ended.wait(_FLUSH_SECONDS):
                self._x.call("listen for input", self._x.sync)

    @request("read the mouse's buttons")
    def _button_map(self) -> list[int]:
        return list(self._x.display.get_pointer_mapping())

    @request("read the keyboard map")
    def _keysyms_of(self, code: int) -> Sequence[int]:
        """Asked for each key, since the map changes with the layout and with the keyboard in use."""
        return list(self._x.display.get_keyboard_mapping(code, 1)[0])

    @request("read the keyboard map")
    def _chord_codes(self) -> list[set[int]]:
        keymap, chord = keysyms.read_keymap(self._x), []
        for name in STOP_CHORD:
            wanted = {keysyms.of_key(name), _RIGHT_HAND.get(name)}
            chord.append({code for code, row in keymap.items() if wanted.intersection(row)} or {_PHYSICAL_Q})
        return chord

    @request("listen for the stop chord")
    def _create_context(self) -> int:
        display = self._x.display
        if not display.has_extension(record.extname):
            raise DesktopError("Could not listen for the stop chord: enable the X server's RECORD extension.")
        opcode = display.display.get_extension_major(xtest.extname)
        wanted = {
            **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
            "ext_requests": (opcode, opcode, _FAKE_INPUT, _FAKE_INPUT),
            "ext_replies": (0, 0, 0, 0),
            "device_events": (X.KeyPress, X.MotionNotify),
            "client_started": False,
            "client_died": False,
        }
        context = display.record_create_context(0, [display.display.info.resource_id_base], [wanted])
        self._x.sync()
        return int(context)

    @request("stop listening")
    def _free_context(self, context: int) -> None:
        self._x.display.record_disable_context(context)
        self._x.display.record_free_context(context)
        self._x.sync()


def _record(display: Any, context: int, log: InputLog) -> None:
    """Returns when the context is disabled or the server goes."""
    with suppress(error.ConnectionClosedError, OSError, DesktopError):
        display.record_enable_context(context, log.read)
        display.close()

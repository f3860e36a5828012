"""A connection to one X server that any thread may use."""

import os
import queue
import select
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from Xlib import X, Xatom, error
from Xlib.display import Display
from Xlib.ext import res
from Xlib.protocol import display as wire
from Xlib.protocol import event as wire_events

from gui_operator.errors import DesktopError

# A server answers in milliseconds unless a frozen client has grabbed it. This leaves room for a loaded machine.
ANSWER_SECONDS = 30.0
# With no request for this long, events are read anyway, or they would pile up in the server.
_IDLE_SECONDS = 5.0

T = TypeVar("T")
P = ParamSpec("P")
Client = TypeVar("Client", bound="XClient")

# python-xlib builds windows, events and extension methods at run time, so no static type describes them.
XWindow = Any
XEvent = Any

_opening = threading.RLock()


@dataclass(frozen=True)
class Address:
    display: str
    authority: Path | None = None

    @property
    def variables(self) -> dict[str, str]:
        """What a child process needs to reach this server."""
        authority = Path(self.authority or os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").absolute()
        with suppress(OSError):
            if authority.stat().st_size == 0:  # python-xlib would warn on stdout, which may carry JSON.
                authority /= "none"
        return {"DISPLAY": self.display, "XAUTHORITY": str(authority)}

    @contextmanager
    def authorised(self) -> Iterator[None]:
        """Neither python-xlib nor XCB takes an authority file as an argument, so the variable is set for a moment."""
        with _opening:
            before = os.environ.get("XAUTHORITY")
            os.environ["XAUTHORITY"] = self.variables["XAUTHORITY"]
            try:
                yield
            finally:
                if before is None:
                    del os.environ["XAUTHORITY"]
                else:
                    os.environ["XAUTHORITY"] = before

    def open(self) -> Any:
        """A python-xlib display with tables of its own.

        The library shares its extension tables between all displays, though servers number their extensions
        differently, and it files RandR's errors under the codes of core errors.
        """
        with self.authorised():
            opcodes = wire.Display.extension_major_opcodes = {}
            events = wire.Display.event_classes = dict(wire_events.event_class)
            try:
                display: Any = Display(self.display)
            except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as failure:
                raise DesktopError(f"Could not connect to the X display {self.display!r}: {failure}") from failure
        display.display.extension_major_opcodes = opcodes
        display.display.event_classes = events
        display.display.error_classes = dict(error.xerror_class)
        # Requests without a reply fail only for a window that has just closed. The default handler prints.
        display.set_error_handler(lambda *_: None)
        return display


class Connection:
    """Runs every request on one thread of its own.

    That gives each a deadline, and keeps Ctrl+C out of python-xlib, which would hang on the next request: the very
    one that releases the keys. Only code that runs inside `call` may touch `display` and `root`.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        self.display = address.open()
        self.root: XWindow = self.display.screen().root
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self.listeners: list[Callable[[XEvent], None]] = []
        """Each is given the events that nobody waits for."""
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="x11", daemon=True)
        self._thread.start()

    def call(self, purpose: str, job: Callable[[], T]) -> T:
        if threading.current_thread() is self._thread:
            return job()
        if self._closed:
            raise DesktopError(f"Could not {purpose}: the desktop is closed.")
        outcome: Future[T] = Future()
        self._jobs.put((job, outcome))
        try:
            return outcome.result(ANSWER_SECONDS)
        except TimeoutError:
            raise DesktopError(f"Could not {purpose}: the X server {self.address.display} does not answer.") from None
        except (error.ConnectionClosedError, OSError) as failure:
            raise DesktopError(f"Could not {purpose}: the X server {self.address.display} has gone.") from failure
        except error.XError as failure:
            raise DesktopError(f"Could not {purpose}: the X server said {type(failure).__name__}.") from failure
        finally:
            outcome.cancel()  # Input that was given up on must not be sent late.

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join(ANSWER_SECONDS)

    def _serve(self) -> None:
        for job, outcome in iter(self._next_job, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except Exception as failure:  # noqa: BLE001 - raised again in the caller's thread
                    outcome.set_exception(failure)
        with suppress(error.ConnectionClosedError, OSError):
            self.display.close()

    def _next_job(self) -> tuple[Callable[[], Any], Future[Any]] | None:
        while True:
            with suppress(queue.Empty):
                return self._jobs.get(timeout=_IDLE_SECONDS if self.listeners else None)
            with suppress(error.ConnectionClosedError, OSError):  # The next request reports it.
                self.sync()

    def atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def window(self, window_id: int) -> XWindow:
        return self.display.create_resource_object("window", window_id)

    def numbers(self, window: XWindow, name: str) -> list[int]:
        """A property that holds numbers, atoms or windows; empty if it is not set."""
        found = window.get_full_property(self.atom(name), X.AnyPropertyType, sizehint=256)
        return list(found.value) if found and found.format == 32 else []

    def text(self, window: XWindow, name: str) -> str:
        found = window.get_full_property(self.atom(name), X.AnyPropertyType, sizehint=256)
        return decode(found.value) if found and found.format == 8 else ""

    def set_text(self, window: XWindow, name: str, text: str) -> None:
        window.change_property(self.atom(name), Xatom.STRING, 8, text.encode())
        self.sync()

    def pid(self, window: XWindow) -> int | None:
        """The process behind a window: as it says itself, or else as the server knows it."""
        if stated := self.numbers(window, "_NET_WM_PID"):
            return stated[0]
        if not self.display.has_extension(res.extname):
            return None
        known = self.display.res_query_client_ids([{"client": window.id, "mask": res.LocalClientPIDMask}]).ids
        return int(known[0].value[0]) if known and known[0].value else None

    def same_program(self, one: int, other: int) -> bool:
        """The high bits of a window's id name the connection that made it."""
        low_bits = self.display.display.info.resource_id_mask
        return bool(one | low_bits == other | low_bits)

    def wait_for(self, wanted: Callable[[XEvent], bool], seconds: float) -> XEvent | None:
        """The next wanted event, giving the others to the listeners; None if the time runs out."""
        deadline = time.monotonic() + seconds
        self.display.flush()
        while True:
            while self.display.pending_events():
                if wanted(event := self.display.next_event()):
                    return event
                for listener in self.listeners:
                    listener(event)
            if (left := deadline - time.monotonic()) <= 0:
                return None
            is_readable(self.display.fileno(), left)

    def sync(self) -> None:
        """Wait until the server has done all that was sent, and take in the events that it has sent."""
        self.display.sync()
        self.wait_for(lambda _: False, 0)


class XClient:
    """A part of the backend whose `@request` methods run on its connection."""

    def __init__(self, connection: Connection) -> None:
        self._x = connection


def request(
    purpose: str,
) -> Callable[[Callable[Concatenate[Client, P], T]], Callable[Concatenate[Client, P], T]]:
    """`purpose` completes "Could not ..." in the error."""

    def decorate(method: Callable[Concatenate[Client, P], T]) -> Callable[Concatenate[Client, P], T]:
        @wraps(method)
        def on_connection(self: Client, /, *args: P.args, **kwargs: P.kwargs) -> T:
            return self._x.call(purpose, lambda: method(self, *args, **kwargs))

        return on_connection

    return decorate


def is_readable(descriptor: int, seconds: float) -> bool:
    return bool(select.select([descriptor], [], [], seconds)[0])


def decode(data: bytes) -> str:
    """Most write UTF-8 whatever type they declare, Tk with an emoji as two surrogates; older programs, Latin-1."""
    try:
        return data.decode("utf-8", "surrogatepass").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    except UnicodeDecodeError:
        return data.decode("latin-1")

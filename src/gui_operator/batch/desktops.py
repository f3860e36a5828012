"""A desktop that serves one run after another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gui_operator.desktop.protocol import Desktop, Person
from gui_operator.runtime.session.file_locks import try_lock

_FOR_EVER = -1


@contextmanager
def turn_on(desktop: Desktop) -> Iterator[None]:
    """Two workers, or two batches, on one desktop take turns for a whole task."""
    lock = try_lock(f"batch on {desktop.name}", _FOR_EVER)
    try:
        yield
    finally:
        if lock:
            lock.release()


class KeptDesktop:
    """Listens for the stop chord between runs too, until it is closed. The desktop itself stays open."""

    def __init__(self, desktop: Desktop) -> None:
        self.name, self.description = desktop.name, desktop.description
        self.screen, self.windows, self.controls = desktop.screen, desktop.windows, desktop.controls
        self.input, self.clipboard = desktop.input, desktop.clipboard
        self.person: Person = _KeptListening(desktop.person)
        self._desktop = desktop

    def diagnostics(self) -> dict[str, str]:
        return self._desktop.diagnostics()

    def close(self) -> None:
        self._desktop.person.stop_listening()


class _KeptListening:
    """A chord that came while no run listened stops the next one."""

    def __init__(self, person: Person) -> None:
        self._person = person
        self._on_stop: Callable[[], None] | None = None
        self._listening = self._stopped = False

    def listen(self, on_stop: Callable[[], None], on_input: object = None) -> None:
        assert on_input is None, "Only a recording asks for the person's input."
        self._on_stop = on_stop
        if not self._listening:
            self._person.listen(self._stop)
            self._listening = True
        if self._stopped:
            on_stop()

    def last_input(self) -> float | None:
        return self._person.last_input()

    def last_press(self) -> float | None:
        return self._person.last_press()

    def stop_listening(self) -> None:
        self._on_stop = None

    def _stop(self) -> None:
        self._stopped = True
        if on_stop := self._on_stop:
            on_stop()

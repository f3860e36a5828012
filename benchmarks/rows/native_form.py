"""The Win32 order form, on the tests' Wine desktop."""

from contextlib import closing
from pathlib import Path

from benchmarks.applications.application import Application
from benchmarks.applications.box import Position
from benchmarks.applications.display import PixelDisplay, holds_within
from benchmarks.applications.line_process import LineProcess
from benchmarks.rows.orders import WORDS, OrderLog


class NativeForm(Application):
    """`zoom` is the display's scaling. It has no dark theme, and its controls can't be turned off."""

    library = "win32"
    more_fields = ()
    _display_class = PixelDisplay

    def __init__(self, language: str, log: OrderLog, *, zoom: int = 100) -> None:
        super().__init__(tree=True)
        self.words, self.log, self._language, self._zoom = WORDS[language], log, language, zoom

    def python_command(self) -> list[str]:
        return self.desktop.command()

    def native_path(self, path: Path) -> str:
        return self.desktop.path(path)

    def at(self, name: str, option: int | None = None) -> Position:
        """The middle of a control, once it is there; see `native_window.middle_of`."""
        if not (position := holds_within(60, lambda: self._window.ask([name, option]))):
            raise LookupError(f"The form does not show {name}.")
        return tuple(position)

    def _new_desktop(self):
        from tests.support.wine import wine_desktop

        return wine_desktop(dpi=96 * self._zoom // 100)

    def _start(self) -> None:
        program = ["-m", "benchmarks.rows.native_window", self._language, self.native_path(self.log.path.resolve())]
        window = LineProcess([*self.python_command(), *program], self.desktop.environment)
        self._window = self._stack.enter_context(closing(window))
        self.at("new")

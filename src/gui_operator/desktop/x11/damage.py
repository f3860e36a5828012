"""Where the screen was drawn on, from the DAMAGE extension."""

from Xlib.ext import damage

from gui_operator.desktop.x11.connection import Connection, XEvent
from gui_operator.geometry import Rect
from gui_operator.records import Repaint


class Damage:
    """The server reports a box only as it grows, so a video costs one event for each time that we ask.

    Everything here runs inside the connection's `call`.
    """

    def __init__(self, connection: Connection) -> None:
        self._x = connection
        self._drawn: Rect | None = None
        self._mark = 0
        connection.display.damage_query_version()
        self._id = connection.root.damage_create(damage.DamageReportBoundingBox)
        connection.listeners.append(self._note)

    def since(self, mark: int | None) -> Repaint:
        """Only the latest box is kept, so an older mark gets the whole screen."""
        self._x.sync()
        drawn, self._drawn, is_latest = self._drawn, None, mark == self._mark
        if drawn:
            self._mark += 1
            self._x.display.damage_subtract(self._id)
            self._x.sync()
        if not is_latest:
            whole = self._x.root.get_geometry()
            drawn = Rect(0, 0, whole.width, whole.height)
        return Repaint(self._mark, drawn)

    def _note(self, event: XEvent) -> None:
        if event.type == self._x.display.extension_event.DamageNotify:
            box = Rect(event.area.x, event.area.y, event.area.width, event.area.height)
            self._drawn = box.union(self._drawn or box)

"""A field's list or calendar, known by its pixels. A slow tree names what lay behind it, or nothing."""

from collections.abc import Sequence

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect
from gui_operator.recipes.demonstration import ScreenOf, ShownAction, Snapshot
from gui_operator.vision.change import pixels_in
from gui_operator.vision.likeness import same_drawing

_LABEL_WIDTH = 4  # In a field's heights.
_LATER_ACTIONS = 3  # A listing has caught up by then.


class Popup:
    """`closed` is the screen before the field was first touched."""

    def __init__(self, field: Control, closed: Snapshot, screen_of: ScreenOf) -> None:
        self._field, self._closed, self._screen_of = field, closed, screen_of

    def holds(self, click: ShownAction) -> bool:
        """Whether something new is drawn where it went, while the field stayed in its place."""
        if (area := self._field.area) is None:
            return False
        label = area._replace(left=area.left - _LABEL_WIDTH * area.height, width=(_LABEL_WIDTH - 1) * area.height)
        return self._is_new(click.before, self._row(click.points[0], area)) and not self._is_new(click.before, label)

    def drawn_choice(self, actions: Sequence[ShownAction]) -> str | None:
        """A dropdown that searches draws its choice over its own input, which it leaves empty."""
        area, old = self._field.area, {each.name for each in self._closed.controls}
        texts = (each for action in actions[:_LATER_ACTIONS] for each in action.after.controls if each.role == "text")
        over = (each.name for each in texts if each.area and area and area.contains(each.area.centre))
        return next((name for name in over if name not in old), None)

    def read_option(self, click: ShownAction) -> str | None:
        if (area := self._field.area) is None:
            return None
        row = self._row(click.points[0], area).grown(area.height // 4)
        boxes = [line.box for line in self._screen_of(click.before).text.touching([row])]
        texts = [box.text for box in boxes if row.contains(box.area.centre)]
        return texts[0] if len(texts) == 1 else None

    def _row(self, point: Point, field: Rect) -> Rect:
        """An option is as wide as its dropdown, and may be blank where it was clicked."""
        around = point.around(field.height, field.height // 3)
        is_option = self._field.role == "combobox" and field.left <= point.x < field.right
        return around.union(around._replace(left=field.left, width=field.width)) if is_option else around

    def _is_new(self, snapshot: Snapshot, area: Rect) -> bool:
        old, new = (self._screen_of(each).frame for each in (self._closed, snapshot))
        inside = area.overlap(old.area) if old.area == new.area else None
        return inside is not None and not same_drawing(pixels_in(old, inside), pixels_in(new, inside))

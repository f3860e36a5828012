"""A stored screenshot, and what a recipe asks of it. Recording and replay read it alike, so they agree."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gui_operator.errors import EvidenceError
from gui_operator.geometry import Point, Rect
from gui_operator.perception.text import ScreenText
from gui_operator.recipes import patches
from gui_operator.recipes.format import Anchor, Condition
from gui_operator.recipes.nearby_text import near
from gui_operator.records import Frame, Shot, TextBox, Window
from gui_operator.vision import images
from gui_operator.vision.change import differences
from gui_operator.vision.ink import contrast
from gui_operator.vision.text_lines import Line, same_row
from gui_operator.vision.text_search import by_shape, contains, folded, places

_DIMMED = 0.75  # A text with less than this share of another's contrast lies behind a dialog's backdrop.
_SAME_SIZE = 0.08  # OCR boxes one text a few pixels wider or narrower. The smallest step of a zoom is a tenth.


class Unmet(Exception):
    """The screen is not as a recipe says. `awaited` is what `wait_seconds` can watch for."""

    def __init__(self, expected: str, actual: str | Callable[[], str], **awaited: str) -> None:
        """Most of these pass with a wait, so an `actual` that takes OCR is put into words only when it is shown."""
        super().__init__(expected)
        self._actual = actual
        self.awaited = awaited

    def __str__(self) -> str:
        return f"Expected {self.args[0]}. Actual: {self._actual() if callable(self._actual) else self._actual}"


class Absent(Unmet):
    """What is wanted is not in view."""


class StoredScreen:
    def __init__(self, folder: Path, shot: Shot) -> None:
        self._file = folder / shot.path
        self.shot = shot
        # The host shows our own output, and with it every text that a recipe looks for.
        self.window = shot.window if shot.window and not shot.window.host else None
        self._hidden = [area for area in shot.ignored if area not in shot.moving]

    def with_shot(self, shot: Shot) -> "StoredScreen | None":
        """For a later look that found the same picture, so that it is not read again."""
        if replace(shot, id=self.shot.id, settled=self.shot.settled) != self.shot:
            return None
        same = copy(self)
        same.shot = shot
        return same

    @cached_property
    def frame(self) -> Frame:
        try:
            return images.load_frame(self._file, self.shot.viewport.area)
        except (OSError, ValueError) as error:
            raise EvidenceError(f"The screenshot {self._file} can't be read ({error}).") from None

    @cached_property
    def text(self) -> ScreenText:
        return ScreenText(self.frame, self._hidden)

    @property
    def lines(self) -> list[Line]:
        return self.text.lines

    def scope(self, *, anywhere: bool) -> Rect:
        """Where targets are looked for. A "Save" in a window behind must not stand in for a missing one."""
        monitor = self.shot.viewport.area
        return monitor if anywhere or self.window is None else self.window.area.overlap(monitor) or monitor

    def in_active_window(self, point: Point) -> bool:
        """The desktop and the taskbar don't count: they can be clicked whichever window is active."""
        window = self.window
        return window is not None and window.kind not in ("desktop", "taskbar") and window.area.contains(point)

    def texts_in(self, scope: Rect) -> list[TextBox]:
        return [line.box for line in self.lines if scope.contains(line.box.area.centre)]

    def shows(self, text: str) -> bool:
        return self.times_shown(text) > 0

    def times_shown(self, text: str) -> int:
        return len(places(self.lines, text) or places(self.lines, text, by_shape))

    def changes_since(self, earlier: "StoredScreen") -> list[Rect]:
        if earlier.shot.viewport.area != self.shot.viewport.area:
            return [self.shot.viewport.area]
        if earlier.shot.path == self.shot.path:
            return []
        return differences(earlier.frame, self.frame, (*earlier.shot.ignored, *self.shot.ignored))

    def require(self, condition: Condition) -> None:
        """Raises `Unmet` for the first part that does not hold. Text comes last, since reading it is slow."""
        window = self.window
        if condition.app and not (window and contains(window.app, condition.app)):
            raise Unmet(f'a window of "{condition.app}"', self._active())
        if condition.window and not (window and window.kind == condition.window):
            raise Unmet(f"a {condition.window} window", self._active())
        if condition.title and not (window and contains(window.title, condition.title)):
            raise Unmet(f'a title with "{condition.title}"', self._active(), expect_title=condition.title)
        if condition.text and not self.shows(condition.text):
            raise Unmet(f'the text "{condition.text}"', self.reading(condition.text), expect_text=condition.text)

    def locate(self, target: Anchor, pictures: Mapping[str, str]) -> Point:
        """Raises `Unmet` unless exactly one place fits."""
        return self.place_of(target, pictures)[1]

    def place_of(self, target: Anchor, pictures: Mapping[str, str], last: Point | None = None) -> tuple[Rect, Point]:
        """The anchor's text or picture, and the point that it means. `last` is where the step before was."""
        scope = self.scope(anywhere=target.anywhere)
        if target.text:
            name, found = f'"{target.text}"', self.text_places(target.text, scope)
            if not found and target.role in ("checkbox", "radio"):
                found = self._first_of_group(target.text, scope)
        else:
            name, found = (
                f"the image {target.image}",
                self.patch_places(patches.decode(pictures[str(target.image)]), scope),
            )
        if target.row:
            name, rows = f'{name} on the row of "{target.row}"', self.text_places(target.row, scope)
            found = [place for place in found if any(same_row(place, row) for row in rows)]
        if target.within:
            found = self._in_front(found)
        if not found:
            raise Absent(f"one place that shows {name}", f"it is not there; {self.reading(target.text, last)}")
        if len(found) > 1:
            raise Unmet(f"one place that shows {name}", f"{len(found)} places show it.")
        zoom = found[0].width / target.text_width if target.text and target.text_width else 1
        zoom = 1 if abs(zoom - 1) < _SAME_SIZE else zoom
        point = Point(*(middle + round(zoom * far) for middle, far in zip(found[0].centre, target.offset, strict=True)))
        if not scope.contains(point):
            raise Unmet(f"a place at {list(target.offset)} from {name}", "that lies outside the window.")
        return found[0], point

    def labels_to_scroll_on(self, within: str | None) -> list[Rect]:
        areas = [box.area for box in self.texts_in(self.scope(anywhere=False))]
        return self._in_front(areas) if within else areas

    def reading(self, wanted: str | None, last: Point | None = None) -> str:
        """The active window, and what it shows near the place where `wanted` should be."""
        scope = self.scope(anywhere=False)
        return f"{self._active()} Near its place: {near(self.texts_in(scope), wanted, last, scope)}."

    def _in_front(self, areas: list[Rect]) -> list[Rect]:
        contrasts = [contrast(self.frame, area) for area in areas]
        return [area for area, own in zip(areas, contrasts, strict=True) if own >= _DIMMED * max(contrasts)]

    def text_places(self, text: str, scope: Rect) -> list[Rect]:
        """Whole labels only, unlike `click_text`: "Delete all" must not stand in for a missing "Delete"."""
        for fold in (folded, by_shape):
            labels = [match.parts[0].area for match in places(self.lines, text, fold) if match.whole_label]
            if inside := [area for area in labels if scope.contains(area.centre)]:
                return inside
        return []

    def _first_of_group(self, text: str, scope: Rect) -> list[Rect]:
        """OCR may skip the first box of a group, and read the group's label and that box's caption as one line."""
        after_label = (match for match in places(self.lines, text) if match.lead.strip().endswith((":", "：")))
        areas = (match.parts[0].area for match in after_label if not match.trail.strip())
        return [area for area in areas if scope.contains(area.centre)]

    def patch_places(self, patch: patches.Patch, scope: Rect, least: float = patches.SAME) -> list[Rect]:
        return patches.find(images.crop(images.blanked(self.frame, self._hidden), scope), patch, least)

    def _active(self) -> str:
        if window := self.window:
            return f'the active window is "{window.title}" ({window.kind}, of {window.app or "an unknown program"}).'
        return "no application's window is active."


def fits(window: Window, condition: Condition) -> bool:
    """Whether the condition would hold of this window, as far as that can be told without its pixels."""
    named = all(
        contains(own, part) for own, part in ((window.title, condition.title), (window.app, condition.app)) if part
    )
    return named and condition.window in (None, window.kind)

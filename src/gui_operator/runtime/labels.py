"""Gathers what the `sensitive` rule reads: a control's label and a dialog's text. The system first, else OCR."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from gui_operator.desktop.protocol import Windows
from gui_operator.entries import Step
from gui_operator.geometry import Point, Rect
from gui_operator.records import Control, Frame, Observation, TextBox, Window
from gui_operator.rules.past import call_of, had_effect, latest_sent
from gui_operator.rules.reach import chords
from gui_operator.tools.catalogue import PasteText, TypeText
from gui_operator.vision import ocr
from gui_operator.vision.images import crop
from gui_operator.vision.text_search import contains

# Sizes are in pixels of a 1080-line screen, and grow with a larger one.
_REFERENCE_LINES = 1080
_FACE_REACH = (400, 60)
"""How far a button or a menu row may run from the click, across and down."""
_DIALOG_REACH = (420, 220)
"""How far a page's own dialog runs from its button: to each side, and up."""
_BLANK_REACH = 12
"""An icon shows within this distance of a click on it."""
# A button's face may be a gentle gradient; its border and its text differ by more than this, of 255.
_SAME_COLOUR = 12
_FOCUS_KEYS = frozenset({"tab", "left", "right", "up", "down", "home", "end"})
# A larger change is a new page or a scroll, not a focus ring or a dialog.
_LARGEST_SHARE = 0.4


def labels(windows: Windows, now: Observation, point: Point | None, steps: Sequence[Step]) -> list[str] | None:
    """The label under `point`, or of the focused control if there is no point. See `Situation.labels`."""
    control = windows.control_at(point) if point else windows.focused_control()
    if control and control.role == "field":
        return []
    if control and control.role == "button" and control.label.strip():
        return [control.label]
    seen = _under(now.frame, point, steps) if point else _focused(now, control, steps)
    if control is None:
        return seen
    # A pane's name says little of what is drawn in it, and a button with no text at all is an icon.
    named = [control.label] if control.label.strip() else []
    return [*(seen or ()), *named] or (None if control.role == "button" else seen)


def dialog_text(now: Observation, window: Window | None, point: Point | None, steps: Sequence[Step] = ()) -> str | None:
    """The lines of the dialog or open menu. For a key in a page's own dialog, `steps` tell where that appeared."""
    if window and window.kind == "dialog":
        lines = _lines(now, window.area)
        return "\n".join(dict.fromkeys([window.title, *lines])) if lines else None
    menu = next(
        (other for other in now.windows if other.kind == "popup" and window and other.group == window.group), None
    )
    area = menu.area if menu and point is None else _page_dialog(now.frame, point, steps)
    if area and window and point:
        area = area.overlap(window.area)
    return "\n".join(_lines(now, area)) or None


def _lines(now: Observation, area: Rect | None) -> list[str]:
    return [box.text for box in ocr.read(now.frame, area, now.host_areas)] if area else []


def _page_dialog(frame: Frame, point: Point | None, steps: Sequence[Step]) -> Rect | None:
    if point:
        across, up = (_scaled(frame, reach) for reach in _DIALOG_REACH)
        return Rect(point.x - across, point.y - up, 2 * across, up + _scaled(frame, _FACE_REACH[1]))
    opener = next((step for step in latest_sent(steps) if not _moves_focus(step)), None)
    if opener is None or not opener.changes or _is_typing(opener):
        return None
    area = reduce(Rect.union, opener.changes)
    return area if _is_local(frame, [area]) else None


def _under(frame: Frame, point: Point, steps: Sequence[Step]) -> list[str] | None:
    nearest = ocr.read_at(frame, point)
    if nearest and nearest.area.contains(point):
        boxes = [nearest]
    else:
        face = _face(frame, point)
        on_face = ocr.lines_touching(frame, [face]) if face else []
        boxes = [line.box for line in on_face] or ([nearest] if nearest else [])
    if boxes:
        return [box.text for box in boxes if not _just_typed(box, steps)]
    return [] if _is_blank(frame, point) else None


def _focused(now: Observation, control: Control | None, steps: Sequence[Step]) -> list[str] | None:
    if control and control.area and _is_local(now.frame, [control.area]):
        return _lines(now, control.area) or None
    last = next(latest_sent(steps), None)
    if last is None or not had_effect(last) or not _stayed_in(last, now.window):
        return None
    if _is_typing(last):
        return []
    if not _moves_focus(last) or not _is_local(now.frame, last.changes):
        return None
    # The ring left one control and reached another, and pixels don't tell which is which.
    return [line.box.text for line in ocr.lines_touching(now.frame, last.changes, now.host_areas)] or None


def _just_typed(box: TextBox, steps: Sequence[Step]) -> bool:
    """Whether this is our own text in its field. Suggestions for it open below, so only the top change counts."""
    last = next(latest_sent(steps), None)
    call = call_of(last) if last else None
    if not (last and last.changes and isinstance(call, TypeText | PasteText) and contains(call.text, box.text)):
        return False
    top = min(last.changes, key=lambda change: change.top)
    return top.contains(box.area.centre) and top.height <= 2 * box.area.height


def _face(frame: Frame, point: Point) -> Rect | None:
    """The button or row whose plain background is at `point`, since a click may land far from its text."""
    across, down = (_scaled(frame, reach) for reach in _FACE_REACH)
    area = point.around(across, down).overlap(frame.area)
    if area is None or not area.contains(point):
        return None
    same = _like_point(frame, area, point)
    x, y = point.x - area.left, point.y - area.top
    (left, right), (top, bottom) = _run(same[y], x), _run(same[:, x], y)
    if bottom - top > 1.5 * down:
        # No edge above or below: a row of a menu or list, or open space.
        top, bottom = y - _scaled(frame, _BLANK_REACH) // 2, y + _scaled(frame, _BLANK_REACH) // 2
    return Rect.from_edges(area.left + left, area.top + top, area.left + right, area.top + bottom)


def _is_blank(frame: Frame, point: Point) -> bool:
    reach = _scaled(frame, _BLANK_REACH)
    area = point.around(reach, reach).overlap(frame.area)
    return area is not None and area.contains(point) and bool(_like_point(frame, area, point).all())


def _like_point(frame: Frame, area: Rect, point: Point) -> NDArray[np.bool_]:
    pixels = crop(frame, area).pixels
    colours = np.stack([(pixels >> shift) & 0xFF for shift in (16, 8, 0)], axis=-1).astype(np.int16)
    distance = np.abs(colours - colours[point.y - area.top, point.x - area.left]).max(axis=-1)
    return np.asarray(distance <= _SAME_COLOUR)


def _run(same: NDArray[np.bool_], index: int) -> tuple[int, int]:
    """The start and end of the unbroken stretch around `index`."""
    breaks = np.flatnonzero(~same)
    return int(breaks[breaks < index].max(initial=-1)) + 1, int(breaks[breaks > index].min(initial=len(same)))


def _is_typing(step: Step) -> bool:
    return step.tool in (TypeText.name, PasteText.name)


def _moves_focus(step: Step) -> bool:
    pressed = chords(call_of(step))
    return bool(pressed) and all(chord - {"shift"} <= _FOCUS_KEYS for chord in pressed)


def _stayed_in(step: Step, window: Window | None) -> bool:
    seen = [shot.window for shot in (step.before, step.after) if shot]
    return window is not None and all(other and other.group == window.group for other in seen)


def _is_local(frame: Frame, areas: Sequence[Rect]) -> bool:
    return sum(area.width * area.height for area in areas) <= _LARGEST_SHARE * frame.area.width * frame.area.height


def _scaled(frame: Frame, pixels: int) -> int:
    return round(pixels * max(1, min(frame.area.size) / _REFERENCE_LINES))

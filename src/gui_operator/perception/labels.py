"""Gathers the labels that the `sensitive` rule reads: the system's name for a control, and what OCR sees on it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.text import ScreenText
from gui_operator.records import Frame, Observation, TextBox, Window
from gui_operator.rules.history import History, PastAction
from gui_operator.rules.receivers import chords
from gui_operator.tools.base import Action, TextEntry
from gui_operator.vision.images import crop
from gui_operator.vision.ocr.surface import face_at
from gui_operator.vision.text_search import contains

# Open space may be a gentle gradient; an icon differs from its ground by more than this, of 255.
_SAME_COLOUR = 12
_FOCUS_KEYS = frozenset({"tab", "left", "right", "up", "down", "home", "end"})
_EDITING_KEYS = ({"backspace"}, {"delete"}, *({"ctrl", key} for key in "acvxz"))
# A larger change is a new page or a scroll, not a focus ring or a dialog.
_LARGEST_SHARE = 0.4
# Enough to fill in a form and come back to its first field.
_ACTIONS_RECALLED = 12
# A label and a price, or a label that wraps. A face with more is a row or a bar.
_LINES_ON_BUTTON = 2
_ROUNDED_CORNER = 4
_PRIVATE_USE = range(0xE000, 0xF900)


def labels(control: Control | None, now: Observation, point: Point | None, history: History) -> list[str] | None:
    """Those of `control`, which is under `point` or else has the focus. See `Situation.labels`."""
    if control and (control.takes_text or (control.role == "document" and point is None)):
        return []
    name = _name(control)
    if control and name and _is_named_as_drawn(control, now):
        return name
    if control and control.is_pressable:
        seen = _written_on(now, control) or (_under(now, point, ()) if point and not name else None)
        # A lone letter is mostly an icon that was misread.
        return list(dict.fromkeys([*name, *(text for text in seen or () if len(text) > 1 or text.isdecimal())])) or None
    written = _written_on(now, control) if control and not point else None
    seen = _under(now, point, history) if point else written or _focused(now, history)
    # A pane's name says little of what is drawn in it, and a cell's holds all its links.
    if control and name and _is_small(now, control) and not (control.role == "cell" and seen):
        return list(dict.fromkeys([*(seen or ()), *name]))
    return seen


def area_at(control: Control | None, frame: Frame, point: Point) -> Rect | None:
    """All of the control under `point`. Its text may be the only part that the system knows."""
    if control and control.area and (control.is_pressable or control.takes_text):
        return control.area
    if face := face_at(frame, point):
        return face.grown(ScreenMetrics.of(frame).pixels(_ROUNDED_CORNER))
    return control.area if control else None


def is_neighbours(now: Observation, point: Point) -> bool:
    """Whether the label that OCR gives for `point` only stands beside an icon there, as 7 beside a pager's arrow.

    The rule still judges such a label. A box or an icon before words belongs to them.
    """
    slack = ScreenMetrics.of(now.frame).click_slack
    if _menu_at(now, point) or _is_blank(now.frame, point.around(slack // 2, slack // 2)):
        return False
    caption = ScreenText(now.frame).caption_at(point)
    if caption is None or caption.line.area.grown(slack).contains(point):
        return False
    return caption.line.area.right < point.x or caption.line.text.isdecimal()


def nearby_buttons(now: Observation, history: History) -> list[str]:
    """See `Situation.nearby_buttons`."""
    if (window := now.window) is None:
        return []
    text, place = ScreenText.of(now), None if window.kind == "dialog" else _place_of_focus(now, history)
    if place is None:
        return [box.text for box in text.inside(window.area) if not _is_own_text(now.frame, box, history)]
    across, up, down = ScreenMetrics.of(now.frame).form_reach
    form = Rect(place.x - across, place.y - up, 2 * across, up + down).overlap(window.area)
    boxes = [box for box in (text.inside(form) if form else ()) if not _is_own_text(now.frame, box, history)]
    return [box.text for box in boxes if face_at(now.frame, box.area.centre)]


def moves_focus(past: PastAction) -> bool:
    pressed = chords(past.call)
    return bool(pressed) and all(chord - {"shift"} <= _FOCUS_KEYS for chord in pressed)


def is_local(frame: Frame, areas: Sequence[Rect]) -> bool:
    return sum(area.width * area.height for area in areas) <= _LARGEST_SHARE * frame.area.width * frame.area.height


def _name(control: Control | None) -> list[str]:
    """An icon font's character is no name."""
    name = "".join(char for char in control.name if ord(char) not in _PRIVATE_USE).strip() if control else ""
    return [name] if name else []


def _is_named_as_drawn(control: Control, now: Observation) -> bool:
    """True of plain text and of the system's menus. A page may give a button a name that differs from its face."""
    if control.role == "menuitem":
        return control.area is not None and _menu_at(now, control.area.centre) is not None
    return control.role == "text" and _is_small(now, control)


def _is_small(now: Observation, control: Control) -> bool:
    return control.area is None or control.area.height <= ScreenMetrics.of(now.frame).largest_control.height


def _written_on(now: Observation, control: Control) -> list[str]:
    return (
        [box.text for box in ScreenText.of(now).inside(control.area)]
        if control.area and _is_small(now, control)
        else []
    )


def _under(now: Observation, point: Point, history: History) -> list[str] | None:
    frame = _menu_or_screen(now, point)
    if caption := ScreenText(frame).caption_at(point):
        return [] if _is_own_text(now.frame, caption.line, history) else caption.texts
    metrics = ScreenMetrics.of(frame)
    if (face := face_at(frame, point)) and face.width > metrics.small_button:
        if _is_blank(frame, face.grown(-metrics.pixels(_ROUNDED_CORNER))):
            return []
        boxes = ScreenText(frame).inside(face)
        if 0 < len(boxes) <= _LINES_ON_BUTTON:
            return [box.text for box in boxes if not _is_own_text(now.frame, box, history)]
    return [] if _is_blank(frame, point.around(metrics.click_slack, metrics.click_slack)) else None


def _menu_or_screen(now: Observation, point: Point) -> Frame:
    """The picture of the menu there, which may have the colour of what is behind it; else the whole frame."""
    menu = _menu_at(now, point)
    return replace(crop(now.frame, menu.area), scale=ScreenMetrics.of(now.frame).scale) if menu else now.frame


def _menu_at(now: Observation, point: Point) -> Window | None:
    window = next((each for each in now.windows if each.kind != "tooltip" and each.area.contains(point)), None)
    return window if window and window.kind == "popup" and now.frame.area.contains(point) else None


def _focused(now: Observation, history: History) -> list[str] | None:
    """Told by what last placed the focus."""
    last = _last_to_place_focus(now, history)
    if last is None:
        return None
    if isinstance(last.call, TextEntry):
        return []
    if last.points:
        return _under(now, last.points[0], history)
    # The ring left one control and reached another, and pixels don't tell which is which.
    boxes = [line.box for line in ScreenText.of(now).touching(last.changes)]
    return [box.text for box in boxes if not _is_own_text(now.frame, box, history)] or None


def _place_of_focus(now: Observation, history: History) -> Point | None:
    last = _last_to_place_focus(now, history)
    if last and last.points:
        return last.points[0]
    return min(last.changes, key=lambda change: change.top).centre if last and last.changes else None


def _last_to_place_focus(now: Observation, history: History) -> PastAction | None:
    """Typing that showed, a key that moves the focus, or a click that changed nothing away from itself."""
    last = next((past for past in reversed(history) if not _leaves_focus(past)), None)
    if last is None or last.call is None or not _stayed_in(last, now.window):
        return None
    if last.points:
        reach = last.points[0].around(*ScreenMetrics.of(now.frame).largest_control)
        in_place = all(reach.overlap(change) and change.height <= reach.height / 2 for change in last.changes)
        return last if in_place else None
    by_key = moves_focus(last) and last.had_effect and is_local(now.frame, last.changes)
    return last if by_key or isinstance(last.call, TextEntry) else None


def _leaves_focus(past: PastAction) -> bool:
    if isinstance(past.call, TextEntry):
        return not past.had_effect
    if past.points:
        return isinstance(past.call, Action) and past.call.only_hovers
    pressed = chords(past.call)
    return bool(pressed) and all(chord in _EDITING_KEYS for chord in pressed)


def _is_own_text(frame: Frame, box: TextBox, history: History) -> bool:
    """Whether this is text that we put into a field, on a page that has not been replaced since."""
    on_this_page = takewhile(lambda past: is_local(frame, past.changes), islice(reversed(history), _ACTIONS_RECALLED))
    return any(_typed_there(past, box) for past in on_this_page)


def _typed_there(past: PastAction, box: TextBox) -> bool:
    """Typing also opens suggestions below and lights up buttons beside, so only the first change counts."""
    call = past.call
    if not (isinstance(call, TextEntry) and past.changes and contains(call.text, box.text)):
        return False
    top = min(past.changes, key=lambda change: change.top)
    first = min(change for change in past.changes if change.top < top.bottom)
    starts_there = first.contains(box.area.centre) and box.area.left - first.left <= box.area.height
    return starts_there and first.height <= 2 * box.area.height


def _is_blank(frame: Frame, area: Rect) -> bool:
    pixels = crop(frame, area).pixels
    return pixels.size > 0 and all(np.ptp((pixels >> shift) & 0xFF) <= _SAME_COLOUR for shift in (16, 8, 0))


def _stayed_in(past: PastAction, window: Window | None) -> bool:
    seen = [shot.window for shot in (past.before, past.after) if shot]
    return window is not None and all(other and other.group == window.group for other in seen)

"""What can be folded where the system tells nothing about the controls: a dropdown's choice, and a corrected typo."""

from collections.abc import Sequence
from dataclasses import replace

from gui_operator.geometry import Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction
from gui_operator.recipes.stable_text import undecorated
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.vision.change import differences
from gui_operator.vision.images import crop
from gui_operator.vision.text_search import is_label


def seen_choice(actions: Sequence[ShownAction], screen_of: ScreenOf) -> FieldChange | None:
    """A click brought up an item, a click on that took it away again, and the first place now shows its text."""
    opening = actions[0]
    count = next((n for n, each in enumerate(actions[1:], 2) if each.tool not in ("type_text", "scroll")), 0)
    if not count or not all(each.is_click and each.target is None for each in (opening, actions[count - 1])):
        return None
    pick = actions[count - 1]
    closed, opened, chosen = map(screen_of, (opening.before, pick.before, pick.after))
    place, item = opening.points[0], pick.points[0]
    metrics = ScreenMetrics.of(closed.frame)
    if abs(place.x - item.x) > metrics.largest_control.width or abs(place.y - item.y) <= metrics.click_slack:
        return None
    row = item.around(metrics.small_button, metrics.click_slack)
    field = place.around(metrics.largest_control.width // 2, metrics.click_slack // 2)
    if not (_changes(closed, opened, row) and _changes(opened, chosen, row)):
        return None
    if not (written := _changes(closed, chosen, field)):
        return None
    caption = opened.text.caption_at(item)
    option = undecorated(caption.line.text) if caption and _changes(closed, opened, caption.line.area) else ""
    labels = _labels(chosen, written, option) if option else []
    if not labels or _labels(closed, labels, option):
        return None
    shown = tuple(actions[:count])
    return FieldChange(
        action="choose", field=None, point=place, value=option, before=opening.before, after=pick.after, shown=shown
    )


def _changes(one: StoredScreen, other: StoredScreen, area: Rect) -> list[Rect]:
    inside = area.overlap(one.frame.area) if one.frame.area == other.frame.area else None
    return differences(crop(one.frame, inside), crop(other.frame, inside)) if inside else []


def _labels(screen: StoredScreen, areas: Sequence[Rect], text: str) -> list[Rect]:
    return [line.box.area for line in screen.text.touching(areas) if is_label(line.box.text, text)]


def with_corrections(moves: Sequence[Move]) -> list[Move]:
    """Typing and the Backspace keys that took some of it back become the text that stayed."""
    merged: list[Move] = []
    for move in moves:
        last = merged[-1] if merged else None
        if isinstance(last, ShownAction) and isinstance(move, ShownAction) and (text := _continued(last, move)):
            merged[-1] = replace(last, arguments=last.arguments | {"text": text}, after=move.after)
        elif isinstance(move, FieldChange) or move.text != "":
            merged.append(move)
    return merged


def _continued(typing: ShownAction, following: ShownAction) -> str | None:
    """A run's steps stay apart: each was decided on what the one before it brought."""
    if typing.tool != "type_text" or typing.effect or not (text := typing.text) or not text.isprintable():
        return None
    if "{{" in text + (following.text or ""):
        return None
    if following.tool == "type_text":
        return text + (following.text or "")
    return text[: -len(following.chords)] if set(following.chords) == {"backspace"} else None

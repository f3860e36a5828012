"""Whether what the screen shows after input is the application's answer, or only a sign that one is coming."""

from collections.abc import Sequence
from functools import reduce

from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.records import Frame, Observation, Window
from gui_operator.vision.change import changed_areas, is_blank, is_outline, is_rewritten, is_tint, pixels_in
from gui_operator.vision.images import crop

LAUNCHERS = ("launcher", "run-dialog")


def is_only_feedback(
    before: Observation, now: Observation, changes: Sequence[Rect], click: Point, carets: Sequence[Rect]
) -> bool:
    """Whether nothing changed but the look of the clicked control, and the focus ring of the one before it."""
    metrics = ScreenMetrics.of(now.frame)
    clicked = [area for area in changes if _is_control_at(area, click, metrics)]
    ticked = any(_is_square(area) and area.width <= metrics.checkbox for area in clicked)
    field = [click.around(metrics.click_slack, metrics.click_slack), *clicked]
    if ticked or any(caret.overlap(area) for caret in carets for area in field):
        return False
    rest = (area for area in changes if all(area.without(control) for control in clicked))
    return all(is_outline(before.frame, now.frame, area) for area in rest)


def is_lost_hover(before: Observation, now: Observation, area: Rect, left: Point) -> bool:
    """Whether this is the control at `left` losing its highlight, which a busy application draws late."""
    fits = _is_control_at(area, left, ScreenMetrics.of(now.frame)) and not area.contains(now.pointer)
    if not (fits and is_tint(before.frame, now.frame, area)):
        return False
    return not is_rewritten(pixels_in(before.frame, area), pixels_in(now.frame, area))


def is_fading_out(earlier: Observation, now: Observation, steps: Sequence[Rect], click: Point) -> bool:
    """Whether these steps lie around the clicked control, and add up to nothing visible since `earlier`.

    The ripple of a button takes up to 2 s to fade, and can be seen only at the start.
    """
    largest = ScreenMetrics.of(now.frame).largest_control
    around = click.around(largest.width // 2, largest.height // 2)
    if not steps or earlier.frame.area != now.frame.area or any(step.without(around) for step in steps):
        return False
    return not any(changed_areas(crop(earlier.frame, step), crop(now.frame, step)) for step in steps)


def may_be_spinner(now: Observation, changes: Sequence[Rect]) -> bool:
    """Whether something has a spinner's shape. A slow one looks still between two of its frames."""
    smallest, largest = ScreenMetrics.of(now.frame).spinner_sides
    return any(
        _is_square(area) and smallest < area.width <= largest and not area.contains(now.pointer) for area in changes
    )


def opened_window(before: Observation, now: Observation) -> Window | None:
    known = {window.id for window in before.windows}
    return next((window for window in _applications(now) if window.id not in known), None)


def opened_menu(before: Observation, now: Observation, point: Point) -> bool:
    """Whether the menu of the entry at `point` has opened: beside its own menu, or from a bar in place of another.

    A tooltip may be a popup too, but it lies beside the pointer and replaces no menu.
    """
    old, new = _popups(before), _popups(now)
    opened, closed = ([one[key] for key in one.keys() - other.keys()] for one, other in ((new, old), (old, new)))
    slack = ScreenMetrics.of(now.frame).click_slack
    parent = next((area for area in old.values() if area.contains(point)), None)

    def is_its_menu(menu: Rect) -> bool:
        if parent:
            beside = min(abs(menu.left - parent.right), abs(menu.right - parent.left)) <= slack
            return beside and menu.top <= point.y < menu.bottom
        below = menu.left <= point.x < menu.right and 0 < menu.top - point.y <= 3 * slack
        return below and any(abs(other.top - menu.top) <= 1 and other.left != menu.left for other in closed)

    return any(is_its_menu(menu) for menu in opened if not menu.contains(point))


def have_rows_shifted(before: Observation, now: Observation, changes: Sequence[Rect], point: Point) -> bool:
    """Whether text was replaced in the row of `point` and in two more of that column. A hover touches only two rows."""
    if len(changes) < 3 or before.frame.area != now.frame.area or _popups(before) != _popups(now):
        return False
    replaced = [area for area in changes if is_rewritten(pixels_in(before.frame, area), pixels_in(now.frame, area))]
    margin = ScreenMetrics.of(now.frame).click_margin
    in_row = (area for area in replaced if area.top - margin <= point.y < area.bottom + margin)
    return any(sum(area.left < other.right and other.left < area.right for other in replaced) > 2 for area in in_row)


def is_in_document(seen: Observation) -> bool:
    """Whether a main window is active, with no menu open. Its toolbars and status bar are what follows late."""
    return seen.window is not None and seen.window.kind == "normal" and not _popups(seen)


def is_retitled(before: Observation, now: Observation) -> bool:
    same_window = bool(before.window and now.window and before.window.id == now.window.id)
    return same_window and before.title != now.title


def only_woke_shell(before: Observation, now: Observation) -> bool:
    """The taskbar or the desktop takes the keyboard at once, long before the window that a click on it asked for."""
    old, new = ({window.id for window in seen.windows if window.kind != "tooltip"} for seen in (before, now))
    return old == new and now.window is not None and now.window.kind in ("taskbar", "desktop")


def is_launching(before: Observation, now: Observation, click: Point | None) -> bool:
    """Whether a choice closed the launcher and no application has come forward yet."""
    launcher = before.window
    if launcher is None or launcher.kind not in LAUNCHERS or (now.window and now.window.kind in LAUNCHERS):
        return False
    parts = [launcher, *(window for window in before.windows if window.group == launcher.group)]
    if click and not any(part.area.contains(click) for part in parts):
        return False
    was_in_front, in_front = ([window.id for window in _applications(seen)[:1]] for seen in (before, now))
    return was_in_front == in_front and opened_window(before, now) is None


def is_unpainted(window: Window, now: Observation, changes: Sequence[Rect]) -> bool:
    """Whether a new window is still empty, or still shows what was behind it."""
    metrics = ScreenMetrics.of(now.frame)
    # The system paints the border and the title bar before the application paints anything.
    left, top, width, height = window.area.grown(-metrics.window_border)
    body = Rect(left, top + metrics.title_bar, width, height - metrics.title_bar).overlap(now.frame.area)
    if body is None:
        return False
    return not any(area.overlap(window.area) for area in changes) or is_blank(Frame(pixels_in(now.frame, body), body))


def has_left_dialog(before: Observation, now: Observation, changes: Sequence[Rect]) -> bool:
    """Whether the active dialog has closed or opened another, or has had an effect outside itself."""
    old, new = ({window.id for window in _applications(seen)} for seen in (before, now))
    return old != new or before.window is None or any(area.without(before.window.area) for area in changes)


def is_still_drawn(before: Observation, now: Observation, changes: Sequence[Rect]) -> bool:
    """Whether a window that was on top has closed, and what was under it has not been painted yet."""
    old, new = ({window.id for window in seen.windows} for seen in (before, now))
    for window in before.windows:
        area = window.area.overlap(now.frame.area)
        if window.id in new or window.kind not in ("normal", "dialog", "popup") or window.host or area is None:
            continue
        top = next(each for each in before.windows if each.area.contains(area.centre))
        replaced = any(each.id not in old and each.area.overlap(area) for each in now.windows)
        cuts = list(filter(None, map(area.overlap, changes)))
        repainted = cuts and 2 * reduce(Rect.union, cuts).width >= area.width
        if top is window and not (replaced or repainted):
            return True
    return False


def _popups(seen: Observation) -> dict[tuple[int, Rect], Rect]:
    """Those of the active window, topmost first. A toolkit may show one menu after another in the same window."""
    group = seen.window and seen.window.group
    return {(each.id, each.area): each.area for each in seen.windows if each.kind == "popup" and each.group == group}


def _applications(observation: Observation) -> list[Window]:
    return [window for window in observation.windows if window.kind in ("normal", "dialog")]


def _is_control_at(area: Rect, click: Point, metrics: ScreenMetrics) -> bool:
    fits = area.width <= metrics.largest_control.width and area.height <= metrics.largest_control.height
    return fits and area.grown(metrics.click_slack).contains(click)


def _is_square(area: Rect) -> bool:
    return max(area.size) <= 1.4 * min(area.size)

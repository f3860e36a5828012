"""`stale-screen`: no action that was decided on a screen which has since moved on."""

from gui_operator.geometry import Rect
from gui_operator.records import Refusal, Target, Window
from gui_operator.rules.host_focus import ALLOW_ONCE
from gui_operator.rules.situation import Situation


def check(situation: Situation) -> Refusal | None:
    change = _what_changed(situation)
    if change is None:
        return None
    message = f"Since your screenshot, {change}. Decide again on the screenshot in this result."
    return Refusal("stale-screen", f"{message} {ALLOW_ONCE}" if situation.host_interrupted else message)


def _what_changed(situation: Situation) -> str | None:
    now = situation.window
    if _group(now) != _group(situation.decided_on.window):
        # The title is left out: it is screen text, and would read as part of our advice.
        return "another window took the keyboard" if now else "the window lost the keyboard"
    if situation.monitor != situation.decided_on.viewport.area:
        return "the resolution or the monitor changed"
    if situation.person_pressed:
        return "the person used the mouse or the keyboard"
    # A hover or a turn of the wheel on a changed spot does no harm.
    if situation.action.button and _changed_near_points(situation):
        return "the area around that point, or its row, changed"
    return None


def _group(window: Window | None) -> int | None:
    return window.group if window else None


def _changed_near_points(situation: Situation) -> bool:
    """A target that has only just been found is not stale."""
    aimed, margin = [target for target in situation.targets if target.found_as is None], situation.metrics.click_margin
    if any(change.overlap(target.point.around(margin, margin)) for target in aimed for change in situation.changes()):
        return True
    in_row = any(change.overlap(_row_of(target, margin)) for target in aimed for change in situation.changes())
    return in_row and not _names_itself(situation)


def _row_of(target: Target, margin: int) -> Rect:
    """A button looks the same in every row of a list, so what names its row, anywhere in the window, counts too."""
    around = target.point.around(margin, margin)
    across = target.window.area if target.window else around
    return Rect(across.left, around.top, across.width, around.height)


def _names_itself(situation: Situation) -> bool:
    """A tab or the title of a menu is in no row of a list, so only a change to the control itself counts."""
    control = situation.pointed_control() if len(situation.targets) == 1 else None
    if control is None or control.area is None or control.role not in ("tab", "menuitem"):
        return False
    return not any(change.overlap(control.area) for change in situation.changes())

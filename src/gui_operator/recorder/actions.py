"""Sort the gestures of a timeline into the person's actions: some are no part of the job, and keys become typing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gui_operator import timings
from gui_operator.geometry import Point
from gui_operator.metrics import ScreenMetrics
from gui_operator.recorder.fields import Typing, is_paste, value_before
from gui_operator.recorder.gestures import (
    MOST_REPEATS,
    Clicking,
    Dragging,
    Gesture,
    Keystroke,
    Resting,
    Scrolling,
    gestures,
)
from gui_operator.recorder.hovers import hovers_before
from gui_operator.recorder.timeline import Stack, Timeline
from gui_operator.records import Window

# X11 has no setting, and its toolkits allow this long.
_LEAST_DOUBLE_CLICK_SECONDS = 0.3
_CORRECTIONS = ("backspace", "delete", "left", "right", "home", "end")
_EDITING_CHORDS = (("ctrl", "a"), ("ctrl", "z"), ("ctrl", "y"), ("ctrl", "x"))
_LAYOUT_CHORDS = (("ctrl", "space"), ("win", "space"))
_CANDIDATE_KEYS = ("enter", "esc", "up", "down", "pageup", "pagedown")
_REPEATED_KEYS = ("backspace", "delete", "left", "right", "up", "down")
_WINDOW_SWITCHES = (("alt", "tab"), ("alt", "shift", "tab"))
_IME_WINDOW = re.compile(r"fcitx|ibus-|chsime|chtime|candidate|sopy_(comp|cand)|qqpinyincomp", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Aside:
    """Input that went to the host or the panel, or only led to or from the host."""

    start: float
    end: float


PersonAction = Clicking | Dragging | Scrolling | Resting | Keystroke | Typing


def actions_in(timeline: Timeline) -> list[PersonAction | Aside]:
    slack = ScreenMetrics.of(timeline.screens.at(timeline.end, None).frame).click_slack
    seconds = max(timeline.double_click_seconds, _LEAST_DOUBLE_CLICK_SECONDS)
    found = gestures(timeline.events, slack=slack, double_click_seconds=seconds)
    return list(_with_hovers(timeline, _with_typing(timeline, list(_with_asides(timeline, found)))))


def _with_asides(timeline: Timeline, found: Sequence[Gesture]) -> Iterator[Gesture | Aside]:
    switched = float("-inf")
    for gesture in found:
        stack = _stack_since(timeline, switched, gesture.start)
        receiver = stack.active if isinstance(gesture, Keystroke) else stack.at(gesture.point)
        if _is_host(receiver) or gesture.start in timeline.panel_presses or _is_host_switch(timeline, gesture, stack):
            yield Aside(start=gesture.start, end=gesture.end)
        else:
            yield gesture
        if isinstance(gesture, Clicking) or (isinstance(gesture, Keystroke) and gesture.chord in _WINDOW_SWITCHES):
            switched = gesture.end


def _stack_since(timeline: Timeline, switched: float, time: float) -> Stack:
    """The windows at that time, by a reading from after the last gesture that may have changed the active one."""
    reading = timeline.stacks.latest(time)
    if reading is None or reading.start < switched:
        reading = timeline.stacks.first_after(switched) or reading
    return reading.value if reading else Stack(None, ())


def _is_host(window: Window | None) -> bool:
    return window is not None and window.host


def _is_host_switch(timeline: Timeline, gesture: Gesture, stack: Stack) -> bool:
    """Alt+Tab, or a click on the taskbar or a title bar, between the host and a window that was open already."""
    after = timeline.stack_at(gesture.end + timings.ANSWER / 2).active
    if isinstance(gesture, Keystroke):
        return gesture.chord in _WINDOW_SWITCHES and _is_host(after)
    window = stack.at(gesture.point)
    if not isinstance(gesture, Clicking) or window is None or gesture.button != "primary":
        return False
    if window.kind == "taskbar":
        was_open = after is not None and any(each.id == after.id for each in stack.windows)
        return was_open and _is_host(stack.active) != _is_host(after)
    title_bar = ScreenMetrics.of(timeline.screens.at(gesture.start, gesture.point).frame).title_bar
    only_activated = after is not None and (after.id, after.area, after.title) == (window.id, window.area, window.title)
    return _is_host(stack.active) and gesture.point.y < window.area.top + title_bar and only_activated


def _with_typing(timeline: Timeline, found: Sequence[Gesture | Aside]) -> list[PersonAction | Aside]:
    actions: list[PersonAction | Aside] = []
    for gesture, following in zip(found, [*(each.start for each in found[1:]), timeline.end], strict=False):
        last = actions[-1] if actions else None
        if isinstance(last, Typing) and (longer := _continued(timeline, last, gesture, following)):
            actions[-1] = longer
        elif not isinstance(gesture, Keystroke):
            actions.append(gesture)
        elif gesture.types or is_paste(gesture.key, gesture.modifiers):
            actions.append(Typing(start=gesture.start, end=gesture.end, keys=(gesture,)))
        elif isinstance(last, Keystroke) and _repeats(last, gesture):
            actions[-1] = replace(last, end=gesture.end, count=last.count + 1)
        elif not _switches_layout(timeline, gesture):
            actions.append(gesture)
    return actions


def _repeats(last: Keystroke, stroke: Keystroke) -> bool:
    return last.chord == stroke.chord and stroke.key in _REPEATED_KEYS and last.count < MOST_REPEATS


def _switches_layout(timeline: Timeline, stroke: Keystroke) -> bool:
    """Outside a field, Ctrl+Space is an application's shortcut."""
    focused = timeline.focuses.latest(stroke.start)
    control = focused.value if focused else None
    return stroke.chord in _LAYOUT_CHORDS and (control is None or control.takes_text or "win" in stroke.modifiers)


def _continued(timeline: Timeline, typing: Typing, gesture: Gesture | Aside, following: float) -> Typing | None:
    """The typing with this gesture, if that is a part of it."""
    stack = timeline.stack_at(gesture.start)
    composing = any(map(_is_ime, stack.windows))
    longer = replace(typing, end=gesture.end, composed=typing.composed or composing)
    if not isinstance(gesture, Keystroke):
        return longer if isinstance(gesture, Clicking) and _is_ime(stack.at(gesture.point)) else None
    if _switches_layout(timeline, gesture):
        return longer
    edits = gesture.key in _CORRECTIONS and gesture.modifiers <= {"ctrl", "shift"}
    if gesture.types or edits or gesture.chord in _EDITING_CHORDS or is_paste(gesture.key, gesture.modifiers):
        return replace(longer, keys=(*typing.keys, gesture))
    if gesture.key == "enter" and _breaks_line(timeline, typing, gesture, following):
        return replace(longer, keys=(*typing.keys, gesture))
    picks = gesture.key in _CANDIDATE_KEYS and not gesture.modifiers and composing
    # The IME's window may not have gone yet after the space or digit that chose a word.
    return longer if picks and not re.fullmatch(r"[ \d]", typing.keys[-1].character or "") else None


def _is_ime(window: Window | None) -> bool:
    return window is not None and bool(_IME_WINDOW.search(f"{window.app} {window.window_class}"))


def _breaks_line(timeline: Timeline, typing: Typing, enter: Keystroke, following: float) -> bool:
    """Whether Enter added a line to the field, and did not send it."""
    focused = timeline.focuses.latest(enter.start)
    if not (control := focused and focused.value) or "multiline" not in control.states:
        return False
    lines = value_before(timeline, control, typing.start).count("\n") + sum(each.key == "enter" for each in typing.keys)
    later = timeline.history(control).between(enter.start, following + timings.TREE_DELAY_LIMIT)
    return any(each.value and (each.value.value or "").count("\n") > lines for each in later)


def _with_hovers(timeline: Timeline, actions: Sequence[PersonAction | Aside]) -> Iterator[PersonAction | Aside]:
    since, last_click = timeline.screens.at(float("-inf"), None).time, None
    for action in actions:
        clicked: Point | None = action.point if isinstance(action, Clicking) else None
        if clicked:
            yield from hovers_before(timeline, clicked, action.start, since, last_click)
        yield action
        since, last_click = action.end, clicked

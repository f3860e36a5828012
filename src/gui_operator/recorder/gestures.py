"""Group the person's events into clicks, drags, scrolling and keystrokes. Nothing here looks at the screen."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from gui_operator.desktop.input_events import ButtonEvent, InputEvent, KeyEvent, MoveEvent, WheelEvent
from gui_operator.geometry import Point
from gui_operator.keys import MODIFIERS, STOP_CHORD
from gui_operator.records import Button, Direction

MOST_CLICKS, MOST_NOTCHES, MOST_REPEATS = 3, 50, 100  # What one call of a tool takes.
SCROLL_GAP = 1.0
"""Seconds. A longer pause of the wheel was for reading, and what follows is another scroll."""
REST = 0.15
"""Seconds. A pointer that stays for less is only passing."""
_TAPPED = ("win", "alt")  # Alone, these open Start and the menu bar.
_LOCKS = ("capslock", "numlock", "scrolllock")


@dataclass(frozen=True, kw_only=True)
class _Gesture:
    start: float
    end: float
    modifiers: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Clicking(_Gesture):
    point: Point
    button: Button = "primary"
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Dragging(_Gesture):
    point: Point
    to: Point


@dataclass(frozen=True, kw_only=True)
class Scrolling(_Gesture):
    point: Point
    direction: Direction
    notches: int = 1


@dataclass(frozen=True, kw_only=True)
class Resting(_Gesture):
    """The pointer stayed in one place."""

    point: Point


@dataclass(frozen=True, kw_only=True)
class Keystroke(_Gesture):
    key: str = field(repr=False)
    character: str | None = field(default="", repr=False)
    count: int = 1

    @property
    def chord(self) -> tuple[str, ...]:
        return (*(name for name in ("ctrl", "alt", "shift", "win") if name in self.modifiers), self.key)

    @property
    def types(self) -> bool:
        return self.character != "" and self.modifiers <= {"shift"}


Gesture = Clicking | Dragging | Scrolling | Keystroke


def gestures(events: Iterable[InputEvent], *, slack: int, double_click_seconds: float) -> list[Gesture]:
    """In the order that they began. A hand moves up to `slack` pixels within a click."""
    joined: list[Gesture] = []
    for gesture in sorted(_single_gestures(events, slack), key=lambda each: each.start):
        if joined and (both := _as_one(joined[-1], gesture, slack, double_click_seconds)):
            joined[-1] = both
        else:
            joined.append(gesture)
    return joined


def rests(events: Iterable[InputEvent], start: float, end: float, slack: int) -> list[Resting]:
    """Each place that the pointer moved to after `start`, and stayed at for a while before `end`."""
    stays: list[Resting] = []
    first = Point(0, 0)
    for move in (event for event in events if isinstance(event, MoveEvent) and start < event.time < end):
        if stays and math.dist(first, move.point) <= slack:
            stays[-1] = replace(stays[-1], point=move.point)
            continue
        if stays:
            stays[-1] = replace(stays[-1], end=move.time)
        stays.append(Resting(start=move.time, end=end, point=move.point))
        first = move.point
    return [stay for stay in stays if stay.end - stay.start >= REST]


def _single_gestures(events: Iterable[InputEvent], slack: int) -> Iterator[Gesture]:
    """A button that was down when we began to listen, or is when we stop, makes none."""
    pressed: dict[Button, ButtonEvent] = {}
    previous: InputEvent | None = None
    for event in (each for each in events if not isinstance(each, MoveEvent)):
        match event:
            case ButtonEvent(down=True):
                pressed[event.button] = event
            case ButtonEvent() if press := pressed.pop(event.button, None):
                yield _click_or_drag(press, event, slack)
            case WheelEvent(time=time, point=point, direction=direction):
                yield Scrolling(start=time, end=time, modifiers=event.modifiers, point=point, direction=direction)
            case KeyEvent() if keystroke := _keystroke(event, previous):
                yield keystroke
        previous = event


def _click_or_drag(press: ButtonEvent, release: ButtonEvent, slack: int) -> Clicking | Dragging:
    start, end, held = press.time, release.time, press.modifiers
    if press.button == "primary" and math.dist(press.point, release.point) > slack:
        return Dragging(start=start, end=end, modifiers=release.modifiers | held, point=press.point, to=release.point)
    return Clicking(start=start, end=end, modifiers=held, point=press.point, button=press.button)


def _keystroke(event: KeyEvent, previous: InputEvent | None) -> Keystroke | None:
    if event.key in MODIFIERS:
        alone = isinstance(previous, KeyEvent) and previous.down and previous.key == event.key
        if previous and alone and not event.down and event.key in _TAPPED and previous.modifiers <= {event.key}:
            return Keystroke(start=previous.time, end=event.time, key=event.key)
        return None
    stroke = Keystroke(
        start=event.time, end=event.time, modifiers=event.modifiers, key=event.key, character=event.character
    )
    is_step = stroke.types or (event.key not in ("", *_LOCKS) and not set(STOP_CHORD) <= set(stroke.chord))
    return stroke if event.down and is_step else None


def _as_one(first: Gesture, second: Gesture, slack: int, double_click_seconds: float) -> Gesture | None:
    if first.modifiers != second.modifiers:
        return None
    gap = second.start - first.end
    if isinstance(first, Clicking) and isinstance(second, Clicking) and first.button == second.button == "primary":
        close = gap <= double_click_seconds and math.dist(first.point, second.point) <= slack / 2
        return replace(first, end=second.end, count=first.count + 1) if close and first.count < MOST_CLICKS else None
    if isinstance(first, Scrolling) and isinstance(second, Scrolling) and first.direction == second.direction:
        close = gap <= SCROLL_GAP and math.dist(first.point, second.point) <= 4 * slack
        more = close and first.notches < MOST_NOTCHES
        return replace(first, end=second.end, notches=first.notches + 1) if more else None
    return None

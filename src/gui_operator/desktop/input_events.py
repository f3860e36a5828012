"""The person's input, event by event, as a backend reports it."""

from dataclasses import dataclass, field

from gui_operator.geometry import Point
from gui_operator.records import Button, Direction

_STAMP_RANGE = 2**32


@dataclass(frozen=True, kw_only=True)
class _Event:
    time: float
    """The `time.monotonic` at which the system took it, which is before any application saw it."""
    modifiers: frozenset[str] = frozenset()
    """Those of `keys.MODIFIERS` that were down before it. AltGr is none of them."""


@dataclass(frozen=True, kw_only=True)
class MoveEvent(_Event):
    point: Point


@dataclass(frozen=True, kw_only=True)
class ButtonEvent(_Event):
    point: Point
    button: Button
    down: bool


@dataclass(frozen=True, kw_only=True)
class WheelEvent(_Event):
    """One notch."""

    point: Point
    direction: Direction


@dataclass(frozen=True, kw_only=True)
class KeyEvent(_Event):
    """It may be part of a password, so it prints without its key."""

    key: str = field(repr=False)
    """One of `keys.KEYS`, as a shortcut would name it; empty if it has no such name."""
    character: str | None = field(default="", repr=False)
    """What it types under the layout, before any IME: empty for nothing, and None for what can't be told."""
    down: bool = True


InputEvent = MoveEvent | ButtonEvent | WheelEvent | KeyEvent


class StampClock:
    """Turns the system's 32-bit stamps in milliseconds into our time. The promptest event so far gives the offset."""

    def __init__(self) -> None:
        self._promptest: tuple[int, float] | None = None

    def time_of(self, stamp: int, arrival: float) -> float:
        if self._promptest:
            known_stamp, known_time = self._promptest
            elapsed = (stamp - known_stamp + _STAMP_RANGE // 2) % _STAMP_RANGE - _STAMP_RANGE // 2
            if (time := known_time + elapsed / 1000) <= arrival:
                return time
        self._promptest = stamp, arrival
        return arrival

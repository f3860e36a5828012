"""Turn the events that the RECORD extension reports into the person's moves, buttons and keys."""

import struct
import sys
import time
from collections.abc import Callable, Sequence

from Xlib import XK, X

from gui_operator.desktop.input_events import ButtonEvent, InputEvent, KeyEvent, MoveEvent, StampClock, WheelEvent
from gui_operator.desktop.x11 import keysyms
from gui_operator.geometry import Point
from gui_operator.keys import KEYS
from gui_operator.records import Button, Direction

_EVENT = struct.Struct("=BB2xI12xhh4xH2x")  # kind, detail, stamp, the place on the screen, and the modifiers' state
_BUTTONS: dict[int, Button] = {1: "primary", 2: "middle", 3: "secondary"}
_WHEELS: dict[int, Direction] = {4: "up", 5: "down", 6: "left", 7: "right"}
_MODIFIERS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "win": X.Mod4Mask}
_NUM_LOCK, _ALT_GR, _LATER_LAYOUT = X.Mod2Mask, X.Mod5Mask, 0x6000
# Where a key's row has its keysyms for the second layout, and for AltGr.
_SECOND_LAYOUT_COLUMN, _ALT_GR_COLUMN = 2, 4
_KEYPAD_CHARACTERS = range(XK.XK_KP_Multiply, XK.XK_KP_9 + 1)  # Each is its ASCII code above KP_Space.
_FUNCTION_KEYSYMS = range(0xFE00, 0x10000)
_DEAD_KEYSYMS = range(0xFE50, 0xFE94)
_UNICODE_KEYSYMS = range(0x01000020, 0x01000000 + sys.maxunicode + 1)
_MOVES = ("Home", "End", "Left", "Right", "Up", "Down", "Prior", "Next", "Insert", "Delete")
_NAMES = {keysyms.of_key(name): name for name in KEYS}
_NAMES |= {XK.string_to_keysym(f"KP_{name}"): _NAMES[XK.string_to_keysym(name)] for name in _MOVES}
_NAMES |= {XK.XK_Control_R: "ctrl", XK.XK_Alt_R: "alt", XK.XK_Shift_R: "shift", XK.XK_Super_R: "win"}
_NAMES |= {XK.XK_KP_Enter: "enter"}


class InputDecoder:
    """`keysyms_of` gives a key code's row as it is now. `buttons` is the pointer's map, which the events precede."""

    def __init__(
        self, keysyms_of: Callable[[int], Sequence[int]], buttons: Sequence[int], report: Callable[[InputEvent], None]
    ) -> None:
        self._keysyms_of, self._report = keysyms_of, report
        self._buttons = dict(enumerate(buttons, 1))
        self._clock = StampClock()

    def synchronise(self, stamp: int) -> None:
        self._clock.time_of(stamp, time.monotonic())

    def take(self, data: bytes) -> None:
        kind, detail, stamp, x, y, state = _EVENT.unpack(data)
        moment, point, meaning = self._clock.time_of(stamp, time.monotonic()), Point(x, y), self._buttons.get(detail, 0)
        held = frozenset(name for name, mask in _MODIFIERS.items() if state & mask)
        if kind == X.MotionNotify:
            self._report(MoveEvent(time=moment, modifiers=held, point=point))
        elif kind in (X.KeyPress, X.KeyRelease):
            key, character = key_and_character(self._keysyms_of(detail), state)
            self._report(KeyEvent(time=moment, modifiers=held, key=key, character=character, down=kind == X.KeyPress))
        elif button := _BUTTONS.get(meaning):
            down = kind == X.ButtonPress
            self._report(ButtonEvent(time=moment, modifiers=held, point=point, button=button, down=down))
        elif kind == X.ButtonPress and (direction := _WHEELS.get(meaning)):
            self._report(WheelEvent(time=moment, modifiers=held, point=point, direction=direction))


def key_and_character(row: Sequence[int], state: int) -> tuple[str, str | None]:
    """What a key with these keysyms is called, and what it types in this state of the modifiers."""
    column = _ALT_GR_COLUMN if state & _ALT_GR else _SECOND_LAYOUT_COLUMN if state & _LATER_LAYOUT else 0
    plain, shifted = (*row[column : column + 2], 0, 0)[:2]
    if not plain and column:
        return key_and_character(row, state & ~(_ALT_GR | _LATER_LAYOUT))
    shift = bool(state & X.ShiftMask)
    if shifted in _KEYPAD_CHARACTERS:
        keysym = shifted if bool(state & _NUM_LOCK) != shift else plain
        return _NAMES.get(keysym, ""), _character(keysym)
    character = _character(shifted if shift and shifted else plain)
    if character and state & X.LockMask:
        character = character.swapcase()
    return next(filter(None, map(_NAMES.get, (row[0], *row[_SECOND_LAYOUT_COLUMN:][:1]))), ""), character


def _character(keysym: int) -> str | None:
    if keysym in _KEYPAD_CHARACTERS:
        return chr(keysym - XK.XK_KP_Space)
    if keysym in _UNICODE_KEYSYMS:
        return chr(keysym & 0xFFFFFF)
    if 0 < keysym <= 0xFF:
        return chr(keysym)
    is_function = keysym in _FUNCTION_KEYSYMS or keysym >= _UNICODE_KEYSYMS.stop
    return "" if is_function and keysym not in _DEAD_KEYSYMS else None

"""Turn raw input into the person's moves, buttons and keys."""

import math
import time
from collections.abc import Callable
from ctypes.wintypes import MSG

from gui_operator.desktop.input_events import ButtonEvent, InputEvent, KeyEvent, MoveEvent, StampClock, WheelEvent
from gui_operator.desktop.win32.api import user32
from gui_operator.desktop.win32.decisions.keyboard import key_name
from gui_operator.desktop.win32.decisions.raw_input import HeldModifiers, WheelTravel, buttons, may_type
from gui_operator.desktop.win32.input import SM_SWAPBUTTON
from gui_operator.desktop.win32.layout import Layout
from gui_operator.desktop.win32.structs import RAWMOUSE
from gui_operator.geometry import Point

_VK_CAPITAL, _VK_PACKET = 0x14, 0xE7
_EITHER_SIDE = {"shift": (0x10,), "ctrl": (0x11,), "alt": (0x12,), "win": (0x5B, 0x5C)}
_ALT_GR = frozenset({"ctrl", "alt"})
# After this long without an event, the system's state of the keys is no longer ahead of ours.
_CAUGHT_UP_SECONDS = 1.0


class RawInputDecoder:
    def __init__(self, report: Callable[[InputEvent], None]) -> None:
        self._report = report
        self._clock, self._wheels, self._held = StampClock(), WheelTravel(), HeldModifiers()
        self._latest = -math.inf

    def take_mouse(self, mouse: RAWMOUSE, message: MSG) -> None:
        moment, point, held = self._time_of(message), Point(message.pt.x, message.pt.y), self._held.names
        if mouse.lLastX or mouse.lLastY:
            self._report(MoveEvent(time=moment, modifiers=held, point=point))
        for button, down in buttons(mouse.ulButtons, swapped=bool(user32.GetSystemMetrics(SM_SWAPBUTTON))):
            self._report(ButtonEvent(time=moment, modifiers=held, point=point, button=button, down=down))
        for direction in self._wheels.notches(mouse.ulButtons):
            self._report(WheelEvent(time=moment, modifiers=held, point=point, direction=direction))

    def take_key(self, virtual_key: int, message: MSG, *, down: bool) -> None:
        moment, held = self._time_of(message), self._held.names
        self._held.take(virtual_key, down=down)
        character = _character(virtual_key, held)
        if character != "" and held >= _ALT_GR:
            held -= _ALT_GR
        self._report(KeyEvent(time=moment, modifiers=held, key=key_name(virtual_key), character=character, down=down))

    def _time_of(self, message: MSG) -> float:
        """Also lets go of a modifier whose release went to the lock screen or an elevated window."""
        now = time.monotonic()
        moment = self._clock.time_of(message.time, now)
        if moment - self._latest > _CAUGHT_UP_SECONDS:
            self._held.names = frozenset(filter(_is_down, self._held.names))
        self._latest = moment
        return moment


def _is_down(modifier: str) -> bool:
    return any(user32.GetAsyncKeyState(virtual_key) < 0 for virtual_key in _EITHER_SIDE[modifier])


def _character(virtual_key: int, held: frozenset[str]) -> str | None:
    if virtual_key == _VK_PACKET:  # Raw input leaves out the character that a program sent.
        return None
    caps_lock = bool(user32.GetKeyState(_VK_CAPITAL) & 1)
    character = Layout().character(virtual_key, shift="shift" in held, alt_gr=held >= _ALT_GR, caps_lock=caps_lock)
    return None if character == "" and may_type(virtual_key) else character

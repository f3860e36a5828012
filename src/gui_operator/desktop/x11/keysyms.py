"""X11's names for our keys and characters, and where the keyboard map has them."""

from collections.abc import Sequence
from typing import NamedTuple

from Xlib import XK

from gui_operator.desktop.x11.connection import Connection

_UNICODE_KEYSYMS = 0x01000000
_NAMES = {
    "ctrl": "Control_L",
    "alt": "Alt_L",
    "shift": "Shift_L",
    "win": "Super_L",
    "enter": "Return",
    "space": "space",
    "esc": "Escape",
    "backspace": "BackSpace",
    "pageup": "Prior",
    "pagedown": "Next",
    "apps": "Menu",
    "printscreen": "Print",
    "capslock": "Caps_Lock",
    "numlock": "Num_Lock",
    "scrolllock": "Scroll_Lock",
    **{name: f"KP_{name.capitalize()}" for name in ("add", "subtract", "multiply", "divide", "decimal")},
    **{f"num{digit}": f"KP_{digit}" for digit in range(10)},
}
_VOLUME = {"volumedown": 0x1008FF11, "volumemute": 0x1008FF12, "volumeup": 0x1008FF13}
_CONTROLS = {"\n": XK.XK_Return, "\r": XK.XK_Return, "\t": XK.XK_Tab}
_KEYPAD = range(XK.XK_KP_Space, XK.XK_KP_Equal + 1)

Keymap = dict[int, Sequence[int]]
"""Each key code's keysyms. The first two are the first layout's, without and with Shift."""


class Stroke(NamedTuple):
    code: int
    shifted: bool = False


def of_character(character: str) -> int:
    if " " <= character <= "~" or "\xa0" <= character <= "\xff":
        return ord(character)
    return _CONTROLS.get(character, _UNICODE_KEYSYMS + ord(character))


def of_key(name: str) -> int:
    if len(name) == 1:
        return of_character(name)
    return _VOLUME.get(name) or XK.string_to_keysym(_NAMES.get(name, name.capitalize()))


def read_keymap(connection: Connection) -> Keymap:
    info = connection.display.display.info
    rows = connection.display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
    return dict(enumerate(rows, info.min_keycode))


def find(keymap: Keymap, keysym: int) -> Stroke | None:
    """None if it takes more than Shift: AltGr, a dead key, or Num Lock, which turns Shift's meaning round."""
    levels = (0,) if keysym in _KEYPAD else (0, 1)
    strokes = (Stroke(code, bool(level)) for code, row in keymap.items() for level in levels if row[level] == keysym)
    return next(strokes, None)

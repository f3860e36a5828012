"""Which virtual key stands for a key name under a layout."""

import string
import struct
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class VirtualKey(NamedTuple):
    virtual_key: int
    shift: bool = False
    extended: bool = False


class LayoutKey(NamedTuple):
    """Where a layout has a character: VkKeyScanEx's answer, and whether that key waits for another."""

    virtual_key: int
    modifiers: int
    """1 for Shift, 2 for Ctrl, 4 for Alt; AltGr is the last two."""
    dead: bool = False


_WITH_SHIFT = 1
_PLAIN = {
    "shift": 0xA0,
    "ctrl": 0xA2,
    "alt": 0xA4,
    "backspace": 0x08,
    "tab": 0x09,
    "enter": 0x0D,
    "pause": 0x13,
    "capslock": 0x14,
    "esc": 0x1B,
    "space": 0x20,
    "scrolllock": 0x91,
    "multiply": 0x6A,
    "add": 0x6B,
    "subtract": 0x6D,
    "decimal": 0x6E,
    **{f"num{digit}": 0x60 + digit for digit in range(10)},
    **{f"f{number}": 0x6F + number for number in range(1, 25)},
    # Every layout has these virtual keys, Russian and Greek too, and shortcuts are bound to them.
    **{letter: ord(letter.upper()) for letter in string.ascii_lowercase},
}
# Without the flag these are the number pad's keys, and with Num Lock on, Shift+Home would not select.
_EXTENDED = {
    "pageup": 0x21,
    "pagedown": 0x22,
    "end": 0x23,
    "home": 0x24,
    "left": 0x25,
    "up": 0x26,
    "right": 0x27,
    "down": 0x28,
    "printscreen": 0x2C,
    "insert": 0x2D,
    "delete": 0x2E,
    "win": 0x5B,
    "apps": 0x5D,
    "divide": 0x6F,
    "numlock": 0x90,
    "volumemute": 0xAD,
    "volumedown": 0xAE,
    "volumeup": 0xAF,
}
_US_KEYS = (*b"0123456789", *range(0xBA, 0xC1), *range(0xDB, 0xDF))
_US_LAYOUT = {
    character: VirtualKey(virtual_key, shift)
    for shift, row in ((False, "0123456789;=,-./`[\\]'"), (True, ')!@#$%^&*(:+<_>?~{|}"'))
    for character, virtual_key in zip(row, _US_KEYS, strict=True)
}
SHIFT = VirtualKey(_PLAIN["shift"])
# MapVirtualKey answers 0 for Pause, and SysRq's code for Print Screen.
SCAN_CODE_FIXES = {_PLAIN["pause"]: 0x45, _EXTENDED["printscreen"]: 0x37}
_NAMES = {
    **_PLAIN,
    **_EXTENDED,
    **{character: key.virtual_key for character, key in _US_LAYOUT.items() if not key.shift},
}
_NAME_OF = {virtual_key: name for name, virtual_key in _NAMES.items()}
_NAME_OF |= {0x10: "shift", 0xA1: "shift", 0x11: "ctrl", 0xA3: "ctrl", 0x12: "alt", 0xA5: "alt", 0x5C: "win"}


def key_name(virtual_key: int) -> str:
    """As a shortcut names it; empty if it has no name."""
    return _NAME_OF.get(virtual_key, "")


def stroke_for(name: str, find: Callable[[str], LayoutKey | None], *, in_shortcut: bool) -> VirtualKey | None:
    """None for a character that no plain key of the layout gives: it is then sent as text."""
    if name in _PLAIN:
        return VirtualKey(_PLAIN[name])
    if name in _EXTENDED:
        return VirtualKey(_EXTENDED[name], extended=True)
    if in_shortcut and name.isdigit():
        return _US_LAYOUT[name]  # On a French layout the digit needs Shift, but Ctrl+1 doesn't.
    key = find(name)
    if key and key.modifiers in (0, _WITH_SHIFT) and (in_shortcut or not key.dead):
        return VirtualKey(key.virtual_key, shift=key.modifiers == _WITH_SHIFT)
    return _US_LAYOUT[name] if in_shortcut else None


def utf16_units(character: str) -> list[int]:
    """One unit, or a surrogate pair for an emoji."""
    return [unit for (unit,) in struct.iter_unpack("<H", character.encode("utf-16-le", "surrogatepass"))]


def has_full_width_punctuation(text: str) -> bool:
    """Sent as a Unicode event, such a mark is doubled by some applications, and replaces the next character."""
    return any(unicodedata.category(each)[0] == "P" and unicodedata.east_asian_width(each) in "WF" for each in text)

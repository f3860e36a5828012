"""The stop chord, followed through the person's own keys, so that modifiers that we hold or release can't hide it."""

from gui_operator.keys import STOP_CHORD

# The key for either side, then the left and the right one.
_VIRTUAL_KEYS = {"shift": (0x10, 0xA0, 0xA1), "ctrl": (0x11, 0xA2, 0xA3), "alt": (0x12, 0xA4, 0xA5)}
_MODIFIER_OF = {virtual_key: name for name, virtual_keys in _VIRTUAL_KEYS.items() for virtual_key in virtual_keys}
_HOTKEY_FLAGS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4}

*_MODIFIERS, _LETTER = STOP_CHORD
STOP_KEY = ord(_LETTER.upper())
STOP_HOTKEY_FLAGS = sum(_HOTKEY_FLAGS[name] for name in _MODIFIERS)


class ChordWatch:
    def __init__(self) -> None:
        self._held: set[str] = set()

    def completes(self, virtual_key: int, *, down: bool) -> bool:
        """Take in one key event, and tell whether it makes the chord."""
        if modifier := _MODIFIER_OF.get(virtual_key):
            (self._held.add if down else self._held.discard)(modifier)
        return down and virtual_key == STOP_KEY and self._held.issuperset(_MODIFIERS)

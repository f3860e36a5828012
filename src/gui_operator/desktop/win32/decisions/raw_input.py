"""What raw input's flags and virtual keys mean."""

from collections.abc import Iterator

from gui_operator.desktop.win32.decisions.keyboard import key_name
from gui_operator.keys import MODIFIERS
from gui_operator.records import Button, Direction

_WHEEL, _SIDE_WHEEL, _NOTCH = 0x400, 0x800, 120
_CLEAR = 0x0C  # The keypad's 5 without Num Lock.
_WHEELS: dict[int, tuple[Direction, Direction]] = {_WHEEL: ("down", "up"), _SIDE_WHEEL: ("left", "right")}
_IME_MODES, _MEDIA_KEYS = (*range(0x15, 0x20), *range(0xF0, 0xF7)), range(0xA6, 0xB8)


def may_type(virtual_key: int) -> bool:
    """Whether a key that the layout gives no character may still enter one, as an input method's own keys do."""
    return not (key_name(virtual_key) or virtual_key in (*_IME_MODES, *_MEDIA_KEYS, _CLEAR))


def buttons(flags: int, *, swapped: bool) -> Iterator[tuple[Button, bool]]:
    """Each button that moved, and whether it went down. The flags name physical buttons."""
    order: tuple[Button, ...] = ("secondary", "primary", "middle") if swapped else ("primary", "secondary", "middle")
    for index, button in enumerate(order):
        yield from ((button, down) for down, bit in ((True, 1), (False, 2)) if flags & bit << 2 * index)


class WheelTravel:
    """A touchpad or a free wheel reports parts of a notch."""

    def __init__(self) -> None:
        self._rest = dict.fromkeys(_WHEELS, 0)

    def notches(self, flags_and_distance: int) -> list[Direction]:
        distance = ((flags_and_distance >> 16) ^ 0x8000) - 0x8000
        turned: list[Direction] = []
        for wheel, directions in _WHEELS.items():
            if flags_and_distance & wheel:
                travel = self._rest[wheel] + distance
                whole = int(travel / _NOTCH)
                self._rest[wheel] = travel - whole * _NOTCH
                turned += [directions[whole > 0]] * abs(whole)
        return turned


class HeldModifiers:
    """Followed through the events, since the system's state may be ahead of the one that is being read."""

    def __init__(self) -> None:
        self.names: frozenset[str] = frozenset()

    def take(self, virtual_key: int, *, down: bool) -> None:
        if (name := key_name(virtual_key)) in MODIFIERS:
            self.names = self.names | {name} if down else self.names - {name}

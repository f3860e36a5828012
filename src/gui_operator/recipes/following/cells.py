"""Find a spreadsheet's cell by its address. A listing holds no cells, so a few hit tests close in on it."""

import re
from collections.abc import Callable, Sequence

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect

_ADDRESS = re.compile(r"([A-Z]{1,3})([1-9]\d*)")
_LETTERS = 26
_MOST_TESTS = 24  # Halving a screen's width down to a pixel takes twelve.


def by_address(address: str, controls: Sequence[Control], at: Callable[[Point], Control | None]) -> list[Control]:
    """Those cells of that address that are in view, in the sheets among `controls`."""
    wanted = _column_and_row(address)
    sheets = [control.area for control in controls if control.role == "table" and control.area]
    return [cell for sheet in sheets if wanted and (cell := _search(wanted, sheet, at))]


def _search(wanted: tuple[int, int], area: Rect, at: Callable[[Point], Control | None]) -> Control | None:
    """Each cell that is hit rules out its own side of the area."""
    left, top, right, bottom = area.left, area.top, area.right, area.bottom
    for _ in range(_MOST_TESTS):
        cell = at(Point((left + right) // 2, (top + bottom) // 2)) if left < right and top < bottom else None
        if cell is None or cell.area is None or (found := _column_and_row(cell.name)) is None:
            return None
        if found == wanted:
            return cell
        left, right = _narrowed(left, right, cell.area.left, cell.area.right, wanted[0] - found[0])
        top, bottom = _narrowed(top, bottom, cell.area.top, cell.area.bottom, wanted[1] - found[1])
    return None


def _narrowed(low: int, high: int, start: int, end: int, further: int) -> tuple[int, int]:
    return (end, high) if further > 0 else (low, start) if further < 0 else (start, end)


def _column_and_row(address: str) -> tuple[int, int] | None:
    if not (found := _ADDRESS.fullmatch(address.strip().upper())):
        return None
    places = enumerate(reversed(found[1]))
    return sum((ord(letter) - ord("A") + 1) * _LETTERS**place for place, letter in places), int(found[2])

"""List the controls of a window and its popups."""

import asyncio
from dataclasses import replace

from gui_operator.controls import Control, Listing, Role
from gui_operator.desktop.atspi import grids, sheets
from gui_operator.desktop.atspi.accessible import Accessible
from gui_operator.desktop.atspi.areas import visible_area
from gui_operator.desktop.atspi.constants import DIALOGS, MENU_ITEMS, AtspiRole, AtspiState
from gui_operator.desktop.atspi.describing import ROLES, describe, name_of, role_of
from gui_operator.desktop.atspi.menus import popup_roots
from gui_operator.desktop.atspi.traversal import Order, Traversal, is_grid
from gui_operator.desktop.atspi.windows import AccessibleWindow, inner_popups
from gui_operator.desktop.labelling import caption, listed
from gui_operator.geometry import Rect

_UNLISTED: frozenset[Role] = frozenset({"other", "document", "cell"})
_WITHOUT_PARTS: frozenset[Role] = frozenset({"button", "checkbox", "radio", "switch", "textbox", "slider", "text"})
_CHOICES: frozenset[Role] = frozenset({"option", "menuitem", "listbox"})
_IN_ROWS = {role for role, name in ROLES.items() if name not in {*_UNLISTED, "text", "table"}} - MENU_ITEMS
_GROUPS = {*DIALOGS, AtspiRole.PANEL, AtspiRole.FORM, AtspiRole.LANDMARK, AtspiRole.LIST_BOX, AtspiRole.MENU}
_POPUPS, _WINDOW = 0, 1


class Lister:
    """`result` gives what has been read so far, also when `read` was cut off."""

    def __init__(self, window: AccessibleWindow) -> None:
        self._window = window
        self._traversal = Traversal(self._visit, window.window.area)
        self._found: dict[Order, Control] = {}
        self._raw_text: dict[Order, str] = {}
        self._dialogs: dict[Order, tuple[Rect, bool]] = {}
        self._groups: dict[Order, str] = {}
        self._pages: list[Order] = []
        self._finished = False

    async def read(self) -> None:
        window = self._window
        for index, root in enumerate([*await inner_popups(window), *await popup_roots(window)]):
            await self._traversal.walk(root, (_POPUPS, index))
        await self._traversal.walk(window.frame, (_WINDOW,))
        self._finished = True

    def result(self) -> Listing:
        parts: dict[int, list[Control]] = {_POPUPS: [], _WINDOW: []}
        for order, control in self._with_joined_text().items():
            if (area := self._uncovered(order, control)) is not None:
                parts[order[0]].append(replace(control, area=area, within=self._within(order)))
        controls = (*listed(parts[_POPUPS]), *listed(parts[_WINDOW]))
        return Listing(controls, cut=self._traversal.cut or not self._finished)

    async def _visit(self, node: Accessible, order: Order) -> bool:
        role, kind = await role_of(node), await node.role()
        if node.application.is_chromium and kind == AtspiRole.TABLE_ROW and role == "other":
            await self._add_all(await node.matches(roles=_IN_ROWS), order)
            return False
        if kind == AtspiRole.DOCUMENT_WEB:
            self._pages.append(order)
        elif kind in DIALOGS and node.application.is_chromium and (area := await visible_area(node)):
            self._dialogs[order] = (area, await node.has(AtspiState.MODAL))
        if kind in _GROUPS and len(order) > 1 and (name := caption(await node.name())):
            self._groups[order] = name
        if role not in _UNLISTED:
            await self._add(node, order)
        if await is_grid(node) and not await sheets.is_sheet(node):
            await self._add_all([*await grids.column_headers(node), *await _rows(node)], order)
        return role not in _WITHOUT_PARTS

    async def _add(self, node: Accessible, order: Order) -> None:
        if await visible_area(node):
            if await node.role() == AtspiRole.STATIC:
                self._raw_text[order] = await node.name()
            self._found[order] = await describe(node, whole=False)

    async def _add_all(self, nodes: list[Accessible], order: Order) -> None:
        await asyncio.gather(*(self._add(node, (*order, index)) for index, node in enumerate(nodes)))

    def _within(self, order: Order) -> tuple[str, ...]:
        holders = (order[:length] for length in range(len(order) - 1, 0, -1))
        return tuple(self._groups[holder] for holder in holders if holder in self._groups)

    def _with_joined_text(self) -> dict[Order, Control]:
        """In order. A page splits a line of text wherever its style changes."""
        joined: dict[Order, Control] = {}
        start: Order = ()
        raw = ""
        for order, control in sorted(self._found.items()):
            before, area = joined[start].area if raw else None, control.area
            if order in self._raw_text and start[:-1] == order[:-1] and before and area and _continues(before, area):
                raw += self._raw_text[order]
                joined[start] = replace(joined[start], name=caption(raw), area=before.union(area))
            else:
                start, raw, joined[order] = order, self._raw_text.get(order, ""), control
        return joined

    def _uncovered(self, order: Order, control: Control) -> Rect | None:
        """Its area inside its window; None if its middle is under another window, or it is behind a dialog."""
        window = self._window
        homes = [each.area for each in window.popups] if order[0] == _POPUPS else []
        area = control.area
        if area is None or any(home.contains(area.centre) for home in homes):
            return area
        area = area.overlap(window.window.area)
        if area is None or any(each.area.contains(area.centre) for each in window.above):
            return None
        if order[0] == _WINDOW and any(each.contains(area.centre) for each in self._lists()):
            return None
        return None if self._is_behind_dialog(order, control.role, area) else area

    def _lists(self) -> list[Rect]:
        """The areas of open lists, which Chromium may draw inside its window."""
        in_popups = (each for order, each in self._found.items() if order[0] == _POPUPS)
        return [each.area for each in in_popups if each.role == "listbox" and each.area]

    def _is_behind_dialog(self, order: Order, role: Role, area: Rect) -> bool:
        """A later dialog is over an earlier one. The list that a dialog's field opens is often outside the dialog."""
        inside = max((each for each in self._dialogs if _is_under(order, each)), default=())
        for dialog, (covered, modal) in self._dialogs.items():
            page = max((each for each in self._pages if _is_under(dialog, each)), default=None)
            behind = page and dialog > inside and _is_under(order, page) and role not in _CHOICES
            if behind and (modal or covered.contains(area.centre)):
                return True
        return False


async def _rows(grid: Accessible) -> list[Accessible]:
    """Each row of a list view as its first cell that has a name."""

    async def first_named(row: list[Accessible | None]) -> Accessible | None:
        for cell in row:
            if cell and await name_of(cell):
                return cell
        return None

    return [cell for cell in await asyncio.gather(*map(first_named, await grids.cells_in_view(grid))) if cell]


def _is_under(order: Order, ancestor: Order) -> bool:
    return order[: len(ancestor)] == ancestor


def _continues(before: Rect, area: Rect) -> bool:
    return abs(area.left - before.right) <= 1 and before.top <= area.centre.y < before.bottom

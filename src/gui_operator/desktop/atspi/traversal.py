"""Visit the nodes that are on screen, within a limit, and without entering a huge container."""

import asyncio
from collections.abc import Awaitable, Callable

from gui_operator.desktop.atspi.accessible import MANY_CHILDREN, Accessible
from gui_operator.desktop.atspi.areas import bounds, visible_area
from gui_operator.desktop.atspi.constants import BOXES, MENU_ITEMS, TABLES, AtspiRole, AtspiState
from gui_operator.geometry import Rect

MOST_NODES = 5000
"""Several times what a crowded window has."""

Order = tuple[int, ...]
"""A node's place in the tree. Sorting by it gives the application's order."""
Visitor = Callable[[Accessible, Order], Awaitable[bool]]
"""Returns whether to go on into the node's children."""

_FEW_CHILDREN = 40  # Up to here, asking each child whether it shows is quicker than searching for those that do.
# In a page, what has a fixed position shows although its container is scrolled out of view. Dialogs and toolbars are
# at either end of their container, and not deep in it.
_END_CHILDREN = 8
_HIDDEN_CONTAINERS = 60
_CONTAINERS = {AtspiRole.SECTION, AtspiRole.PANEL, AtspiRole.FORM, AtspiRole.LANDMARK, AtspiRole.ARTICLE}
_LEAVES = {AtspiRole.SCROLL_BAR, AtspiRole.SEPARATOR, AtspiRole.STATIC, AtspiRole.PASSWORD_TEXT, *MENU_ITEMS}


class Traversal:
    def __init__(self, visit: Visitor, view: Rect) -> None:
        self._visit, self._view = visit, view
        self._seen: set[Accessible] = set()
        self._hidden_containers = 0
        self.cut = False
        """Whether the node limit was reached."""
        self.met_many = False
        """Whether some node has more children than were looked at."""

    async def walk(self, node: Accessible, order: Order = ()) -> None:
        if node in self._seen:
            return
        if len(self._seen) >= MOST_NODES:
            self.cut = True
            return
        self._seen.add(node)
        if await self._enters(node, order):
            children = await self._children(node)
            walks = [self.walk(child, (*order, index)) for index, child in enumerate(children)]
            await (walks[0] if len(walks) == 1 else asyncio.gather(*walks))

    async def _enters(self, node: Accessible, order: Order) -> bool:
        if await node.has(AtspiState.SHOWING):
            return await self._visit(node, order) and await is_open(node)
        role = await node.role()
        if not node.application.is_chromium:
            return role == AtspiRole.PAGE_TAB and await is_open(node)  # A notebook may hide its tabs.
        if role in BOXES or await node.has(AtspiState.FOCUSED):
            await self._visit(node, order)
        elif role in _CONTAINERS and self._hidden_containers < _HIDDEN_CONTAINERS:
            self._hidden_containers += 1
            return await node.child_count() <= _FEW_CHILDREN
        return False

    async def _children(self, node: Accessible) -> list[Accessible]:
        self.met_many |= await node.child_count() > MANY_CHILDREN
        return await children_in(node, self._view)


async def is_open(node: Accessible) -> bool:
    """Whether the children of a node that shows may show too."""
    role = await node.role()
    if node.application.is_chromium:
        return role != AtspiRole.STATIC
    if role == AtspiRole.PAGE_TAB or await opens_menu(node):
        return await node.has(AtspiState.SELECTED)
    if role == AtspiRole.MENU_BAR:
        return await bounds(node) is not None  # LibreOffice has a second one, of no height.
    return role not in _LEAVES and not await is_grid(node)


async def opens_menu(node: Accessible) -> bool:
    """GTK calls an item that opens a menu a menu too."""
    parent = await node.parent() if await node.role() == AtspiRole.MENU and not node.application.is_chromium else None
    return parent is not None and await parent.role() in (AtspiRole.MENU_BAR, AtspiRole.MENU)


async def is_grid(node: Accessible) -> bool:
    """Whether it is a table that makes its cells on demand. Those are found by their position."""
    return await node.role() in TABLES and await node.has(AtspiState.MANAGES_DESCENDANTS)


async def children_in(node: Accessible, view: Rect) -> list[Accessible]:
    """All of a few children. Of many, which run from top to bottom, those level with `view` and those at the ends."""
    count = await node.child_count()
    if count <= MANY_CHILDREN:
        return await node.children()
    own = await visible_area(node)
    view = (own and own.overlap(view)) or view
    first, last = await asyncio.gather(
        _first_index(node, count, lambda area: area.bottom > view.top),
        _first_index(node, count, lambda area: area.top >= view.bottom),
    )
    level = range(max(first - _END_CHILDREN, 0), min(last + _END_CHILDREN, count))[:MOST_NODES]
    indices = sorted({*range(_END_CHILDREN), *level, *range(count - _END_CHILDREN, count)})
    return [child for child in await asyncio.gather(*map(node.child, indices)) if child]


async def _first_index(node: Accessible, count: int, is_past: Callable[[Rect], bool]) -> int:
    """A binary search. A child with no area, such as a line break, is judged by the next that has one."""
    low, high = 0, count
    while low < high:
        middle, area = (low + high) // 2, None
        for index in range(middle, min(middle + _END_CHILDREN, count)):
            if (child := await node.child(index)) and (area := await bounds(child)):
                break
        low, high = (low, middle) if area is None or is_past(area) else (middle + 1, high)
    return low

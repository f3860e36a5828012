"""Where a node is on the screen, and how much of it is in view."""

import asyncio

from gui_operator.desktop.atspi.accessible import Accessible, once
from gui_operator.desktop.atspi.constants import BOXES, AtspiRole, AtspiState, Relation
from gui_operator.geometry import Point, Rect

FEW_PARTS = 4
"""An element with no more children than this may be one widget."""

_CLIPPING = frozenset({AtspiRole.SCROLL_PANE, AtspiRole.VIEWPORT, AtspiRole.DOCUMENT_WEB})
_HIDDEN_PIXELS = 2  # Style sheets hide an input by making it no larger than this.
_NO_OFFSET = Point(0, 0)
_WRAPPERS = 8  # More than GTK puts between a window and LibreOffice's root pane.


@once
async def offset(node: Accessible) -> Point:
    """What to add to the node's extents.

    LibreOffice places the widgets that it draws itself as if the window had no menu bar. They lie under its root pane,
    and GTK's widgets among them are placed correctly.
    """
    if node.application.is_chromium or (parent := await node.parent()) is None:
        return _NO_OFFSET
    if await node.role() == AtspiRole.ROOT_PANE:
        return await _root_pane_offset(node)
    inherited = await offset(parent)
    return inherited if inherited != _NO_OFFSET and "toolkit" not in await node.attributes() else _NO_OFFSET


async def _root_pane_offset(pane: Accessible) -> Point:
    """The pane fills the GTK widget that holds it, which only a search from the window finds."""
    holder, reported = pane.application.frame or pane, await pane.extents()
    for _ in range(_WRAPPERS):
        inner = reported and await holder.hit(reported.centre)
        if inner is pane and reported and (true := await holder.extents()) and true.size == reported.size:
            return Point(true.left - reported.left, true.top - reported.top)
        if inner is None or inner is pane:
            break
        holder = inner
    return _NO_OFFSET


@once
async def bounds(node: Accessible) -> Rect | None:
    """The whole node on the screen, in view or not."""
    if (reported := await node.extents()) is None:
        return None
    across, down = await offset(node)
    return Rect(reported.left + across, reported.top + down, *reported.size)


async def hit(node: Accessible, point: Point) -> Accessible | None:
    """The child that the toolkit finds at a point of the screen."""
    across, down = await offset(node)
    found = await node.hit(Point(point.x - across, point.y - down))
    return node.adopt(found) if found and found is not node else None


@once
async def visible_area(node: Accessible) -> Rect | None:
    """The part that its scrolling ancestors leave in view. A hidden checkbox has the area of what is drawn for it."""
    area, showing = await bounds(node), await node.has(AtspiState.SHOWING)
    hidden = not showing or area is None or min(area.size) <= _HIDDEN_PIXELS
    if hidden and node.application.is_chromium and await node.role() in BOXES:
        for label in await node.related(Relation.LABELLED_BY):
            if await label.role() not in BOXES:
                return await visible_area(label)
        if (parent := await node.parent()) and await parent.child_count() <= FEW_PARTS:
            drawn = await visible_area(parent)
            return drawn if drawn and area and area.overlap(drawn) == area and not await _scrolls(parent) else None
    return await _clipped(node, area) if area and showing else None


async def _clipped(node: Accessible, area: Rect) -> Rect | None:
    for ancestor, role, view in await _views_around(node):
        inside = view and area.overlap(view)
        if role in _CLIPPING and inside is None:
            return None
        # What shows wholly outside a page's scrolling element has a fixed position, and is not clipped by it.
        if inside and inside != area and (role in _CLIPPING or await _scrolls(ancestor)):
            area = inside
    return area


@once
async def _views_around(node: Accessible) -> list[tuple[Accessible, int, Rect | None]]:
    """The ancestors that may clip it, nearest first, each with its role and bounds."""
    if (parent := await node.parent()) is None:
        return []
    role = await parent.role()
    if role == AtspiRole.MENU and not await _is_in_page(parent):
        return []  # It opens a window of its own.
    if not node.application.is_chromium and role not in _CLIPPING:
        return await _views_around(parent)
    view, further = await asyncio.gather(bounds(parent), _views_around(parent))
    return [(parent, role, view), *further]


async def _is_in_page(menu: Accessible) -> bool:
    return menu.application.is_chromium and "xml-roles" in await menu.attributes()


@once
async def _scrolls(node: Accessible) -> bool:
    """Chromium tells this only by the actions that it offers."""
    count = await node.get("Action", "NActions") or 0
    return "scrollDown" in await asyncio.gather(*(node.call("Action", "GetName", "i", each) for each in range(count)))

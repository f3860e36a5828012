"""Bounded walks of a UI Automation tree. The children of one element are the most that is ever asked for at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, takewhile

from gui_operator.controls import Control, Role
from gui_operator.desktop.win32.decisions.elements import (
    ControlType,
    Element,
    Placed,
    Property,
    area_of,
    control_from,
    id_of,
    name_of,
    role_of,
    type_of,
)
from gui_operator.geometry import Point, Rect

NODE_LIMIT = 1500
"""A full window has a few hundred elements on screen."""
ROW_LIMIT = 300
"""Of one list, so that a long one which is scrolled far down leaves time for the rest of the window."""
CELL_LIMIT = 10_000
"""A larger table is never entered. A sheet claims billions of cells, and hangs when it is asked for them."""

_DEPTH_LIMIT = 64
_PART_DEPTH = 3  # text inside wrappers inside a button
_NEIGHBOURS = 8  # of a label, among which its control is looked for
_COLLECTIONS = frozenset({ControlType.LIST, ControlType.TREE, ControlType.TABLE, ControlType.DATA_GRID})
_GROUPS = frozenset({ControlType.GROUP, ControlType.WINDOW, ControlType.LIST})
_LEAVES: frozenset[Role] = frozenset({"button", "checkbox", "radio", "switch", "link", "textbox", "slider"})
_OPENING: frozenset[Role] = frozenset({"combobox", "menuitem"})
_WHOLES: frozenset[Role] = _LEAVES | _OPENING | {"tab", "option", "treeitem", "columnheader", "cell"}
_LABELLED: frozenset[Role] = frozenset({"checkbox", "radio", "switch", "textbox", "combobox", "spinbutton"})
_STATE_SYSTEM_DEFAULT = 0x100
_ADDRESS_BAR_ID = "PART_AutoSuggestBox"  # in Windows 11's Explorer


@contextmanager
def unless_gone() -> Iterator[None]:
    """Carry on without an element that has vanished or refuses a call. A late answer still ends the query."""
    try:
        yield
    except TimeoutError:
        raise
    except OSError:
        return


class Walk:
    """Visits what is showing, in the application's order, until the node limit or until time is up."""

    def __init__(self, is_late: Callable[[], bool], skips: Callable[[int], bool] = lambda _: False) -> None:
        """`skips` tells the handles of the windows that are read in another way."""
        self.cut = self.was_late = False
        self._is_late, self._skips = is_late, skips
        self._visited = 0
        self._seen: set[str] = set()

    def below(self, root: Element, view: Rect) -> Iterator[tuple[Placed, tuple[Element, ...]]]:
        """Each element that shows in `view`, with its ancestors, nearest first."""
        return self._visit(root, view, ())

    def _visit(
        self, element: Element, view: Rect, ancestors: tuple[Element, ...]
    ) -> Iterator[tuple[Placed, tuple[Element, ...]]]:
        if not self._is_new(element) or (ancestors and self._is_passed_over(element)):
            return
        area, is_offscreen = area_of(element), element.cached.get(Property.IS_OFFSCREEN)
        shown = area.overlap(view) if area and not is_offscreen else None
        # A Store app's wrappers have no area, and a tree's branch may be scrolled away from its leaves.
        if shown:
            yield Placed(element, shown), ancestors
        elif (area or is_offscreen) and not (role_of(element) == "treeitem" and _is_open(element)):
            return
        inner = shown if shown and _clips(element) else view
        with unless_gone():
            for child in self._children(element, inner) if len(ancestors) < _DEPTH_LIMIT else ():
                if self._is_spent():
                    return
                yield from self._visit(child, inner, (element, *ancestors))

    def _is_new(self, element: Element) -> bool:
        identity = id_of(element)
        is_new = not identity or identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _is_passed_over(self, element: Element) -> bool:
        handle = element.cached.get(Property.NATIVE_WINDOW_HANDLE)
        return type_of(element) == ControlType.SCROLL_BAR or bool(handle and self._skips(handle))

    def _is_spent(self) -> bool:
        self._visited += 1
        self.was_late = self._is_late()
        is_spent = self._visited > NODE_LIMIT or self.was_late
        self.cut |= is_spent
        return is_spent

    def _children(self, element: Element, view: Rect) -> Iterable[Element]:
        role = role_of(element)
        if role in _LEAVES or (role in _OPENING and not _is_open(element)) or _is_huge(element):
            return ()
        has_rows = type_of(element) in _COLLECTIONS or role == "treeitem"
        return self._rows(element, view) if has_rows else element.children()

    def _rows(self, collection: Element, view: Rect) -> Iterator[Element]:
        """Up to the first that lies below the view."""
        for count, row in enumerate(collection.each_child()):
            if (area := area_of(row)) and area.top >= view.bottom:
                return
            if count == ROW_LIMIT:
                self.cut = True
                return
            yield row


def _is_open(element: Element) -> bool:
    return element.cached.get(Property.EXPAND_COLLAPSE_EXPAND_COLLAPSE_STATE) in (1, 2)  # wholly or in part


def _is_huge(element: Element) -> bool:
    """A table that doesn't tell its size may be a sheet."""
    rows, columns = (element.cached.get(count) for count in (Property.GRID_ROW_COUNT, Property.GRID_COLUMN_COUNT))
    if rows is None or columns is None:
        return role_of(element) == "table"
    return type_of(element) != ControlType.LIST and not 0 <= rows * columns <= CELL_LIMIT


def _clips(element: Element) -> bool:
    scrolls = element.cached.get(Property.IS_SCROLL_PATTERN_AVAILABLE) or type_of(element) == ControlType.DOCUMENT
    return bool(scrolls) or role_of(element) in ("listbox", "tree", "table")


class TreeListing:
    """The controls of one window. Another thread may take what there is while `read` is stuck."""

    def __init__(self) -> None:
        self._found: list[tuple[Control, Element, tuple[Element, ...]]] = []
        self._modal: tuple[Element, Element] | None = None

    def read(self, walk: Walk, root: Element, view: Rect) -> None:
        for placed, ancestors in walk.below(root, view):
            if ancestors and _is_modal(placed.element):
                pages = (each for each in ancestors if type_of(each) == ControlType.DOCUMENT)
                self._modal = placed.element, next(pages, root)
            with unless_gone():
                if _is_listed(placed.element, ancestors) and (control := control_from(placed)):
                    self._found.append((replace(control, within=_within(ancestors)), placed.element, ancestors))

    def found(self) -> list[tuple[Control, Element]]:
        dialog, blocked = self._modal or (None, None)
        return [
            (control, element)
            for control, element, ancestors in list(self._found)
            if blocked not in ancestors or dialog in ancestors
        ]


def _within(ancestors: Sequence[Element]) -> tuple[str, ...]:
    """The last ancestor is the window itself. A page's groups end at the page."""
    holders = takewhile(lambda each: type_of(each) != ControlType.DOCUMENT, ancestors[:-1])
    return tuple(name for each in holders if (type_of(each) in _GROUPS or _is_form(each)) and (name := name_of(each)))


def _is_modal(element: Element) -> bool:
    get = element.cached.get
    return bool(get(Property.WINDOW_IS_MODAL) or "modal=true" in get(Property.ARIA_PROPERTIES, ""))


def _is_listed(element: Element, ancestors: Sequence[Element]) -> bool:
    role = role_of(element)
    if role != "text":
        return role not in (None, "cell")
    around = ancestors[:_PART_DEPTH]
    return not any(role_of(each) == "cell" or (role_of(each) == "text" and name_of(each)) for each in around)


def ancestors_of(element: Element, window: int) -> list[Element]:
    """Nearest first, up to the element of the window with that handle."""
    found = [element]
    with unless_gone():
        while len(found) <= _DEPTH_LIMIT and found[-1].cached.get(Property.NATIVE_WINDOW_HANDLE) != window:
            if (parent := found[-1].parent()) is None:
                break
            found.append(parent)
    return found[1:]


def place(element: Element, ancestors: Sequence[Element], view: Rect) -> Placed:
    area = None if element.cached.get(Property.IS_OFFSCREEN) else area_of(element)
    for clip in (view, *(area_of(each) for each in ancestors if _clips(each))):
        area = area.overlap(clip) if area and clip else area
    return Placed(element, area)


def hit(walk: Walk, root: Element, view: Rect, point: Point) -> Element | None:
    """The smallest element at the point, for a system that has no hit test. It may lie outside its parent."""
    there = [placed.element for placed, _ in walk.below(root, view) if placed.area and placed.area.contains(point)]
    return min(reversed(there), key=_size, default=None)


def _size(element: Element) -> int:
    area = area_of(element)
    return area.width * area.height if area else 0


def place_or_label(element: Element, ancestors: Sequence[Element], view: Rect) -> Placed:
    """A page may hide the real input and draw its label in its place."""
    placed = place(element, ancestors, view)
    label = element.label() if placed.area is None and role_of(element) in _LABELLED else None
    return Placed(element, place(label, ancestors, view).area) if label else placed


def is_focus(element: Element, window: int) -> bool:
    """Whether the system's answer for the focus is more than the window or the desktop around it."""
    get = element.cached.get
    return bool(role_of(element) or (get(Property.HAS_KEYBOARD_FOCUS) and get(Property.NATIVE_WINDOW_HANDLE) != window))


def focus(walk: Walk, root: Element, view: Rect) -> Element | None:
    """The control that says it has the focus, for a system that names only its window."""
    shown = (placed.element for placed, _ in walk.below(root, view))
    return next((each for each in shown if each.cached.get(Property.HAS_KEYBOARD_FOCUS) and role_of(each)), None)


def clicked(element: Element, ancestors: Sequence[Element], view: Rect) -> Placed:
    """What a click on the element acts on: the control that it is a part or the label of, else itself."""
    own, role = place(element, ancestors, view), role_of(element)
    if role not in (None, "text", "cell", "other") or own.area is None:
        return own
    for depth, ancestor in enumerate(ancestors[:_PART_DEPTH]):
        whole = place(ancestor, ancestors[depth + 1 :], view)
        # A WPF tab is the parent of its whole page, which lies outside it.
        is_around = whole.area and whole.area.contains(own.area.centre) and role_of(ancestor) in _WHOLES
        if is_around and (role != "cell" or type_of(ancestor) == ControlType.LIST_ITEM):
            return whole
    labelled = _labelled_by(element, ancestors[:2]) if role == "text" else None
    return Placed(labelled, own.area) if labelled else own


def _labelled_by(text: Element, holders: Sequence[Element]) -> Element | None:
    """UI Automation tells only a control's label, so the controls near the text are asked for theirs."""
    labels = {id_of(each) for each in (text, *holders[:1])} - {""}
    for holder in holders:
        for near in () if _is_huge(holder) else islice(holder.each_child(), _NEIGHBOURS):
            label = near.label() if role_of(near) in _LABELLED else None
            if label and id_of(label) in labels:
                return near
    return None


def described(placed: Placed, ancestors: Sequence[Element], app: str) -> Control | None:
    control = control_from(placed)
    if control is None or (control.role == "text" and not control.name):
        return None
    in_bar = any(each.cached.get(Property.AUTOMATION_ID) == _ADDRESS_BAR_ID for each in ancestors[:_PART_DEPTH])
    return replace(control, address_bar=app == "explorer" and control.takes_text and in_bar)


def default_button(walk: Walk, ancestors: Sequence[Element], view: Rect) -> Placed | None:
    """That of the form or the window around the focus. A page's field outside any form has none."""
    scopes = (each for each in ancestors if _is_form(each) or type_of(each) == ControlType.DOCUMENT)
    scope = next(scopes, ancestors[-1] if ancestors else None)
    if scope is None or type_of(scope) == ControlType.DOCUMENT:
        return None
    for placed, _ in walk.below(scope, view):
        is_default = placed.element.cached.get(Property.LEGACY_I_ACCESSIBLE_STATE, 0) & _STATE_SYSTEM_DEFAULT
        if is_default and role_of(placed.element) == "button":
            return placed
    return None


def _is_form(element: Element) -> bool:
    return element.cached.get(Property.ARIA_ROLE) in ("form", "search", "dialog", "alertdialog")

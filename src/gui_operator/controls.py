"""What the system tells about an application's controls. Roles and states have ARIA's names on every platform."""

from dataclasses import dataclass
from typing import Literal

from gui_operator.geometry import Point, Rect

Role = Literal[
    "button",
    "checkbox",
    "radio",
    "switch",
    "link",
    "menuitem",
    "tab",
    "combobox",
    "textbox",
    "spinbutton",
    "slider",
    "listbox",
    "option",
    "tree",
    "treeitem",
    "table",
    "columnheader",
    "cell",
    "text",
    "document",
    "other",
]
"""`option` is any item of a list. An entry of a menu bar is a `menuitem`, and a toggle button a checkable `button`."""
State = Literal[
    "focused",
    "disabled",
    "checkable",
    "checked",
    "mixed",
    "selected",
    "expanded",
    "collapsed",
    "editable",
    "readonly",
    "multiline",
]

_PRESSABLE: frozenset[Role] = frozenset({"button", "checkbox", "radio", "switch", "link", "menuitem", "tab"})
_OTHER_NAMES: dict[str, Role] = {
    **dict.fromkeys(("field", "textfield", "edit", "entry", "input"), "textbox"),
    **dict.fromkeys(("dropdown", "select"), "combobox"),
    "pushbutton": "button",
    "radiobutton": "radio",
    "hyperlink": "link",
    "tabitem": "tab",
    "label": "text",
    "list": "listbox",
    "listitem": "option",
    "menu": "menuitem",
}


def role_named(name: object) -> object:
    """A role in any spelling, or under the name that UI Automation or AT-SPI gives it."""
    plain = "".join(filter(str.isalpha, name.lower())) if isinstance(name, str) else None
    return _OTHER_NAMES.get(plain, plain) if plain else name


@dataclass(frozen=True, kw_only=True)
class Control:
    role: Role
    name: str = ""
    """Its own caption, or else that of the label which belongs to it."""
    within: tuple[str, ...] = ()
    """The names of the dialogs, groups and lists that hold it, innermost first. Only a listing tells them."""
    value: str | None = None
    """Its exact content or choice; None if it has none or it can't be read whole, and always for a password."""
    states: frozenset[State] = frozenset()
    area: Rect | None = None
    """The part of it that its scrolling ancestors leave in view."""
    id: str = ""
    """The same for as long as the application keeps the control; empty if the system gives none."""
    selection: tuple[int, int] | None = None
    """The selected part of `value`, as the bounds of a slice; equal bounds are the caret. For the focused control."""
    formula: str | None = None
    """That of a spreadsheet's cell, whose `name` is its address."""
    access_key: str = ""
    """The letter, in lower case, that activates it with Alt or in its open menu."""
    password: bool = False
    address_bar: bool = False
    """Whether this is the file manager's address bar, which runs what is typed into it."""

    @property
    def takes_text(self) -> bool:
        return self.role == "textbox" or "editable" in self.states

    @property
    def click_point(self) -> Point:
        """Its middle, where a spin button may have its minus: that is clicked in its text. Needs an area."""
        assert self.area is not None
        middle = self.area.centre
        return Point(self.area.left + self.area.width // 4, middle.y) if self.role == "spinbutton" else middle

    @property
    def is_pressable(self) -> bool:
        """Whether a click, Space or Enter activates it."""
        return self.role in _PRESSABLE


@dataclass(frozen=True)
class Listing:
    controls: tuple[Control, ...]
    """Those of open menus and popups first, then the window's own, each in the application's order."""
    cut: bool = False
    """Whether the deadline or the node limit ended the listing early."""


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[str, ...], ...]
    """Headers first. Rows are equally long, and a blank cell is an empty string."""
    area: Rect
    more: bool = False
    """Whether it has content that is not in `rows`, because that is out of view or past a limit."""

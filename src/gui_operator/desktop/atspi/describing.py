"""Say what a node is as a `Control`."""

import asyncio
from dataclasses import replace

from gui_operator.controls import Control, Role, State
from gui_operator.desktop.atspi import sheets
from gui_operator.desktop.atspi.accessible import Accessible, once, where
from gui_operator.desktop.atspi.areas import visible_area
from gui_operator.desktop.atspi.constants import DOCUMENTS, HEADERS, MENU_ITEMS, TABLES, AtspiRole, AtspiState, Relation
from gui_operator.desktop.atspi.text import Content, chosen_text, content, plain_text
from gui_operator.desktop.atspi.traversal import opens_menu
from gui_operator.desktop.atspi.widgets import shown_choice
from gui_operator.desktop.labelling import LISTED_CHARACTERS, caption

ROLES: dict[int, Role] = {
    **dict.fromkeys((AtspiRole.PUSH_BUTTON, AtspiRole.PUSH_BUTTON_MENU, AtspiRole.TOGGLE_BUTTON), "button"),
    **dict.fromkeys((AtspiRole.ENTRY, AtspiRole.TEXT, AtspiRole.PASSWORD_TEXT), "textbox"),
    **dict.fromkeys((AtspiRole.TABLE_CELL, AtspiRole.ROW_HEADER), "cell"),
    **dict.fromkeys((AtspiRole.LABEL, AtspiRole.STATIC), "text"),
    **dict.fromkeys(DOCUMENTS, "document"),
    **dict.fromkeys(MENU_ITEMS, "menuitem"),
    **dict.fromkeys(TABLES, "table"),
    **dict.fromkeys(HEADERS, "columnheader"),
    AtspiRole.CHECK_BOX: "checkbox",
    AtspiRole.RADIO_BUTTON: "radio",
    AtspiRole.SWITCH: "switch",
    AtspiRole.LINK: "link",
    AtspiRole.PAGE_TAB: "tab",
    AtspiRole.COMBO_BOX: "combobox",
    AtspiRole.SPIN_BUTTON: "spinbutton",
    AtspiRole.SLIDER: "slider",
    AtspiRole.LIST_BOX: "listbox",
    AtspiRole.TREE: "tree",
    AtspiRole.TREE_ITEM: "treeitem",
}
_STATES: dict[State, tuple[AtspiState, ...]] = {
    "focused": (AtspiState.FOCUSED,),
    "checked": (AtspiState.CHECKED,),
    "mixed": (AtspiState.INDETERMINATE,),
    "selected": (AtspiState.SELECTED,),
    "expanded": (AtspiState.EXPANDED,),
}
_CHECKABLE = {AtspiRole.TOGGLE_BUTTON, AtspiRole.CHECK_MENU_ITEM, AtspiRole.RADIO_MENU_ITEM}
_FIELDS: frozenset[Role] = frozenset({"textbox", "spinbutton", "combobox"})
_ITEM_DEPTH = 3  # A list or a menu, and a group in it, may lie between an item and its owner.
_WRAPPER_DEPTH = 7  # LibreOffice names the panel that holds a toolbar's field, this far above it.


@once
async def role_of(node: Accessible) -> Role:
    role = await node.role()
    if role == AtspiRole.MENU or role in MENU_ITEMS:
        return await _menu_role(node)
    if role == AtspiRole.LIST_ITEM:
        return "option" if await node.has(AtspiState.SELECTABLE) or await _is_in(node, AtspiRole.LIST_BOX) else "other"
    if node.application.is_chromium:
        return await _web_role(node)
    if role == AtspiRole.TABLE_CELL and await node.has(AtspiState.SELECTABLE) and await _is_in_list_view(node):
        return "treeitem" if await node.has(AtspiState.EXPANDABLE) else "option"
    if role in (AtspiRole.PARAGRAPH, AtspiRole.HEADING):
        return "textbox" if await node.has(AtspiState.EDITABLE, AtspiState.FOCUSED) else "text"
    return ROLES.get(role, "other")


async def _menu_role(node: Accessible) -> Role:
    """The items of a combo box's menu are options."""
    if await node.role() == AtspiRole.MENU:
        return "menuitem" if await opens_menu(node) else "other"
    return "option" if await _is_in(node, AtspiRole.COMBO_BOX) else "menuitem"


async def _is_in(item: Accessible, role: AtspiRole) -> bool:
    return role in [await ancestor.role() for ancestor in (await item.ancestors())[:_ITEM_DEPTH]]


async def _web_role(node: Accessible) -> Role:
    role = await node.role()
    if role == AtspiRole.TOGGLE_BUTTON and (await node.attributes()).get("xml-roles") == "switch":
        return "switch"
    if role == AtspiRole.LABEL and await node.child_count():
        return "other"  # Its text is in its children.
    editable = await node.has(AtspiState.EDITABLE) and await node.has(AtspiState.FOCUSABLE)
    return "textbox" if editable and ROLES.get(role, "document") == "document" else ROLES.get(role, "other")


async def _is_in_list_view(cell: Accessible) -> bool:
    """Whether it is in one of GTK's lists, and not in a document's table."""
    table = await cell.ancestor(*TABLES)
    return table is not None and await table.has(AtspiState.MANAGES_DESCENDANTS) and not await sheets.is_sheet(table)


async def describe(node: Accessible, *, whole: bool = True) -> Control:
    """Without `whole`, only the start of a long value is read, and no selection."""
    role = await role_of(node)
    name, states, area, held = await asyncio.gather(
        name_of(node), _states(node, role), visible_area(node), _value(node, role, whole)
    )
    control = Control(
        role=role,
        name=name,
        value=held and held.text,
        states=states,
        area=area,
        id=node.path,
        selection=held and held.selection,
        access_key=await _access_key(node) if role == "menuitem" or (whole and role in ("button", "link")) else "",
        password=await node.role() == AtspiRole.PASSWORD_TEXT,
    )
    if sheet := await sheets.sheet_of(node):
        return replace(control, id=f"{sheet.path}#{name}", formula=await sheets.formula_of(node))
    if cell := await sheets.edited_cell(node):  # Calc misplaces the editor of a number.
        return replace(control, area=await visible_area(cell))
    return control


async def name_of(node: Accessible) -> str:
    role, own = await role_of(node), await node.name()
    if node.application.is_chromium:
        return caption(own) or await _name_in_page(node, role)
    if address := await sheets.address_of(node):
        return address
    if role == "combobox" and own == await chosen_text(node):
        own = ""  # GTK names a combo box after its choice.
    return caption(own) or await _name_in_window(node, role)


async def _name_in_page(node: Accessible, role: Role) -> str:
    """A nameless field in a table is named after the cell before its own."""
    if role in ("cell", "option", "treeitem"):
        return caption((await content(node) or Content("")).text)
    cell = await node.ancestor(AtspiRole.TABLE_CELL) if role in _FIELDS else None
    row = cell and await cell.parent()
    if cell and row and cell in (cells := await row.children())[1:]:
        before = cells[cells.index(cell) - 1]
        return "" if "\ufffc" in (text := await plain_text(before, LISTED_CHARACTERS)) else caption(text)
    return ""


async def _name_in_window(node: Accessible, role: Role) -> str:
    if role == "text":
        return caption(await plain_text(node))
    if await node.role() in (AtspiRole.PARAGRAPH, AtspiRole.HEADING) or role in ("cell", "document", "other"):
        return ""
    if role in ("option", "treeitem"):
        return caption(" ".join([await name_of(child) for child in await node.children()]))
    parent = await node.parent()
    in_combo_box = parent is not None and await parent.role() == AtspiRole.COMBO_BOX
    for label in await (parent if parent and in_combo_box else node).related(Relation.LABELLED_BY):
        if name := caption(await label.name()):
            return name
    return caption(await node.get("Accessible", "Description") or "") or await _wrapper_name(node)


async def _wrapper_name(node: Accessible) -> str:
    """The name of a container that exists only to hold this control."""
    for ancestor in (await node.ancestors())[:-1][:_WRAPPER_DEPTH]:
        if name := caption(await ancestor.name()):
            wraps = await ancestor.role() in (AtspiRole.PANEL, AtspiRole.TOOL_BAR) and await ancestor.child_count() == 1
            return name if wraps else ""
    return ""


async def _states(node: Accessible, role: Role) -> frozenset[State]:
    states = {name for name, bits in _STATES.items() if await node.has(*bits)}
    if not await node.has(AtspiState.ENABLED, AtspiState.SENSITIVE) and not await _is_only_read_only(node):
        states.add("disabled")
    if role in ("checkbox", "radio", "switch") or await node.role() in _CHECKABLE:
        states |= {"checkable", "checked"} if await node.has(AtspiState.PRESSED) and role == "button" else {"checkable"}
    if await node.role() == AtspiRole.MENU and role == "menuitem":
        items = await node.children() if "selected" in states else []
        states.add("expanded" if await where(items, lambda item: item.has(AtspiState.SHOWING)) else "collapsed")
    elif "expanded" not in states and await node.has(AtspiState.EXPANDABLE):
        states.add("collapsed")
    return frozenset(states | await _text_states(node, role))


async def _is_only_read_only(node: Accessible) -> bool:
    """Chromium calls a read-only field not enabled."""
    return await node.has(AtspiState.READ_ONLY) and await node.has(AtspiState.FOCUSABLE)


async def _text_states(node: Accessible, role: Role) -> set[State]:
    if role not in _FIELDS and not await sheets.sheet_of(node):
        return set()
    states: set[State] = {"multiline"} if role == "textbox" and await node.has(AtspiState.MULTI_LINE) else set()
    if await node.has(AtspiState.EDITABLE) and not await node.has(AtspiState.READ_ONLY):
        states.add("editable")
    elif role == "textbox":
        states.add("readonly")
    return states


async def _value(node: Accessible, role: Role, whole: bool) -> Content | None:
    if role == "listbox" or (role == "combobox" and not await node.has(AtspiState.EDITABLE)):
        if (chosen := await chosen_text(node)) is not None:
            return Content(caption(chosen))
        if role == "combobox" and node.application.is_chromium and (chosen := await shown_choice(node)):
            return Content(caption(await plain_text(node)) or chosen)
        if role == "listbox":
            return None
    if role == "slider":
        number = await node.get("Value", "CurrentValue")
        return None if number is None else Content(f"{number:.7g}")
    if role not in _FIELDS and role != "cell":
        return None
    if not whole and "\ufffc" not in (start := await plain_text(node, LISTED_CHARACTERS)):
        return None if await node.role() == AtspiRole.PASSWORD_TEXT else Content(start)
    held = await content(node, selection=whole and role != "cell" and await node.has(AtspiState.FOCUSED))
    if held and node.application.is_chromium and await node.child_count():
        # An editable element stores a typed space as a no-break space wherever HTML would collapse it.
        return held._replace(text=held.text.replace("\xa0", " "))
    return held


async def _access_key(node: Accessible) -> str:
    """The first of a key binding's three parts is the mnemonic, such as `s` or `<Alt>s`."""
    if not await node.implements("Action"):
        return ""
    binding = str(await node.call("Action", "GetKeyBinding", "i", 0) or "")
    key = binding.partition(";")[0].removeprefix("<Alt>")
    return key.lower() if len(key) == 1 else ""

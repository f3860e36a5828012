"""Describe a target so that a replay finds it again: by role and name first, then by text, then by a patch."""

import math
import re
from collections.abc import Iterator, Sequence

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect
from gui_operator.recipes import patches
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction, Snapshot
from gui_operator.recipes.folding import is_field, is_toggle
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.label_search import LabelSearch
from gui_operator.recipes.locating import controls_for, label_of, plain
from gui_operator.recipes.parallel import in_parallel
from gui_operator.recipes.pixel_anchors import PixelAnchors
from gui_operator.recipes.stable_text import is_lasting, undecorated
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.vision import images
from gui_operator.vision.text_lines import same_row
from gui_operator.vision.text_search import contains, places

_SURFACES = ("slider", "listbox", "tree", "table", "document", "other")
"""On these it matters where the click goes."""
_CELL_ADDRESS = re.compile(r"[A-Z]{1,3}\d{1,7}")
_LONGEST_NAME = 80
_CAPTION_WIDTH = 3  # In a box's heights: its caption has begun by then.
_LABEL_REACH = 10  # In a field's heights: a form's column of labels is as wide as its longest one.


class Anchors:
    """Makes the anchors of one recipe, and gathers their patches."""

    def __init__(self, screen_of: ScreenOf) -> None:
        self._screen_of = screen_of
        self._pixels = PixelAnchors()
        self._looks: dict[tuple[str, str, Rect | None], dict[str, object]] = {}
        """What was read for each control, by its role, name and place."""

    @property
    def images(self) -> dict[str, str]:
        return self._pixels.images

    def prepare(self, moves: Sequence[Move]) -> None:
        """Search the screens of the moves that have no control, several at once."""
        in_parallel(self._search, moves)

    def _search(self, move: Move) -> None:
        screen = self._screen_of(move.before)
        if isinstance(move, FieldChange):
            if move.point and not (move.field or move.label):
                self._pixels.search(screen, move.point, own=False)
        elif move.target is None:
            for point in move.points:
                self._pixels.search(screen, point, exact=move.tool == "drag")

    def of_action(self, action: ShownAction) -> list[Anchor | None]:
        """One for each point; None where nothing distinct is near."""
        target, screen = action.target, self._screen_of(action.before)
        if action.tool == "drag":
            return [self._pixels.target(screen, point, exact=True) for point in action.points]
        is_whole = target and target.role not in _SURFACES and not ("multiline" in target.states and target.value)
        if not action.points:
            return []
        named = self.of_control(target, action.before, action.points[0]) if target and is_whole else None
        return [named or self._pixels.target(screen, action.points[0])]

    def of_change(self, change: FieldChange) -> Anchor | None:
        """What a field holds differs from row to row, so it is never known by its own look."""
        field = change.field
        if field and (named := self.of_control(field, change.before, change.point)):
            return named
        if change.label:
            return Anchor(name=change.label, text=change.label)
        own = field is not None and field.role == "radio"
        seen = change.point and self._pixels.target(self._screen_of(change.before), change.point, own=own)
        return seen.model_copy(update={"role": field.role}) if seen and field else seen

    def of_control(self, control: Control, snapshot: Snapshot, point: Point | None = None) -> Anchor | None:
        """None if it has no lasting name, or nothing tells it from the others of that name."""
        listed = snapshot.listed(control)
        control, screen = listed or control, self._screen_of(snapshot)
        if control.role == "cell" and _CELL_ADDRESS.fullmatch(control.name):
            return Anchor(role="cell", name=control.name)
        for name in labels_of(control, snapshot):
            anchor = Anchor(role=control.role, name=name, anywhere=bool(point and not screen.in_active_window(point)))
            told = _told_apart(anchor, control, snapshot) if listed else _seen_apart(anchor, control, screen)
            if told:
                if (key := (control.role, name, control.area)) not in self._looks:
                    self._looks[key] = self._without_tree(name, control, screen, point)
                return told.model_copy(update=self._looks[key])
        return None

    def _without_tree(
        self, name: str, control: Control, screen: StoredScreen, point: Point | None
    ) -> dict[str, object]:
        """The parts of an anchor that serve where there is no tree."""
        if (area := control.area) is None:
            return {}
        if is_field(control) or is_toggle(control):
            return _by_label(name, control, area, screen)
        for line in screen.text.touching([area]):
            if area.contains(line.box.area.centre) and contains(name, text := undecorated(line.box.text)):
                return {"text": name if plain(text) == plain(name) else text}
        picture = self._pixels.picture(screen, point or area.centre)
        return {"image": picture.image, "offset": picture.offset} if picture else {}


def labels_of(control: Control, snapshot: Snapshot) -> list[str]:
    """Its own name, and for a field the label before it, as far as they don't follow its value or the day."""
    control = snapshot.listed(control) or control
    has_label = (is_field(control) or is_toggle(control)) and control.role != "radio"
    names = [control.name, label_of(control, snapshot.controls) if has_label else ""]
    bare = [name.strip("*＊:： ") or name.strip() for name in names if name != control.value or not is_field(control)]
    return [name for name in bare if plain(name) and len(name) <= _LONGEST_NAME and (has_label or is_lasting(name))]


def _told_apart(anchor: Anchor, control: Control, snapshot: Snapshot) -> Anchor | None:
    """Within its dialog, else within a closer group, else on its row. An option belongs to its own list."""
    holders: list[str | None] = [name for name in reversed(control.within) if _names_a_holder(name)]
    if control.role in ("radio", "option"):
        holders.reverse()
    for within in [*holders, None]:
        if controls_for(held := anchor.model_copy(update={"within": within}), snapshot.controls) == [control]:
            return held
    for row in _rows(control, snapshot):
        if controls_for(held := anchor.model_copy(update={"row": row}), snapshot.controls) == [control]:
            return held
    return None


def _names_a_holder(name: str) -> bool:
    """A dialog that is named after a record's number has another name for the next record."""
    return bool(plain(name)) and len(name) <= _LONGEST_NAME and not any(map(str.isdigit, name))


def _rows(control: Control, snapshot: Snapshot) -> Iterator[str]:
    beside = [(each.area, each.name) for each in snapshot.controls if each.area and each.name != control.name]
    for area, name in sorted(beside):
        if control.area and same_row(area, control.area) and plain(name) and is_lasting(name):
            yield name


def _seen_apart(anchor: Anchor, control: Control, screen: StoredScreen) -> Anchor | None:
    """With no listing, a button whose label shows twice may have a twin. It is then known by its pixels and its row."""
    if control.role not in ("button", "link", "checkbox", "text") or control.area is None:
        return anchor
    area, scope = control.area, screen.scope(anywhere=anchor.anywhere)
    with_caption = area._replace(width=max(area.width, _CAPTION_WIDTH * area.height)) if is_toggle(control) else area
    labels = [line.box.area for line in screen.text.touching([with_caption]) if contains(line.box.text, control.name)]
    if len(labels) == 1 and not patches.may_recur(images.crop(screen.frame, scope), labels[0]):
        return anchor
    if not labels:
        return anchor
    search = LabelSearch(screen, scope)
    search.at(labels[0])  # Its twins are then found by their outline.
    return anchor if len(search.places(str(anchor.name))) <= 1 else None


def _by_label(name: str, field: Control, area: Rect, screen: StoredScreen) -> dict[str, object]:
    """A box or a radio button is clicked on the caption that follows it, and any other field beside its label."""
    reach = area.height * _LABEL_REACH
    around = Rect.from_edges(
        area.left - reach, area.top - area.height, area.right + reach * is_toggle(field), area.bottom
    )
    beside = (
        around
        if is_toggle(field)
        else Rect.from_edges(around.left, area.top, area.left - area.height // 2, area.bottom)
    )
    read = (places(screen.text.touching([each]), name) for each in dict.fromkeys((beside, around)))
    labels = next(filter(None, ([each.parts[0].area for each in found if each.whole_label] for found in read)), None)
    if not labels:
        return {"text": name} if field.role == "radio" else {}
    label = min(labels, key=lambda each: math.dist(each.centre, (area.left, area.centre.y)))
    if is_toggle(field) and label.left >= area.left:
        return {"text": name}
    if label.overlap(area) == label:
        return {}  # A placeholder, which goes when the field is filled.
    offset = (area.centre.x - label.centre.x, area.centre.y - label.centre.y)
    return {"text": name, "offset": offset, "text_width": label.width}

"""`read`: a field's content, or the text that follows a label."""

import re
from collections.abc import Sequence

from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.following.search import AnchorSearch, described
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.stored_screen import Absent, Unmet
from gui_operator.records import Source, TextBox
from gui_operator.vision.text_lines import same_row


def read_value(anchor: Anchor, rounds: Rounds, search: AnchorSearch) -> tuple[str, Source]:
    """Raises `Unmet` until there is one."""
    screen, label = rounds.screen(), anchor.name or anchor.text
    if label is None or anchor.offset != (0, 0) or anchor.role not in (None, "text"):
        return _at_place(anchor, rounds, search)
    controls = search.listing()
    told = [TextBox(each.name, each.area) for each in controls if each.role == "text" and each.area]
    if values := _after_label(label, told):
        return _only(anchor, values), "system"
    if values := _after_label(anchor.text or label, screen.texts_in(screen.scope(anywhere=anchor.anywhere))):
        return _only(anchor, values), "ocr"
    raise Absent(f"a value after {described(anchor)}", screen.reading(label, search.last_point))


def _at_place(anchor: Anchor, rounds: Rounds, search: AnchorSearch) -> tuple[str, Source]:
    place = search.find(anchor)
    if control := place.control and (rounds.run.perception.controls.current(place.control) or place.control):
        if "checkable" in control.states:
            return ("yes" if "checked" in control.states else "no"), "system"
        if control.password:
            raise Unmet(f"a value in {described(anchor)}", "it holds a password, which is never read.")
        return (control.name if control.value is None else control.value), "system"
    if (caption := rounds.screen().text.caption_at(place.point)) is None:
        raise Unmet(f"a value beside {described(anchor)}", "nothing is written there.")
    return caption.line.text, "ocr"


def _after_label(label: str, boxes: Sequence[TextBox]) -> list[str]:
    """The rest of each text that holds the label, or else the next text on its row."""
    pattern = re.compile(r"(?<![A-Za-z])" + r"\s*".join(map(re.escape, label.split())) + r"(?![A-Za-z])[\s:：]*", re.I)
    values = []
    for box in boxes:
        if found := pattern.search(box.text):
            beside = [each for each in boxes if same_row(each.area, box.area) and each.area.left > box.area.left]
            following = min(beside, key=lambda each: each.area.left, default=None)
            values.append(box.text[found.end() :].strip() or (following.text if following else ""))
    return list(dict.fromkeys(filter(None, values)))


def _only(anchor: Anchor, values: Sequence[str]) -> str:
    if len(values) > 1:
        raise Unmet(f"one value after {described(anchor)}", f'there are several, as "{values[0]}" and "{values[1]}".')
    return values[0]

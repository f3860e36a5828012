"""The text that an action brought up, and the part of it that the next row will bring up too."""

import re
from collections.abc import Collection, Iterator, Sequence

from gui_operator.recipes import form_words
from gui_operator.recipes.demonstration import ScreenOf, ShownAction, Snapshot
from gui_operator.recipes.stable_text import is_landmark, is_lasting, undecorated
from gui_operator.vision.likeness import newly_drawn
from gui_operator.vision.text_search import contains, is_wide

_WITH_DIGIT = r"[-#/:.,A-Za-z0-9]*\d[-#/:.,A-Za-z0-9%]*"
"""A count, an amount, a time or a serial such as SO-1002."""
_SHORTEST_WORD = 4  # In letters, of which a Chinese character counts as two.
_LONGEST = 48
_READ_AT_ONCE = 4  # Places. A toast is among the first from the top.


def lasting_message(action: ShownAction, screen_of: ScreenOf, entered: Collection[str]) -> str | None:
    """New text that is still there once the action is over, and best of all one that holds no number."""
    texts = sorted(new_texts(action.before, action.after, screen_of), key=lambda text: any(map(str.isdigit, text)))
    parts = (part for text in texts for part in lasting_parts(text, entered))
    return next((part for part in parts if not shows(action.before, part, screen_of)), None)


def new_texts(old: Snapshot, new: Snapshot, screen_of: ScreenOf) -> Iterator[str]:
    """As the system tells them where both screens were listed. Else OCR reads what is new, as far as it is asked."""
    if old.controls and new.controls:
        known = {each.name for each in old.controls}
        yield from (each.name for each in new.controls if each.role == "text" and each.name not in known)
        return
    earlier, screen = screen_of(old), screen_of(new)
    scope, changes = screen.scope(anywhere=False), screen.changes_since(earlier)
    drawn = newly_drawn(earlier.frame, screen.frame) if changes and earlier.frame.area == screen.frame.area else changes
    areas = [area for area in filter(None, map(scope.overlap, drawn)) if any(map(area.overlap, changes))]
    for start in range(0, len(areas), _READ_AT_ONCE):
        boxes = (line.box for line in screen.text.touching(areas[start : start + _READ_AT_ONCE]))
        yield from (box.text for box in boxes if is_landmark(box) or form_words.tells_success(box.text))


def shows(snapshot: Snapshot, text: str, screen_of: ScreenOf) -> bool:
    if snapshot.controls:
        return any(contains(each.name, text) for each in snapshot.controls)
    return screen_of(snapshot).shows(text)


def lasting_parts(message: str, entered: Collection[str]) -> list[str]:
    """The stretches between its numbers and the entered values, those that tell of success first, then the longest."""
    if not (is_lasting(message) or form_words.tells_success(message)) or form_words.tells_progress(message):
        return []
    values = [re.escape(value) for value in sorted(entered, key=len, reverse=True) if contains(message, value)]
    stretches = re.split("|".join([*values, _WITH_DIGIT, r"\{\{.*?\}\}"]), message, flags=re.IGNORECASE)
    parts = list(_telling(stretches, whole=len(stretches) == 1))
    return sorted(parts, key=lambda part: (not form_words.tells_success(part), -len(part)))


def _telling(stretches: Sequence[str], *, whole: bool) -> Iterator[str]:
    """What is left beside a number is often only its unit, so it counts if it is several words or tells of success."""
    for stretch in stretches:
        for clause in [stretch] if len(stretch) <= _LONGEST else re.split(r"[.,;!。，；！]", stretch):
            part = undecorated(clause)
            letters = sum(1 + is_wide(each) for each in part if each.isalpha())
            says_much = whole or form_words.tells_success(part) or " " in part or letters >= 2 * _SHORTEST_WORD
            if letters >= _SHORTEST_WORD and says_much and len(part) <= _LONGEST and is_lasting(part):
                yield part

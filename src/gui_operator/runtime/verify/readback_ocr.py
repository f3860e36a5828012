"""Read-back for fields that don't tell their content: is the text newly on screen, letter for letter?"""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenText
from gui_operator.perception.text_finder import Budget, TextFinder
from gui_operator.records import Observation
from gui_operator.runtime.verify.field_edit import Edit
from gui_operator.runtime.verify.finding import Finding, quoted
from gui_operator.vision.text_lines import Line, same_row
from gui_operator.vision.text_search import Match, by_shape, folded, is_wide, occurrences, places

LONGEST = 400  # Characters. More takes seconds to read, and is seldom all in view.
SURE = 0.8  # The least confidence in any character.
SURE_OF_BAR = 0.97  # The same if the text ends in a character that a caret could pass for.
CONTEXT = 6  # Characters before the text that must have been on screen already.
ICON = 1  # Characters that a magnifier or a prompt at the start of a field may be read as.
VISIBLE_END = 8  # Characters of the text's end that show it has scrolled, not failed.
FEW = 8  # Lines of a text that are looked for one by one on a full page.
_ADVICE = "Check it in the screenshot."
_TOO_MUCH = Finding(None, "The text was not read back: too much else changed with it.", _ADVICE)


def read_back_from_screen(
    text: str, field: Control | None, before: Observation, after: Observation, changes: Sequence[Rect]
) -> Finding:
    return replace(_finding(text, field, before, after, changes), source="ocr")


def _finding(
    text: str, field: Control | None, before: Observation, after: Observation, changes: Sequence[Rect]
) -> Finding:
    areas = _where_it_could_be(field, after, changes)
    if not areas:
        return Finding(None, "The text did not show up.", "Check that a field has the keyboard.")
    if len(text) > LONGEST or not folded(text) or before.frame.area != after.frame.area:
        return Finding(None, "The text could not be read back from the screen.")
    screen, earlier = ScreenText.of(after), ScreenText.of(before)
    if not screen.is_quick_to_read(areas) and not (areas := _likely_lines(text, screen, areas)):
        return _TOO_MUCH
    new = screen.touching(areas)
    areas = [*areas, *(line.box.area for line in new)]
    if not earlier.is_quick_to_read(areas):
        return _TOO_MUCH
    old = earlier.touching(areas)
    if _arrived(text, old, new):
        return Finding("confirmed", f"{quoted(text)} was read back by OCR where the screen changed.")
    if _shows_only_end(text, old, new):
        return Finding(None, "Only the end of the text could be read back; its start may be out of view.")
    if shown := next((match.lead + match.box.text + match.trail for match in occurrences(new, text)), None):
        return Finding(None, f"The text could not be read back exactly: OCR reads {quoted(shown)}.", _ADVICE)
    return Finding(None, "The text could not be read back exactly.", _ADVICE)


def _where_it_could_be(field: Control | None, after: Observation, changes: Sequence[Rect]) -> list[Rect]:
    """The changes inside the field, or else inside the active window. What shows elsewhere is someone else's text."""
    if field and field.takes_text and field.area:
        bounds = field.area
    else:
        bounds = after.window.area if after.window else after.frame.area
    return list(filter(None, map(bounds.overlap, changes)))


def _likely_lines(text: str, screen: ScreenText, areas: Sequence[Rect]) -> list[Rect]:
    """Text that is put into a full page moves all that follows it. Empty if some of it is not plain to see."""
    pieces = set(_pieces(text))
    glances = [TextFinder(screen, piece, Budget(), areas).at_a_glance() for piece in pieces if len(pieces) <= FEW]
    likely = [part.area for matches in glances for match in matches for part in match.parts]
    return likely if all(glances) and screen.is_quick_to_read(likely) else []


def _pieces(text: str) -> list[str]:
    """Its lines, or what a sheet puts into one cell each."""
    return list(filter(folded, map(str.strip, text.replace("\t", "\n").splitlines())))


def _shows_only_end(text: str, old: Sequence[Line], new: Sequence[Line]) -> bool:
    """A start that was only misread, or that the application corrected, still takes up its room."""
    missing = len(folded(text)) - sum(len(folded(line.box.text)) for line in new)
    if len(text) <= 2 * VISIBLE_END or missing <= ICON:
        return False
    return bool(_gained(text.rstrip()[-VISIBLE_END:], old, new)) and not _gained(text.lstrip()[:VISIBLE_END], old, new)


def _arrived(text: str, old: Sequence[Line], new: Sequence[Line]) -> bool:
    paragraphs = Counter(_pieces(text))
    for paragraph, count in paragraphs.items():
        entered = [match for match in occurrences(new, paragraph) if _entered(paragraph, match, old)]
        if min(len(entered), _gained(paragraph, old, new)) < count:
            return False
    return len(paragraphs) > 1 or not _shows_damaged(text, old, new)


def _gained(text: str, old: Sequence[Line], new: Sequence[Line]) -> int:
    """How many more places show `text`. What only looked like it before counts against it."""
    earlier = max(len(occurrences(old, text)), len(occurrences(old, text, by_shape)))
    return max(0, len(occurrences(new, text)) - earlier)


def _entered(text: str, match: Match, old: Sequence[Line]) -> bool:
    """Whether this place shows `text` as entering it would, and not as part of a page that scrolled into view."""
    first = match.parts[0]
    sure = SURE_OF_BAR if by_shape(text).endswith("l") else SURE
    if match.least_confidence < sure or not _letter_for_letter(text, match):
        return False
    lead = by_shape(match.lead)
    if len(lead) > ICON and not any(lead[-CONTEXT:] in by_shape(line.box.text) for line in old):
        return False
    now = by_shape(match.lead + match.box.text + match.trail)
    here = [line.box for line in old if same_row(line.box.area, first.area) and line.box.area.overlap(first.area)]
    if (trail := by_shape(match.trail)) and not any(by_shape(box.text).endswith(trail) for box in here):
        return False  # The field added to the text, and pixels don't tell whether that is only a suggestion.
    return not any(Edit(by_shape(box.text), now, by_shape(text)).could_be_partial for box in here)


def _letter_for_letter(text: str, match: Match) -> bool:
    """Case and spaces count here. A line may wrap anywhere, and OCR sees spaces around Chinese that aren't there."""
    wanted = " ".join(_narrow(text).split())
    pattern = "".join(
        r"\s+" if own == " " else re.escape(own) + (r"\s*" if is_wide(own) or is_wide(following) else r"\n?")
        for own, following in itertools.pairwise(wanted + " ")
    )
    return re.fullmatch(pattern, "\n".join(_narrow(part.text) for part in match.parts)) is not None


def _narrow(text: str) -> str:
    """OCR can't tell full-width punctuation from narrow."""
    return unicodedata.normalize("NFKC", text)


def _shows_damaged(text: str, old: Sequence[Line], new: Sequence[Line]) -> bool:
    """Whether the text less a character is new above the right spelling, which is then only a suggestion."""
    found = [match.box.area for match in occurrences(new, text)]
    above = [line for line in new if all(line.box.area.centre.y < area.top for area in found)]
    damaged = {text[:index] + text[index + 1 :] for index in range(len(text))}
    return any(len(places(above, each)) > len(places(old, each)) for each in damaged)

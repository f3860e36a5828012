"""Text that was found on screen, with its position in the caller's coordinates."""

from collections.abc import Sequence
from typing import Any

from gui_operator.geometry import Viewport
from gui_operator.perception.content import Found, ScreenContent, nearest
from gui_operator.records import Source


def describe_matches(matches: Sequence[Found], viewport: Viewport, separator: str) -> str:
    """Among exact ones, what only OCR read is marked."""
    mixed = len({found.source for found in matches}) > 1
    return separator.join(
        f'"{found.text}" at {viewport.to_position(found.point)}{" (OCR)" if mixed and found.source == "ocr" else ""}'
        for found in matches
    )


def matches_data(matches: Sequence[Found], viewport: Viewport) -> dict[str, Any]:
    """Each match's text, its source, and the `x` and `y` of its middle."""
    listed = [
        {"text": found.text, **viewport.to_position(found.point)._asdict(), "source": found.source} for found in matches
    ]
    return {"matches": listed, "source": source_of(matches)}


def source_of(matches: Sequence[Found]) -> Source:
    return "system" if {found.source for found in matches} == {"system"} else "ocr"


def closest_to(matches: Sequence[Found], near: str, content: ScreenContent) -> list[Found] | None:
    """The matches that `near` chooses; None if that text is not found."""
    landmarks = content.landmarks(near)
    return nearest(matches, landmarks) if landmarks else None

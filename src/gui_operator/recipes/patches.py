"""Small pictures that stand for a control without a label."""

import base64
import io

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gui_operator.geometry import Rect
from gui_operator.records import Frame
from gui_operator.vision.images import to_image

Patch = NDArray[np.uint8]

SAME = 0.92
"""The correlation from which a place shows the patch. Another background or smoothing stays above it."""
SIMILAR = 0.8
"""A recording avoids a patch with a second place above this, which might pass for it another day."""
LARGEST_SIDE = 256
_LEAST_CONTRAST = 8  # Standard deviation. Correlation with a flat patch means nothing.
_COLOUR_SLACK = 20  # Mean difference of 255. Correlation alone would take a greyed-out icon for the live one.
_MOST_PLACES = 50
_ONE_CHANNEL_SLACK = 0.2  # How much less alike a place may be in the strongest channel of a patch than in all three.


def pixels_of(frame: Frame) -> Patch:
    return np.asarray(to_image(frame))


def has_detail(patch: Patch) -> bool:
    return bool(patch.std(axis=(0, 1)).max() >= _LEAST_CONTRAST)


def encode(patch: Patch) -> str:
    png = io.BytesIO()
    Image.fromarray(patch).save(png, "PNG", optimize=True)
    return base64.b64encode(png.getvalue()).decode()


def decode(encoded: str) -> Patch:
    """Raises `ValueError`, with words that follow "the image"."""
    try:
        with Image.open(io.BytesIO(base64.b64decode("".join(encoded.split()), validate=True)), formats=["PNG"]) as png:
            patch = np.asarray(png.convert("RGB")) if max(png.size) <= LARGEST_SIDE else None
    except (ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("is not a whole PNG in base64") from None
    if patch is None:
        raise ValueError(f"is over {LARGEST_SIDE} pixels wide or high")
    if not has_detail(patch):
        raise ValueError("is blank, so it would match anywhere")
    return patch


def find(frame: Frame, patch: Patch, least: float = SAME) -> list[Rect]:
    """Each place that shows the patch at its own size, best first."""
    height, width = patch.shape[:2]
    if frame.area.width < width or frame.area.height < height:
        return []
    screen = pixels_of(frame)
    scores = _scores(screen, patch, least)
    places = []
    for _ in range(_MOST_PLACES):
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best < least:
            break
        if cv2.absdiff(screen[y : y + height, x : x + width], patch).mean() <= _COLOUR_SLACK:
            places.append(Rect(frame.area.left + x, frame.area.top + y, width, height))
        scores[max(0, y - height // 4) : y + height // 4 + 1, max(0, x - width // 4) : x + width // 4 + 1] = 0
    return places


def _scores(screen: Patch, patch: Patch, least: float) -> NDArray[np.float32]:
    """The correlation in colour, which takes five times as long, is worked out only where one channel comes close."""
    channel = int(patch.std(axis=(0, 1)).argmax())
    rough = cv2.matchTemplate(screen[..., channel], patch[..., channel], cv2.TM_CCOEFF_NORMED)
    close = cv2.dilate((rough >= least - _ONE_CHANNEL_SLACK).view(np.uint8), np.ones(patch.shape[:2], np.uint8))
    scores = np.zeros(rough.shape, np.float32)
    for outline in cv2.findContours(close, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        part = screen[y : y + height + patch.shape[0] - 1, x : x + width + patch.shape[1] - 1]
        scores[y : y + height, x : x + width] = cv2.matchTemplate(part, patch, cv2.TM_CCOEFF_NORMED)
    return scores


def may_recur(frame: Frame, area: Rect) -> bool:
    """Whether another place looks at all like this one, in any colours. It takes a fraction of reading the screen."""
    if (inside := area.overlap(frame.area)) is None:
        return True
    green = (frame.pixels >> 8).astype(np.uint8)
    x, y = inside.left - frame.area.left, inside.top - frame.area.top
    scores = np.abs(cv2.matchTemplate(green, green[y : y + inside.height, x : x + inside.width], cv2.TM_CCOEFF_NORMED))
    across, down = inside.width // 2, inside.height // 2
    scores[max(0, y - down) : y + down + 1, max(0, x - across) : x + across + 1] = 0
    return bool(scores.max() >= SIMILAR)

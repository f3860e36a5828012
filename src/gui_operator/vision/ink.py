"""The colour and the strength of a text's ink."""

import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Rect
from gui_operator.records import Frame
from gui_operator.vision.images import crop, to_image

_REDDER = 60  # Of 255: by how much red leads green and blue in the colour of an error.
_SIGN_REACH = 3  # In heights of the text's line.
_SIGN_SHARE = 0.2  # Of a square as high as the line. A field's red border or a label's star fills less.


def contrast(frame: Frame, area: Rect) -> int:
    """From the darkest to the lightest pixel. A dialog's backdrop takes about half of it away.

    The faintest half counts, since a dialog's own edge may run through the area.
    """
    grey = np.asarray(to_image(crop(frame, area)).convert("L"))
    return min(int(np.ptp(half)) for axis in (0, 1) for half in np.array_split(grey, 2, axis) if half.size)


def has_red(frame: Frame, area: Rect) -> bool:
    return bool(_red_pixels(frame, area).any())


def follows_red_sign(frame: Frame, text: Rect) -> bool:
    """Whether a red icon leads the text, as in a toast. OCR may have taken the icon into the text's box."""
    start = Rect(text.left - _SIGN_REACH * text.height, text.top, (_SIGN_REACH + 1) * text.height, text.height)
    area = start.overlap(frame.area)
    return area is not None and int(_red_pixels(frame, area).sum()) >= _SIGN_SHARE * text.height**2


def _red_pixels(frame: Frame, area: Rect) -> NDArray[np.bool_]:
    pixels = np.asarray(to_image(crop(frame, area)), np.int16)
    red, green, blue = pixels[..., 0], pixels[..., 1], pixels[..., 2]
    return np.asarray((red - np.maximum(green, blue) >= _REDDER) & (np.abs(green - blue) < _REDDER))


def is_red(frame: Frame, area: Rect) -> bool:
    pixels = np.asarray(to_image(crop(frame, area)), np.int16).reshape(-1, 3)
    distance = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    red, green, blue = pixels[distance >= distance.max() / 2].mean(axis=0)
    return bool(red - max(green, blue) >= _REDDER > abs(green - blue))  # A warning's orange is not.

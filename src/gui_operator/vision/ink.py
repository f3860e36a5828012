"""The colour and the strength of a text's ink."""

import numpy as np

from gui_operator.geometry import Rect
from gui_operator.records import Frame
from gui_operator.vision.images import crop, to_image

_REDDER = 60  # Of 255: by how much red leads green and blue in the colour of an error.


def contrast(frame: Frame, area: Rect) -> int:
    """From the darkest to the lightest pixel. A dialog's backdrop takes about half of it away."""
    return int(np.ptp(np.asarray(to_image(crop(frame, area)).convert("L"))))


def is_red(frame: Frame, area: Rect) -> bool:
    pixels = np.asarray(to_image(crop(frame, area)), np.int16).reshape(-1, 3)
    distance = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    red, green, blue = pixels[distance >= distance.max() / 2].mean(axis=0)
    return bool(red - max(green, blue) >= _REDDER)

"""The picture of an action's target that the person approves."""

import io

from PIL import Image

from gui_operator.geometry import Point, Rect, Size
from gui_operator.records import Frame
from gui_operator.vision.images import crop, to_image

# At 100% scale.
_AROUND_POINT, _WHOLE_WINDOW = Size(334, 120), Size(334, 200)
_RING_RADIUS, _RING_WIDTH = 22, 3
_RING_COLOUR = "#ff5a36"


def target_picture(frame: Frame, point: Point | None, window: Rect) -> bytes:
    """A PNG: what lies around `point`, at its real size and with a ring on it; or else the whole window, small."""
    from PIL import ImageDraw

    scale = frame.scale or 1.0
    if point and frame.area.contains(point):
        part = crop(frame, point.around(*(round(side * scale / 2) for side in _AROUND_POINT)))
        image, radius = to_image(part), round(_RING_RADIUS * scale)
        ring = Point(point.x - part.area.left, point.y - part.area.top).around(radius, radius)
        corners = (ring.left, ring.top, ring.right, ring.bottom)
        ImageDraw.Draw(image).ellipse(corners, outline=_RING_COLOUR, width=round(_RING_WIDTH * scale))
    else:
        image = to_image(crop(frame, window.overlap(frame.area) or frame.area))
        image.thumbnail((_WHOLE_WINDOW.width * scale, _WHOLE_WINDOW.height * scale), Image.Resampling.LANCZOS)
    image.save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()

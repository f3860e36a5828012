"""Frames as pictures: the lossless evidence, and the smaller image that a model is shown."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gui_operator.geometry import Point, Rect, Size
from gui_operator.records import Frame
from gui_operator.vision.change import pixels_in

# With base64 and the text beside it, a result stays under the 1 MB that MCP hosts accept.
MAX_JPEG_BYTES = 680_000
_JPEG_QUALITIES = (85, 70, 50, 30, 15, 5, 1)
_POINTER_OUTLINE = np.array([(0, 0), (0, 15), (4, 12), (7, 18), (9, 17), (7, 11), (11, 11)], np.int32)
_BLANK_COLOUR = 0x303030


def to_image(frame: Frame) -> Image.Image:
    return Image.frombytes("RGB", frame.area.size, frame.pixels.tobytes(), "raw", "BGRX")


def from_image(image: Image.Image, area: Rect) -> Frame:
    raw = image.convert("RGB").tobytes("raw", "BGRX")
    return Frame(np.frombuffer(raw, np.uint32).reshape(area.height, area.width), area)


def load_frame(path: Path, area: Rect) -> Frame:
    """Raises `OSError` or `ValueError`. Pillow says what is wrong with a file, and OpenCV decodes it quicker."""
    try:
        with Image.open(path) as image:
            image.verify()
    except SyntaxError as error:
        raise ValueError(error.msg) from None
    if (decoded := cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)) is None:
        raise ValueError("its pixels are damaged")
    pixels = cv2.cvtColor(decoded, cv2.COLOR_BGR2BGRA).view(np.uint32).reshape(area.height, area.width)
    pixels &= 0xFFFFFF
    return Frame(pixels, area)


def crop(frame: Frame, area: Rect) -> Frame:
    """The part of `area` that the frame holds, sharing its memory."""
    inside = area.overlap(frame.area) or Rect(frame.area.left, frame.area.top, 0, 0)
    return Frame(pixels_in(frame, inside), inside, frame.scale)


def blanked(frame: Frame, areas: Sequence[Rect]) -> Frame:
    if not areas:
        return frame
    copy = replace(frame, pixels=frame.pixels.copy())
    for area in areas:
        crop(copy, area).pixels[:] = _BLANK_COLOUR
    return copy


def png(frame: Frame) -> bytes:
    """The quickest setting that still packs a desktop well: this is on the path of every round."""
    options = [
        *(cv2.IMWRITE_PNG_COMPRESSION, 1),
        *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP),
        *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_DEFAULT),
    ]
    return cv2.imencode(".png", cv2.cvtColor(_channels(frame), cv2.COLOR_BGRA2BGR), options)[1].tobytes()


def jpeg(frame: Frame, size: Size, pointer: Point | None = None) -> bytes:
    """The frame scaled to `size`, with an arrow at the pointer, since captures leave it out."""
    method = cv2.INTER_AREA if size.width <= frame.area.width else cv2.INTER_CUBIC
    scaled = cv2.cvtColor(cv2.resize(_channels(frame), size, interpolation=method), cv2.COLOR_BGRA2RGB)
    if pointer and frame.area.contains(pointer):
        x = (pointer.x - frame.area.left) * size.width // frame.area.width
        y = (pointer.y - frame.area.top) * size.height // frame.area.height
        outline = _POINTER_OUTLINE + np.array([x, y], np.int32)
        cv2.fillPoly(scaled, [outline], (255, 255, 255))
        cv2.polylines(scaled, [outline], isClosed=True, color=(0, 0, 0), lineType=cv2.LINE_AA)
    image = Image.fromarray(scaled)
    for quality in _JPEG_QUALITIES:
        encoded = io.BytesIO()
        image.save(encoded, "JPEG", quality=quality)
        if encoded.tell() <= MAX_JPEG_BYTES:
            break
    return encoded.getvalue()


def _channels(frame: Frame) -> NDArray[np.uint8]:
    return np.ascontiguousarray(frame.pixels).view(np.uint8).reshape(frame.area.height, frame.area.width, 4)

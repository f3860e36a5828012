"""Screens drawn with real fonts, for tests of what reads them."""

import functools
import subprocess

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame, Observation, Window
from tests.support.needs import need

SANS = "Noto Sans CJK SC"


@functools.cache
def font(size, family=SANS):
    need("fc-match")
    path = subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True, check=True).stdout
    return ImageFont.truetype(path, size)


def window(title="Notes", **changes):
    return Window(**{"id": 1, "group": 1, "title": title, "app": "notes", "area": Rect(0, 0, 640, 300), **changes})


class Canvas:
    """Positions are pixels of the image; the areas that come back are on the screen, which starts at `origin`."""

    def __init__(self, width=640, height=300, *, paper="white", ink="black", origin=(0, 0)):
        self.image = Image.new("RGB", (width, height), paper)
        self.draw = ImageDraw.Draw(self.image)
        self.ink = ink
        self.area = Rect(*origin, width, height)

    def text(self, x, y, text, *, size=14, family=SANS, anchor="lm", ink=None):
        style = {"font": font(size, family), "anchor": anchor}
        self.draw.text((x, y), text, fill=ink or self.ink, **style)
        left, top, right, bottom = map(round, self.draw.textbbox((x, y), text, **style))
        return Rect(self.area.left + left, self.area.top + top, right - left, bottom - top)

    def box(self, area, *, fill=None, outline="#888888"):
        self.draw.rectangle((area.left, area.top, area.right - 1, area.bottom - 1), fill=fill, outline=outline)

    def button(self, area, label, *, fill="#e1e1e1", outline="#888888", **style):
        self.box(area, fill=fill, outline=outline)
        return self.text(*area.centre, label, anchor="mm", **style)

    def frame(self):
        return Frame(
            np.frombuffer(self.image.tobytes("raw", "BGRX"), np.uint32).reshape(self.image.size[::-1]), self.area
        )

    def observe(self, **changes):
        active = changes.pop("window", window())
        facts = {"window": active, "windows": (active,) if active else (), "pointer": Point(0, 0), **changes}
        return Observation(frame=self.frame(), **facts)

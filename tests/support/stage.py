"""A screen that is a function of time, with its own clock: for the logic of waiting, with no real waiting."""

import math
from functools import reduce

import numpy as np

from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame, Repaint, Window
from gui_operator.vision.change import changed_areas, pixels_in
from gui_operator.vision.images import crop

SCREEN = Rect(0, 0, 1280, 720)
PAPER = 0xFFFFFF
APP = Window(id=1, group=1, title="App", app="app", area=SCREEN)


def blank(area=SCREEN):
    return Frame(np.full((area.height, area.width), PAPER, np.uint32), area)


def noise(seed):
    """Stands for text or a picture: detailed, and different for each seed."""
    return lambda pixels, _: np.copyto(pixels, np.random.default_rng(seed).integers(0, PAPER, pixels.shape, np.uint32))


def fill(colour):
    return lambda pixels, _: pixels.fill(colour)


def ring(pixels, _):
    pixels[:2] = pixels[-2:] = pixels[:, :2] = pixels[:, -2:] = 0x0055FF


def animation(period):
    return lambda pixels, time: noise(int(time / period))(pixels, time)


def caret(pixels, time):
    if time % 1.06 < 0.53:
        pixels.fill(0)


class Stage:
    """Is the desktop, its screen, windows and input, and the clock. Times given to it count from now."""

    def __init__(self):
        self.screen = self.windows = self.input = self
        self.time = 100.0
        self.layout = [SCREEN]
        self.position = Point(5, 5)
        self.captures = 0
        self.busy_until = 0.0
        self.tells_repaints = False
        self.work = None
        """When the application computes, as pairs of times. None if the system doesn't tell."""
        self.runnable_until = 0.0
        self._told = []
        self._layers = []
        self._windows = [(APP, 0, math.inf)]

    def show(self, area, paint, after=0.0, until=math.inf):
        """`area` may be a function of time."""
        self._layers.append((area, paint, self.time + after, self.time + until))

    def open(self, window, after=0.0, until=math.inf):
        self._windows.insert(0, (window, self.time + after, self.time + until))

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def monitors(self):
        return self.layout

    def capture(self, area):
        self.captures += 1
        return crop(self._drawn(next(each for each in self.layout if each.overlap(area))), area)

    def repainted(self, mark):
        if not self.tells_repaints:
            return None
        old, self._told = self._told, [self._drawn(SCREEN)]
        areas = changed_areas(*old, *self._told, faint=True) if old and mark else [SCREEN]
        return Repaint(1, reduce(Rect.union, areas) if areas else None)

    def compute(self, after=0.0, until=math.inf):
        self.work = [*(self.work or ()), (self.time + after, self.time + until)]

    def processes(self, window):
        return None if self.work is None else self

    def seconds(self):
        return 1 + sum(max(0, min(end, self.time) - start) for start, end in self.work)

    def is_runnable(self):
        return self.time < self.runnable_until

    def _drawn(self, area):
        frame = blank(area)
        for place, paint, start, end in self._layers:
            if start <= self.time < end and (cut := area.overlap(place(self.time) if callable(place) else place)):
                paint(pixels_in(frame, cut), self.time)
        return frame

    def visible(self):
        shown = {}
        for window, start, end in self._windows:
            if start <= self.time < end:
                shown.setdefault(window.id, window)
        return list(shown.values())

    def foreground(self):
        return next(window for window in self.visible() if window.kind not in ("tooltip", "taskbar"))

    def is_busy(self, window):
        return self.time < self.busy_until

    def pointer(self):
        return self.position

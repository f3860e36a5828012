"""Describe a recorded point by what the screen shows there. Each description is tried as a replay would try it."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import cv2

from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.recipes import patches
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.stable_text import is_caption, is_landmark, is_lasting, undecorated
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import TextBox
from gui_operator.vision import images
from gui_operator.vision.text_lines import same_row

_PATCH_REACHES = (12, 20, 32)  # Half a side, at 100% scaling. The smallest holds least of what may move around an icon.
_LONGEST_LABEL = 24  # A longer line may be a sentence with a link in it, where the exact place matters.
_ALONG_A_ROW = 16  # A neighbour this many pixels along a row counts as near as one a pixel above it.
_TRAILING = 8  # One to the right or below counts as this many times further.
_TEXT_PREFERENCE = 4  # Text is chosen over a picture up to this many times nearer: a person can read it in the recipe.
_TRIES = 30


class PixelAnchors:
    """Gathers the patches of one recipe."""

    def __init__(self) -> None:
        self.images: dict[str, str] = {}

    def target(self, screen: StoredScreen, point: Point, *, exact: bool = False, own: bool = True) -> Anchor | None:
        """With `exact`, as for a drag, no other point of the control will do. Without `own`, its look may change."""
        spot = _Spot(screen, point)
        return self._first_found(screen, spot, chain(spot.own(exact=exact) if own else (), spot.nearby(own=own)))

    def picture(self, screen: StoredScreen, point: Point) -> Anchor | None:
        """An icon by its own look alone, which needs no OCR."""
        spot = _Spot(screen, point, reads=False)
        return self._first_found(screen, spot, spot.by_patch(point, centred=True))

    def _first_found(self, screen: StoredScreen, spot: "_Spot", candidates: Iterable["_Candidate"]) -> Anchor | None:
        for anchor, area, offset in candidates:
            name, pictures = None, {}
            if not isinstance(anchor, str):
                encoded = patches.encode(anchor)
                known = (each for each, picture in self.images.items() if picture == encoded)
                name = next(known, f"patch{len(self.images) + 1}")
                pictures = {name: encoded}
            text = anchor if isinstance(anchor, str) else None
            width = area.width if text and offset != (0, 0) else None
            aim = Point(area.centre.x + offset[0], area.centre.y + offset[1])
            for row in spot.rows(anchor, area):
                target = Anchor(text=text, image=name, row=row, offset=offset, text_width=width, anywhere=spot.anywhere)
                with suppress(Unmet):
                    if math.dist(screen.locate(target, pictures), aim) <= area.height / 2:
                        self.images |= pictures
                        return target
        return None


_Candidate = tuple[str | patches.Patch, Rect, tuple[int, int]]
"""An anchor, where it is, and the offset from its middle."""


class _Spot:
    def __init__(self, screen: StoredScreen, point: Point, *, reads: bool = True) -> None:
        self._screen = screen
        self._point = point
        self.anywhere = not screen.in_active_window(point)
        self._scope = screen.scope(anywhere=self.anywhere)
        self._texts = screen.texts_in(self._scope) if reads else []
        self._landmarks = list(filter(is_landmark, self._texts))

    def own(self, *, exact: bool) -> Iterator[_Candidate]:
        """The control's label, then its picture."""
        for label in self._captions():
            yield from self._by_text(label, whole=not exact and len(label.text) <= _LONGEST_LABEL)
        yield from self.by_patch(self._point, centred=True)

    def nearby(self, *, own: bool) -> Iterator[_Candidate]:
        """Text or any detail, nearest first. Without `own`, only text that stands apart from the control."""
        if not own:
            captions = [label.area for label in self._captions()]
            for box in sorted(self._landmarks, key=lambda box: self._remoteness(box.area))[:_TRIES]:
                if not any(map(box.area.overlap, captions)):
                    yield from self._by_text(box, whole=False)
            return
        for neighbour in self._neighbours():
            if isinstance(neighbour, TextBox):
                yield from self._by_text(neighbour, whole=False)
            else:
                yield from self.by_patch(neighbour, centred=False)

    def _captions(self) -> Iterator[TextBox]:
        """The text under the point, then that on the control around it. One word will do, such as 是 on a button."""
        yield from (box for box in self._texts if box.area.contains(self._point) and is_caption(box))
        if (caption := self._screen.text.caption_at(self._point)) and is_caption(caption.line):
            yield caption.line

    def rows(self, anchor: str | patches.Patch, area: Rect) -> list[str | None]:
        """What to tell the anchor from its look-alikes by; None if it has none."""
        if isinstance(anchor, str):
            alike = self._screen.text_places(anchor, self._scope)
        else:
            alike = self._screen.patch_places(anchor, self._scope, patches.SIMILAR)
        if len(alike) == 1:
            return [None]
        if sum(same_row(place, area) for place in alike) != 1:
            return []
        beside = [box for box in self._landmarks if same_row(box.area, area) and not box.area.overlap(area)]
        return [undecorated(box.text) for box in sorted(beside, key=lambda box: box.area.left)[:_TRIES]]

    def _by_text(self, box: TextBox, *, whole: bool) -> Iterator[_Candidate]:
        text = undecorated(box.text)
        for area in self._screen.text_places(text, self._scope):
            if box.area.contains(area.centre):
                yield text, area, (0, 0) if whole else self._offset_from(area)

    def by_patch(self, middle: Point, *, centred: bool) -> Iterator[_Candidate]:
        frame = self._screen.frame
        metrics = ScreenMetrics.of(frame)
        for reach in (min(metrics.pixels(each), patches.LARGEST_SIDE // 2 - 1) for each in _PATCH_REACHES):
            area = middle.around(reach, reach).overlap(self._scope)
            if area is None or any(map(area.overlap, self._screen.shot.ignored)) or self._holds_passing_text(area):
                return
            patch = patches.pixels_of(images.crop(frame, area))
            if patches.has_detail(patch):
                yield patch, area, self._offset_from(area)
            elif centred:
                return  # A blank spot: whatever a larger patch caught would be a neighbour's edge.

    def _holds_passing_text(self, area: Rect) -> bool:
        return any(box.area.overlap(area) and not is_lasting(box.text) for box in self._texts)

    def _neighbours(self) -> list[TextBox | Point]:
        """Text, and corners of whatever is not text, nearest first."""
        window = images.crop(self._screen.frame, self._scope)
        grey = cv2.cvtColor(patches.pixels_of(window), cv2.COLOR_RGB2GRAY)
        found = cv2.goodFeaturesToTrack(grey, maxCorners=0, qualityLevel=0.05, minDistance=_PATCH_REACHES[0])
        spots = [] if found is None else found.reshape(-1, 2)
        corners = [Point(window.area.left + int(x), window.area.top + int(y)) for x, y in spots]
        texts = [box.area for box in self._texts if len(box.text) > 1]
        ranked: list[tuple[float, TextBox | Point]] = [(self._remoteness(box.area), box) for box in self._landmarks]
        ranked += [
            (_TEXT_PREFERENCE * self._remoteness(corner.around(0, 0)), corner)
            for corner in corners
            if not any(area.contains(corner) for area in texts)
        ]
        return [neighbour for _, neighbour in sorted(ranked, key=lambda pair: pair[0])[:_TRIES]]

    def _offset_from(self, area: Rect) -> tuple[int, int]:
        return self._point.x - area.centre.x, self._point.y - area.centre.y

    def _remoteness(self, area: Rect) -> float:
        """A field's label stands to its left or above it, and stays there when the window is resized."""
        point = self._point
        across = max(area.left - point.x, point.x - area.right, 0)
        down = max(area.top - point.y, point.y - area.bottom, 0)
        leads = area.left <= point.x and area.top <= point.y + _PATCH_REACHES[0]
        return math.hypot(across / _ALONG_A_ROW, down) * (1 if leads else _TRAILING)

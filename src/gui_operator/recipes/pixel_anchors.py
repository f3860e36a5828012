"""Describe a recorded point by what the screen shows there. Each description fits that place alone."""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import cv2

from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.recipes import patches
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.label_search import LabelSearch
from gui_operator.recipes.stable_text import is_caption, is_landmark, is_lasting, undecorated
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import Shot, TextBox
from gui_operator.vision import images
from gui_operator.vision.text_lines import same_row

_PATCH_REACHES = (12, 20, 32)  # Half a side, at 100% scaling. The smallest holds least of what may move around an icon.
_LONGEST_LABEL = 24  # A longer line may be a sentence with a link in it, where the exact place matters.
_ALONG_A_ROW = 16  # A neighbour this many pixels along a row counts as near as one a pixel above it.
_TRAILING = 8  # One to the right or below counts as this many times further.
_TEXT_PREFERENCE = 4  # Text is chosen over a picture up to this many times nearer: a person can read it in the recipe.
_TRIES = 30
_BOX_MARGIN = 0.5  # In heights of a line's ink: how much further OCR's box of it may reach.


class PixelAnchors:
    """Gathers the patches of one recipe."""

    def __init__(self) -> None:
        self.images: dict[str, str] = {}
        self._found: dict[tuple[Shot, Point, bool, bool], _Found | None] = {}

    def target(self, screen: StoredScreen, point: Point, *, exact: bool = False, own: bool = True) -> Anchor | None:
        """With `exact`, as for a drag, no other point of the control will do. Without `own`, its look may change."""
        return self._named(self.search(screen, point, exact=exact, own=own))

    def search(self, screen: StoredScreen, point: Point, *, exact: bool = False, own: bool = True) -> "_Found | None":
        """The slow part of `target`, which is remembered. Any thread may call."""
        if (key := (screen.shot, point, exact, own)) not in self._found:
            spot = _Spot(screen, point)
            self._found[key] = spot.first_found(chain(spot.own(exact=exact) if own else (), spot.nearby(own=own)))
        return self._found[key]

    def picture(self, screen: StoredScreen, point: Point) -> Anchor | None:
        """An icon by its own look alone, which needs no OCR."""
        spot = _Spot(screen, point, reads=False)
        return self._named(spot.first_found(spot.by_patch(point, centred=True)))

    def _named(self, found: "_Found | None") -> Anchor | None:
        if found is None:
            return None
        (anchor, area, offset), row, anywhere = found
        if isinstance(anchor, str):
            width = area.width if offset != (0, 0) else None
            return Anchor(text=anchor, row=row, offset=offset, text_width=width, anywhere=anywhere)
        return Anchor(image=self._name_of(anchor), row=row, offset=offset, anywhere=anywhere)

    def _name_of(self, patch: patches.Patch) -> str:
        encoded = patches.encode(patch)
        known = (each for each, picture in self.images.items() if picture == encoded)
        name = next(known, f"patch{len(self.images) + 1}")
        self.images[name] = encoded
        return name


_Candidate = tuple[str | patches.Patch, Rect, tuple[int, int]]
"""An anchor, where it is, and the offset from its middle."""
_Found = tuple[_Candidate, str | None, bool]
"""One that fits a single place, the row that it needs for that, and whether it lies outside the active window."""


class _Spot:
    def __init__(self, screen: StoredScreen, point: Point, *, reads: bool = True) -> None:
        self._screen = screen
        self._point = point
        self._anywhere = not screen.in_active_window(point)
        self._scope = screen.scope(anywhere=self._anywhere)
        self._reads = reads
        self._labels = LabelSearch(screen, self._scope)

    def first_found(self, candidates: Iterable[_Candidate]) -> _Found | None:
        return next(((each, row, self._anywhere) for each in candidates for row in self._rows(*each[:2])), None)

    def own(self, *, exact: bool) -> Iterator[_Candidate]:
        """The control's label, then its picture."""
        for label in self._captions():
            yield from self._by_text(label, whole=not exact and len(label.text) <= _LONGEST_LABEL)
        yield from self.by_patch(self._point, centred=True)

    def nearby(self, *, own: bool) -> Iterator[_Candidate]:
        """Text or any detail, nearest first. Without `own`, only text that stands apart from the control."""
        if not own:
            captions = [label.area for label in self._captions()]
            for box in islice(self._nearest(()), _TRIES):
                if isinstance(box, TextBox) and not any(map(box.area.overlap, captions)):
                    yield from self._by_text(box, whole=False)
            return
        for neighbour in islice(self._nearest(self._corners()), _TRIES):
            if isinstance(neighbour, TextBox):
                yield from self._by_text(neighbour, whole=False)
            else:
                yield from self.by_patch(neighbour, centred=False)

    def _captions(self) -> Iterator[TextBox]:
        """The text under the point, then that on the control around it. One word will do, such as 是 on a button."""
        under = self._labels.at(self._point.around(0, 0))
        yield from (box for box in under if box.area.contains(self._point) and is_caption(box))
        if (caption := self._screen.text.caption_at(self._point)) and is_caption(caption.line):
            yield from filter(is_caption, self._labels.at(caption.line.area.centre.around(0, 0)))

    def _rows(self, anchor: str | patches.Patch, area: Rect) -> Iterator[str | None]:
        """What to tell the anchor from its look-alikes by; None if it has none."""
        if not self._scope.contains(self._point):
            return
        row = Rect(self._scope.left, area.top, self._scope.width, area.height)
        if isinstance(anchor, str):
            alike = self._labels.places(anchor)
        elif len(self._screen.patch_places(anchor, row, patches.SIMILAR)) > 1:
            return
        else:
            alike = self._screen.patch_places(anchor, self._scope, patches.SIMILAR)
        if sum(same_row(place, area) for place in alike) != 1:
            return
        if len(alike) == 1:
            yield None
            return
        beside = (box for mark in sorted(self._marks_at(row)) for box in self._labels.along(mark))
        others = (box for box in beside if is_landmark(box) and same_row(box.area, area) and not box.area.overlap(area))
        for text in (undecorated(box.text) for box in islice(others, _TRIES)):
            rows = self._labels.places(text)
            on_rows = [place for place in alike if any(same_row(place, each) for each in rows)]
            if len(on_rows) == 1 and same_row(on_rows[0], area):
                yield text

    def _by_text(self, box: TextBox, *, whole: bool) -> Iterator[_Candidate]:
        text = undecorated(box.text)
        for area in self._labels.places(text):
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
        return any(box.area.overlap(area) and not is_lasting(box.text) for box in self._texts_at(area))

    def _texts_at(self, area: Rect) -> list[TextBox]:
        return [box for mark in self._marks_at(area) for box in self._labels.along(mark)]

    def _marks_at(self, area: Rect) -> list[Rect]:
        return [mark for mark in self._labels.marks if _with_margin(mark).overlap(area)] if self._reads else []

    def _corners(self) -> list[Point]:
        window = images.crop(self._screen.frame, self._scope)
        grey = cv2.cvtColor(patches.pixels_of(window), cv2.COLOR_RGB2GRAY)
        found = cv2.goodFeaturesToTrack(grey, maxCorners=0, qualityLevel=0.05, minDistance=_PATCH_REACHES[0])
        spots = [] if found is None else found.reshape(-1, 2)
        return [Point(window.area.left + int(x), window.area.top + int(y)) for x, y in spots]

    def _nearest(self, corners: Iterable[Point]) -> Iterator[TextBox | Point]:
        """Landmarks, and the corners of whatever is not text. A mark is read when nothing nearer is left."""
        ranked: list[tuple[float, Rect | Point]] = [
            *((self._remoteness(_with_margin(mark)), mark) for mark in self._labels.marks),
            *((_TEXT_PREFERENCE * self._remoteness(corner.around(0, 0)), corner) for corner in corners),
        ]
        read: list[TextBox] = []
        waiting: list[tuple[float, int]] = []
        for remoteness, place in sorted(ranked, key=lambda pair: pair[0]):
            while waiting and waiting[0][0] <= remoteness:
                yield read[heapq.heappop(waiting)[1]]
            if isinstance(place, Point):
                around = self._texts_at(place.around(0, 0))
                if not any(len(box.text) > 1 and box.area.contains(place) for box in around):
                    yield place
                continue
            for box in self._labels.along(place):
                if is_landmark(box) and not any(other.area.contains(box.area.centre) for other in read):
                    heapq.heappush(waiting, (self._remoteness(box.area), len(read)))
                    read.append(box)
        yield from (read[index] for _, index in sorted(waiting))

    def _offset_from(self, area: Rect) -> tuple[int, int]:
        return self._point.x - area.centre.x, self._point.y - area.centre.y

    def _remoteness(self, area: Rect) -> float:
        """A field's label stands to its left or above it, and stays there when the window is resized."""
        point = self._point
        across = max(area.left - point.x, point.x - area.right, 0)
        down = max(area.top - point.y, point.y - area.bottom, 0)
        leads = area.left <= point.x and area.top <= point.y + _PATCH_REACHES[0]
        return math.hypot(across / _ALONG_A_ROW, down) * (1 if leads else _TRAILING)


def _with_margin(mark: Rect) -> Rect:
    return mark.grown(math.ceil(_BOX_MARGIN * mark.height))

"""Store frames as evidence, with secrets blanked, and give them back."""

import secrets as randomness
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from gui_operator.entries import Step
from gui_operator.errors import DesktopError, EvidenceError
from gui_operator.evidence.folder import RunFolder
from gui_operator.geometry import Point, Rect, Size, Viewport
from gui_operator.panel.picture import target_picture
from gui_operator.perception.glimpse_text import glimpse_text
from gui_operator.perception.observer import ScreenObserver
from gui_operator.perception.settling import Settled
from gui_operator.perception.transients import Glimpse
from gui_operator.records import Frame, Observation, Shot, WindowInfo
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import DEFAULT_IMAGE_SIZE, Settings
from gui_operator.vision import images
from gui_operator.vision.change import differences
from gui_operator.vision.thumbnail import Thumbnail

# No 0, 1, l or o, which models confuse, and a letter first, so that no client turns an id into a number.
_ID_LETTERS = "abcdfghjkmnpqrstuvwxyz"
_ID_DIGITS = "23456789"
_MAX_ZOOM = 6
_GLIMPSES = 2  # Each costs the model an image.
_GLIMPSE_CHARACTERS = 200
_THUMBNAILS = 32  # As far back as the `repeat` rule looks. Each is 2 MB at 4K.


@dataclass(frozen=True)
class _Encoding:
    """A frame's images, as they are being made."""

    frame: Frame
    pointer: Point | None
    viewport: Viewport
    png: Future[bytes]
    jpeg: Future[bytes]


class Screenshots:
    def __init__(self, folder: RunFolder, settings: Settings, secrets: Secrets, screen: ScreenObserver) -> None:
        self._screen = screen
        self._folder = folder
        self._settings = settings
        self._secrets = secrets
        self._limit = settings.image_size or DEFAULT_IMAGE_SIZE
        self._recent: deque[tuple[Shot, Observation]] = deque(maxlen=2)
        self._thumbnails: deque[tuple[str, Thumbnail]] = deque(maxlen=_THUMBNAILS)
        self._encoder = ThreadPoolExecutor(2, "encoder")
        self._ahead: _Encoding | None = None
        self._compared: dict[tuple[Shot, Shot], bool] = {}

    def encode_ahead(self, seen: Observation) -> None:
        """Use the stillness that must pass anyway. With secrets, what to blank is known only after the action."""
        ahead = self._ahead
        if self._secrets or (ahead and (ahead.frame is seen.frame or not (ahead.png.done() and ahead.jpeg.done()))):
            return
        self._ahead = self._encode(seen.frame, self.viewport(seen.frame.area), seen.pointer)

    def with_screenshot(self, step: Step, look: Settled) -> Step:
        """The step with a whole screenshot under a new id."""
        seen = look.observation
        shot = replace(self._repeated(seen) or self._store(seen), id=self._new_id(), settled=look.settled)
        self._recent.append((shot, seen))
        return replace(step, after=shot, window=WindowInfo.of(seen.window))

    def with_look(self, step: Step) -> Step:
        return self.with_screenshot(step, self._screen.steady())

    def with_glimpses(self, step: Step, transients: Sequence[Glimpse], when: str) -> Step:
        """The step with an image of each thing that showed briefly, such as a "Saved" message, and its text."""
        read = ((each, text) for each in reversed(transients) if (text := self._text_gone(each)) is not None)
        latest = list(islice(read, _GLIMPSES))[::-1]
        if not latest:
            return step
        shots = tuple(self._store(transient) for transient, _ in latest)
        what = ", then ".join(f'"{text}"' for _, text in latest if text)
        message = f"{step.message} Something showed briefly {when} and went away{what and ': '}{what}."
        return replace(step, glimpses=(*step.glimpses, *shots), message=message.strip())

    def _text_gone(self, transient: Glimpse) -> str | None:
        with suppress(DesktopError):  # The picture still tells, and the step's own result must not be lost.
            text = glimpse_text(transient, self._without_secrets(transient))
            return text and self._secrets.mask(text)[:_GLIMPSE_CHARACTERS]
        return ""

    def _store(self, seen: Observation) -> Shot:
        hidden = self._secret_areas(seen)
        frame = images.blanked(seen.frame, hidden)
        shot = self._write(frame, self.viewport(frame.area), seen.pointer)
        self._thumbnails.append((shot.path, Thumbnail.of(frame)))
        return _described(shot, seen, hidden)

    def store_zoom(self, seen: Observation, area: Rect) -> Shot:
        region = images.crop(self._without_secrets(seen), area)
        size = Size(region.area.width * _MAX_ZOOM, region.area.height * _MAX_ZOOM).fit_within(self._limit)
        return replace(self._write(region, Viewport(region.area, size), None), window=seen.window)

    def target_picture(self, seen: Observation, points: Sequence[Point]) -> bytes:
        """For the person, as a PNG: the surroundings of an action's point, or else the window that gets its keys."""
        frame = self._without_secrets(seen)
        return target_picture(frame, points[0] if points else None, seen.window.area if seen.window else frame.area)

    def _without_secrets(self, seen: Observation) -> Frame:
        return images.blanked(seen.frame, self._secret_areas(seen))

    def viewport(self, monitor: Rect) -> Viewport:
        size = monitor.size.fit_within(self._limit).in_multiples_of(self._settings.image_multiple)
        return Viewport(monitor, size, self._settings.coordinates or "pixels")

    def frame_of(self, shot: Shot) -> Frame:
        if seen := self._observation_of(shot):
            return seen.frame
        try:
            frame = images.load_frame(self._folder.path / shot.path, shot.viewport.area)
        except (OSError, ValueError) as error:
            raise EvidenceError(f"{shot.path} can't be read ({error}): take a new screenshot.") from None
        if shot.path not in dict(self._thumbnails):
            self._thumbnails.append((shot.path, Thumbnail.of(frame)))
        return frame

    def same_screen(self, one: Shot, other: Shot) -> bool:
        """Remembered, since the `repeat` rule asks about the same pairs round after round."""
        if (one, other) not in self._compared:
            if len(self._compared) >= _THUMBNAILS**2:
                self._compared.clear()
            self._compared[one, other] = self._compare(one, other)
        return self._compared[one, other]

    def _compare(self, one: Shot, other: Shot) -> bool:
        if one.path == other.path or one.viewport.area != other.viewport.area:
            return one.path == other.path
        ignored = (*one.ignored, *other.ignored)
        if self._thumbnail_of(one).differs_from(self._thumbnail_of(other), ignored):
            return False
        return not differences(self.frame_of(one), self.frame_of(other), ignored)

    def _thumbnail_of(self, shot: Shot) -> Thumbnail:
        """A new process starts with none, and then reads each file once, not once for each pair."""
        return dict(self._thumbnails).get(shot.path) or Thumbnail.of(self.frame_of(shot))

    def taken_at(self, shot: Shot) -> float:
        """On the clock's scale. Any time is after a screenshot of an earlier process."""
        seen = self._observation_of(shot)
        return seen.time if seen else float("-inf")

    def _observation_of(self, shot: Shot) -> Observation | None:
        return next((seen for stored, seen in self._recent if stored.id == shot.id), None)

    def _repeated(self, seen: Observation) -> Shot | None:
        """The last screenshot, if this one would be the same: a look right after an action then costs no encoding."""
        if not self._recent or self._secrets:
            return None
        shot, last = self._recent[-1]
        same = (last.pointer, last.frame.area) == (seen.pointer, seen.frame.area)
        if not same or not np.array_equal(last.frame.pixels, seen.frame.pixels):
            return None
        return _described(shot, seen, [])

    def _secret_areas(self, seen: Observation) -> list[Rect]:
        return self._secrets.areas_to_blank(seen) if self._secrets else []

    def _write(self, frame: Frame, viewport: Viewport, pointer: Point | None) -> Shot:
        made, self._ahead = self._ahead, None
        if made is None or (made.frame, made.viewport, made.pointer) != (frame, viewport, pointer):
            made = self._encode(frame, viewport, pointer)
        path, image = self._folder.store_images({".png": made.png.result(), ".jpg": made.jpeg.result()})
        return Shot(id=None, path=path, image=image, viewport=viewport)

    def _encode(self, frame: Frame, viewport: Viewport, pointer: Point | None) -> _Encoding:
        png = self._encoder.submit(images.png, frame)
        return _Encoding(
            frame, pointer, viewport, png, self._encoder.submit(images.jpeg, frame, viewport.image, pointer)
        )

    def _new_id(self) -> str:
        return "".join(map(randomness.choice, (_ID_LETTERS, _ID_DIGITS, _ID_LETTERS, _ID_LETTERS, _ID_DIGITS)))


def _described(shot: Shot, seen: Observation, hidden: list[Rect]) -> Shot:
    return replace(shot, window=seen.window, ignored=(*seen.host_areas, *seen.moving, *hidden), moving=seen.moving)

"""Where a secret may stand if its entry was cut short, so that no screenshot shows what the entry changed."""

from dataclasses import dataclass
from pathlib import Path

from gui_operator.geometry import Rect
from gui_operator.records import Frame, Shot, Window
from gui_operator.vision.change import differences
from gui_operator.vision.images import crop, load_frame


@dataclass(frozen=True)
class InterruptedEntry:
    folder: Path
    before: Shot
    window: Window

    def changed_in(self, frame: Frame, now: Window) -> list[Rect]:
        """All that differs in the window, which may have moved, at its old place. What can't be compared counts."""
        was = self.window.area
        moved = frame.area._replace(
            left=frame.area.left + was.left - now.area.left, top=frame.area.top + was.top - now.area.top
        )
        old = self._stored(self.before)
        then = old and was.overlap(old.area)
        both = then and then.overlap(moved)
        if not (old and then and both):
            return [was]
        return [*differences(crop(old, both), crop(Frame(frame.pixels, moved), both)), *then.without(both)]

    def changed_by(self, shot: Shot, now: Window) -> list[Rect]:
        """The same for a later screenshot. There the place is painted over, which differs too."""
        frame = self._stored(shot)
        return self.changed_in(frame, now) if frame else [self.window.area]

    def _stored(self, shot: Shot) -> Frame | None:
        try:
            return load_frame(self.folder / shot.path, shot.viewport.area)
        except (OSError, ValueError):
            return None

"""Write the moments of a timeline as the snapshots of a demonstration, with every password blanked."""

from pathlib import Path

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect, Viewport
from gui_operator.perception.sampling import clocks_and_tooltips
from gui_operator.recipes.demonstration import Snapshot
from gui_operator.recorder import lasting_controls, looking
from gui_operator.recorder.passwords import Passwords
from gui_operator.recorder.screen_history import Picture, changes_between
from gui_operator.recorder.timeline import Timeline
from gui_operator.records import Shot
from gui_operator.vision import images
from gui_operator.vision.change import is_highlight

_MOST_GLIMPSES = 6


class SnapshotWriter:
    def __init__(self, timeline: Timeline, passwords: Passwords, folder: Path) -> None:
        self._timeline, self._passwords, self._folder = timeline, passwords, folder
        self._snapshots: dict[tuple[float, Point | None], Snapshot] = {}
        self._paths: dict[tuple[Picture, tuple[Rect, ...]], str] = {}

    def before(self, time: float, since: float, point: Point | None) -> Snapshot:
        """As the action that began at that time found it."""
        return self._with(self._at(time, since, point), lasting_controls.before(self._timeline, time, since))

    def after(self, time: float, since: float, point: Point | None) -> Snapshot:
        """As the action that ended at `since` left it."""
        return self._with(self._at(time, since, point), lasting_controls.after(self._timeline, time, since))

    def _with(self, snapshot: Snapshot, others: list[Control]) -> Snapshot:
        added = [self._passwords.control(each) for each in others if not snapshot.listed(each)]
        return Snapshot(snapshot.shot, (*snapshot.controls, *added))

    def _at(self, time: float, since: float, point: Point | None) -> Snapshot:
        """Just before that time, at which an action may begin at `point`. The one before it had ended at `since`."""
        if (time, point) not in self._snapshots:
            self._snapshots[time, point] = self._written(time, since, point)
        return self._snapshots[time, point]

    def glimpses(self, start: float, end: float, until: float) -> tuple[Snapshot, ...]:
        """The screens that stood for a while between an action and the next, and that neither's snapshot shows."""
        screens, place = self._timeline.screens, looking.observation(self._timeline, start).frame.area.centre
        shown, last = [screens.at(start, place)], screens.at(until, place)
        moments: list[float] = []
        moment, limit = end + timings.TRANSIENT_SHORTEST, min(until, end + 2 * timings.AWAITED_LIMIT)
        while moment < limit and len(moments) < _MOST_GLIMPSES:
            picture, listing = (
                screens.at(moment, place),
                self._timeline.listings.first_after(moment - timings.TREE_DELAY),
            )
            earlier = screens.at(moment - timings.TREE_DELAY, place)
            is_listed = listing is not None and listing.start <= moment
            if (is_listed or not _adds(picture, earlier)) and _adds(picture, shown[-1]) and _adds(picture, last):
                shown.append(picture)
                moments.append(moment)
            moment += timings.TREE_DELAY
        return tuple(self._at(moment, end, None) for moment in moments)

    def _written(self, time: float, since: float, point: Point | None) -> Snapshot:
        seen = looking.observation(self._timeline, time, point)
        area, hidden = seen.frame.area, tuple(self._passwords.areas_to_blank(seen))
        key = self._timeline.screens.at(time, area.centre), hidden
        if key not in self._paths:
            self._paths[key] = f"{len(self._paths):04}.png"
            (self._folder / self._paths[key]).write_bytes(images.png(images.blanked(seen.frame, hidden)))
        moving = tuple(clocks_and_tooltips(seen.windows))
        shot = Shot(
            id=None,
            path=self._paths[key],
            image=self._paths[key],
            viewport=Viewport(area, area.size),
            window=self._passwords.window(seen.window),
            ignored=(*seen.host_areas, *moving, *hidden),
            moving=moving,
        )
        listed = looking.listing_at(self._timeline, time, since, area.centre)
        return Snapshot(shot, tuple(map(self._passwords.control, listed)))


def _adds(picture: Picture, other: Picture) -> bool:
    """Whether it shows something that the other doesn't."""
    return not all(is_highlight(other.frame, picture.frame, area) for area in changes_between(other, picture))

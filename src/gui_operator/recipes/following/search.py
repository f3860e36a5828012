"""Find an anchor on the screen as it is now: among the system's controls, and else by its text or picture."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.errors import NotKnown
from gui_operator.geometry import Point, Rect
from gui_operator.recipes.following import cells
from gui_operator.recipes.following.rounds import Rounds, Unanswered, middle_of
from gui_operator.recipes.format import Anchor
from gui_operator.recipes.locating import FIELDS, controls_for, plain
from gui_operator.recipes.nearby_text import near
from gui_operator.recipes.stable_text import undecorated
from gui_operator.recipes.stored_screen import Absent, StoredScreen, Unmet
from gui_operator.records import Direction, Frame, TextBox
from gui_operator.vision.images import crop

T = TypeVar("T")

_MOST_SCROLLS = 12  # Each way. A form is a few screens long, and a feed has no end.
_NOTCHES = 3
_CAPTIONED = ("button", "link", "checkbox", "radio", "tab", "menuitem", "option")
"""These show their name where they are clicked."""
_LATE_LISTINGS = 3  # In a row. A window that is always so slow is taken as far as it was listed, or by its look.


class Disabled(Unmet):
    """A target is there, and can't be used yet."""


@dataclass(frozen=True)
class Place:
    """Where an anchor is."""

    point: Point
    control: Control | None = None
    """The control there, where the system tells it."""
    label: Rect | None = None
    """The text or picture by which it was found; None if it was found by its name."""
    look: Frame | None = None
    """The middle of that text or picture, as it was."""

    @property
    def target(self) -> Point | Control:
        return self.control if self.control and self.label is None else self.point


class AnchorSearch:
    """A listing is slow, so one serves until `forget`, and only the control that is wanted is read again."""

    def __init__(self, rounds: Rounds, images: Mapping[str, str]) -> None:
        self._rounds = rounds
        self._images = images
        self._reader = rounds.run.perception.controls
        self._listings: list[Sequence[Control]] = []
        self._late = 0
        self._tests_cover = False
        self._read: StoredScreen | None = None
        self.last_point: Point | None = None
        """Of the latest anchor that was found."""

    def forget(self) -> None:
        """After input that may have brought another page or dialog."""
        self._listings.clear()
        self._read = None

    def doubt_cover(self) -> None:
        """Hit tests are slow, so covered controls are left out only once one has been mistaken for a target."""
        self._tests_cover = True
        self.forget()

    def listing(self) -> Sequence[Control]:
        """The controls as they are now; none where there is no tree. Raises `Unanswered`."""
        perception = self._rounds.run.perception
        content = perception.content(perception.screen.observe(), hit_tests=self._tests_cover)
        self._late = 0 if content.told_in_full() else self._late + 1
        if 0 < self._late <= _LATE_LISTINGS:
            raise Unanswered
        self._listings.append(content.told_controls())
        return self._listings[-1]

    def current(self, control: Control) -> Control | None:
        """None only if it is gone or out of view. One late answer must not start a whole form's check again."""
        run = self._rounds.run
        time_is_up = run.clock.deadline(timings.AWAITED_LIMIT)
        while not time_is_up():
            with suppress(NotKnown):
                return self._reader.current_in_time(control)
            run.person.sleep(timings.WAIT_POLL)
        raise Unanswered

    def is_unmoved(self, place: Place) -> bool:
        """Whether the label by which it was found still shows there. OCR may read it otherwise beside a ticked box."""
        look = place.look
        return look is not None and np.array_equal(crop(self._rounds.screen().frame, look.area).pixels, look.pixels)

    @property
    def known(self) -> list[Control]:
        """Those that were listed since `forget`, as they were then, latest listing first."""
        return [control for listing in reversed(self._listings) for control in listing]

    def find(self, anchor: Anchor) -> Place:
        """Raises `Unmet` unless exactly one place fits, and `Absent` if none does."""
        place = self._by_name(anchor) if anchor.name else self.by_look(anchor)
        self.last_point = place.point
        return place

    def find_enabled(self, anchor: Anchor) -> Place:
        place = self.find(anchor)
        if place.control and "disabled" in place.control.states:
            raise Disabled(f"{described(anchor)} to be enabled", "it is disabled.")
        return place

    def scroll_to(self, look: Callable[[], T], within: str | None, first: Direction = "down") -> T:
        """Scroll one way and then the other, until `look` no longer raises `Absent`."""
        for _ in self._scrolls(within, first):
            try:
                return look()
            except Absent:
                continue
        return look()

    def _by_name(self, anchor: Anchor) -> Place:
        if control := self._remembered(anchor):
            return Place(middle_of(control), control)
        controls = self.listing()
        found = controls_for(anchor, controls)
        if not found and anchor.role == "cell":
            found = cells.by_address(anchor.name or "", controls, self._reader.control_at)
        found = found or self._by_caption(anchor, controls)
        if len(found) == 1:
            return Place(middle_of(found[0]), found[0])
        if found and not self._tests_cover:
            self.doubt_cover()
            return self._by_name(anchor)
        if found:
            raise Unmet(f"one {described(anchor)}", f"there are {len(found)}; tell them apart with within or row.")
        if (anchor.text or anchor.image or anchor.role in _CAPTIONED) and not controls:
            return self.by_look(anchor)
        if place := self._untold(anchor):
            return place
        raise Absent(f"one {described(anchor)}", lambda: f"it is not there. {self._surroundings(anchor, controls)}")

    def _by_caption(self, anchor: Anchor, controls: Sequence[Control]) -> list[Control]:
        """An icon's name may come and go in a button's own, as in "loading Save". What is written on it decides."""
        caption, found = plain(anchor.text or anchor.name or ""), []
        for control in controls:
            if control.is_pressable and control.area and caption in plain(control.name):
                if control not in controls_for(anchor.model_copy(update={"name": control.name}), controls):
                    continue
                read = [line.box for line in self._rounds.screen().text.touching([control.area])]
                written = "".join(box.text for box in read if control.area.contains(box.area.centre))
                found += [control] * (plain(undecorated(written)) == caption)
        return found

    def _remembered(self, anchor: Anchor) -> Control | None:
        """Not for an anchor with a row, since the rows may have changed places."""
        for listing in () if anchor.row else reversed(self._listings):
            if len(found := controls_for(anchor, listing)) == 1:
                now = self.current(found[0])
                # A listing also names a control after the text beside it.
                if now and now.area and plain(now.name) in ("", plain(found[0].name)):
                    return replace(now, name=found[0].name, within=found[0].within)
        return None

    def _untold(self, anchor: Anchor) -> Place | None:
        """A window may tell only some of its controls. Text that the system knows as something else is no stand-in."""
        if self._tells_text():
            return None
        try:
            place = self.by_look(anchor) if anchor.text or anchor.image else None
        except Unmet:
            return None
        untold = place and place.label and not place.control and not self._reader.control_at(place.label.centre)
        return place if untold else None

    def _tells_text(self) -> bool:
        """A browser whose pages are not in the tree tells only its own buttons and its address bar."""
        return any(control.role == "text" or control.within for control in self._listings[-1])

    def by_look(self, anchor: Anchor) -> Place:
        label, point = self._seen(
            anchor if anchor.text or anchor.image else anchor.model_copy(update={"text": anchor.name})
        )
        control = self._reader.control_at(point)
        if control and anchor.role in FIELDS and control.role not in FIELDS and not control.takes_text:
            raise Unmet(f"a {anchor.role} beside {described(anchor)}", f'there is a {control.role} "{control.name}".')
        middle = crop(self._rounds.screen().frame, label.grown(-min(label.size) // 4))
        return Place(point, control, label, Frame(middle.pixels.copy(), middle.area))

    def _seen(self, anchor: Anchor) -> tuple[Rect, Point]:
        """Reading a screen is slow, so the last one that was read serves while the label's pixels stay as they were."""
        screen, read = self._rounds.screen(), self._read
        if read and read.shot.viewport == screen.shot.viewport and anchor.text and not anchor.row:
            with suppress(Unmet):
                label, point = read.place_of(anchor, self._images)
                if np.array_equal(crop(screen.frame, label).pixels, crop(read.frame, label).pixels):
                    return label, point
        self._read = screen if anchor.text else read
        return screen.place_of(anchor, self._images, self.last_point)

    def _surroundings(self, anchor: Anchor, controls: Sequence[Control]) -> str:
        screen = self._rounds.screen()
        if not controls:
            return f"The window tells no controls; {screen.reading(anchor.name, self.last_point)}"
        boxes = [
            TextBox(text, each.area) for each in controls for text in (each.name, each.value) if each.area and text
        ]
        window = screen.scope(anywhere=False)
        last = self.last_point or window.centre
        # A form is filled downwards, so a renamed target is most likely the next control of its role.
        kin = [each.area for each in controls if each.role == anchor.role and each.area and each.area.bottom > last.y]
        place = min((area.centre for area in kin), key=lambda at: math.dist(at, last), default=last)
        return f"Near its place: {near(boxes, anchor.name, place, window)}."

    def _scrolls(self, within: str | None, first: Direction) -> Iterator[None]:
        for direction in (first, "up" if first == "down" else "down"):
            for _ in range(_MOST_SCROLLS):
                if (point := self._place_to_scroll(within)) is None:
                    return
                if (
                    self._rounds.send("scroll", {"direction": direction, "amount": _NOTCHES}, [point]).effect
                    != "changed"
                ):
                    break
                yield

    def _place_to_scroll(self, within: str | None) -> Point | None:
        """In the middle of the anchor's dialog, and on no field, whose value the wheel might change."""
        screen, controls = self._rounds.screen(), self.listing()
        if controls:
            held = [each for each in controls if not within or plain(within) in map(plain, each.within)]
            areas = [each.area for each in held if each.area and (each.role == "text" or each.is_pressable)]
        else:
            areas = screen.labels_to_scroll_on(within)
        aim = self.last_point or screen.scope(anywhere=False).centre
        free = [area for area in areas if not any(_is_field_at(each, area.centre) for each in controls)]
        return min((area.centre for area in free), key=lambda at: abs(at.x - aim.x) + abs(at.y - aim.y), default=None)


def described(anchor: Anchor) -> str:
    if anchor.name:
        inside = f' within "{anchor.within}"' if anchor.within else ""
        return f'{anchor.role or "control"} "{anchor.name}"{inside}'
    return f'"{anchor.text}"' if anchor.text else f"the image {anchor.image}"


def _is_field_at(control: Control, point: Point) -> bool:
    return control.role in FIELDS and not control.is_pressable and bool(control.area and control.area.contains(point))

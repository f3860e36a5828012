"""`choose`: open a list, search it where it takes text, and click the option within that list."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce

from gui_operator import timings
from gui_operator.controls import Control, Role
from gui_operator.geometry import Point, Rect
from gui_operator.recipes.following.field_state import FieldStates, NotTaken, Wanted
from gui_operator.recipes.following.fields import FieldInput
from gui_operator.recipes.following.rounds import NotReached, Rounds
from gui_operator.recipes.following.search import AnchorSearch
from gui_operator.recipes.nearby_text import near
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import Direction, TextBox

_ITEMS: tuple[Role, ...] = ("option", "menuitem", "treeitem", "text")
_ALIKE = 0.5  # A text that shares less with the value is no misreading of it, and is not worth a hit test.
_MOST_SCROLLS = 60  # Each way, which is several hundred options.
_ITEMS_A_NOTCH = 4  # A notch moves a list by three lines, or by about four of a page's options.


@dataclass(frozen=True)
class _Option:
    box: TextBox
    target: Point | Control


@dataclass(frozen=True)
class _Closed:
    """The screen before the list opened. Whatever showed then is no option, however it reads."""

    screen: StoredScreen
    controls: Sequence[Control]
    face: Rect | None


class Chooser:
    def __init__(self, rounds: Rounds, search: AnchorSearch, states: FieldStates, fields: FieldInput) -> None:
        self._rounds = rounds
        self._search = search
        self._states = states
        self._fields = fields
        self._reader = rounds.run.perception.controls

    def choose(self, wanted: Wanted, *, leave: bool) -> None:
        """With `leave`, Tab follows a search: the next field then needs no click through the list as it fades."""
        control = wanted.place.control
        if control and control.value and self._states.agrees(wanted):
            return
        known = (self._search.known or self._search.listing()) if control else ()
        closed = _Closed(self._rounds.screen(), known, self._states.face_of(wanted.place))
        if not (control and (control.role == "listbox" or "expanded" in control.states)):
            self._fields.open(wanted)
        searched = self._search_in_list(wanted, closed)
        if not (searched and self._is_plain_entry(wanted)):
            self._rounds.patiently(lambda: self._click_option(wanted, closed, scroll=not searched), _patience(wanted))
        field = self._reader.current(control) if control and searched and leave else None
        if field and field.states >= {"focused", "collapsed"}:
            self._fields.leave(field)
        if control is None or control.value is not None:
            self._fields.require(wanted)

    def _search_in_list(self, wanted: Wanted, closed: _Closed) -> bool:
        """Whether the value was entered. With no tree, that is tried if the option is not in view."""
        if wanted.place.control is None:
            if _named(self._options(wanted, closed), wanted.value):
                return False
            return self._rounds.send("paste_text", {"text": wanted.value}).effect != "unchanged"
        opened = self._states.now(wanted)
        if opened.control is None or not opened.control.takes_text:
            return False
        self._fields.replace_text(self._fields.focus(wanted.at(opened)), wanted.value)
        return True

    def _is_plain_entry(self, wanted: Wanted) -> bool:
        """A Win32 combo box takes the text as its value, and opens no list for it."""
        field = self._states.now(wanted).control if wanted.place.control else None
        return field is not None and "collapsed" in field.states and field.value == wanted.value

    def _click_option(self, wanted: Wanted, closed: _Closed, *, scroll: bool) -> None:
        options = self._options(wanted, closed)
        for direction in ("down", "up") if scroll else ():
            options = self._scrolled_to(wanted, closed, options, direction)
        found = _named(options, wanted.value)
        if len(found) > 1:
            raise Unmet(f'one option "{wanted.value}"', f"the list has {len(found)}.")
        if not found:
            scope = closed.screen.scope(anywhere=True)
            shown = near([each.box for each in options], wanted.value, wanted.place.point, scope)
            raise NotTaken(f'the option "{wanted.value}"', f"the list shows {shown}.")
        try:
            self._fields.pick(wanted, found[0].target)
        except NotReached:
            # Ant Design tells a hidden copy of its options, which lies elsewhere than those that are drawn.
            drawn = _named(self._options_by_sight(wanted, closed), wanted.value)
            if len(drawn) != 1 or drawn[0].box.area == found[0].box.area:
                raise
            self._fields.pick(wanted, drawn[0].target)

    def _scrolled_to(self, wanted: Wanted, closed: _Closed, options: list[_Option], way: Direction) -> list[_Option]:
        for _ in range(_MOST_SCROLLS):
            if len(options) < _ITEMS_A_NOTCH or _named(options, wanted.value):
                break
            middle = reduce(Rect.union, (each.box.area for each in options)).centre
            self._rounds.send("scroll", {"direction": way, "amount": len(options) // _ITEMS_A_NOTCH}, [middle])
            earlier, options = options, self._options(wanted, closed)
            if [each.box.text for each in earlier] == [each.box.text for each in options]:
                break
        return options

    def _options(self, wanted: Wanted, closed: _Closed) -> list[_Option]:
        """What has come into view above or below the field."""
        if (field := wanted.place.control) and (told := _new_items(field, self._search.listing(), closed)):
            return told
        return self._options_by_sight(wanted, closed)

    def _options_by_sight(self, wanted: Wanted, closed: _Closed) -> list[_Option]:
        screen = self._rounds.screen()
        read = [line.box for line in screen.text.touching(screen.changes_since(closed.screen))]
        old = [line.box for line in closed.screen.text.touching([box.area for box in read])] if read else []
        new = [box for box in read if not any(box.text == was.text and box.area.overlap(was.area) for was in old)]
        return [self._respelled(box, wanted) for box in new if _is_in_list(box.area, closed.face)]

    def _respelled(self, box: TextBox, wanted: Wanted) -> _Option:
        """A listing leaves out a list of bare texts that lies outside its dialog. A hit test still tells each."""
        is_alike = SequenceMatcher(None, box.text, wanted.value).ratio() >= _ALIKE
        told = self._reader.control_at(box.area.centre) if wanted.place.control and is_alike else None
        if told and told.area and told.name and told.role in _ITEMS:
            return _Option(TextBox(told.name, told.area), told)
        return _Option(box, box.area.centre)


def _new_items(field: Control, controls: Sequence[Control], closed: _Closed) -> list[_Option]:
    items = [_Option(TextBox(each.name, each.area), each) for each in controls if each.area and each.role in _ITEMS]
    if (area := field.area) and field.role == "listbox":
        return [each for each in items if area.contains(each.box.area.centre)]
    old = {each.id for each in closed.controls if each.id and each.role != "option"}
    new = [each for each in items if _control(each).id not in old and not _is_on(each.box.area, closed.face)]
    return [each for each in new if _control(each).role == "option"] or new


def _control(option: _Option) -> Control:
    assert isinstance(option.target, Control)
    return option.target


def _is_on(area: Rect, face: Rect | None) -> bool:
    return face is not None and face.top <= area.centre.y < face.bottom


def _is_in_list(area: Rect, face: Rect | None) -> bool:
    return face is None or (not _is_on(area, face) and area.left < face.right and face.left < area.right + area.height)


def _named(options: Sequence[_Option], value: str) -> list[_Option]:
    """Whole names only: "York" is not "New York"."""
    return [each for each in options if each.box.text.split() == value.split()]


def _patience(wanted: Wanted) -> float:
    """A list that has not come to hold the option by then most likely has none, unless the step says otherwise."""
    return wanted.step.timeout if "timeout" in wanted.step.model_fields_set else timings.OPTION

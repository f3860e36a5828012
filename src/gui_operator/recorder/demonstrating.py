"""Turn a timeline into a demonstration: each action with the screen and the controls before and after it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.recipes.demonstration import Demonstration, ShownAction, Snapshot
from gui_operator.recorder import looking, shown_text
from gui_operator.recorder.actions import Aside, PersonAction, actions_in
from gui_operator.recorder.entered_text import Entered, EntryKind, EntryReader
from gui_operator.recorder.fields import Typing
from gui_operator.recorder.gestures import Clicking, Dragging, Keystroke, Resting, Scrolling
from gui_operator.recorder.passwords import Passwords
from gui_operator.recorder.snapshots import SnapshotWriter
from gui_operator.recorder.timeline import Timeline

_CLICKS = {"primary": "left_click", "secondary": "right_click", "middle": "middle_click"}
_REMARKS: dict[EntryKind, str] = {
    "password": "The password{field} is not stored. Replay takes it from the variable or keyring entry {name}.",
    "hidden": "What you typed{field} did not show on the screen, so it may be a password and is not stored. Replay "
    "takes it from the variable or keyring entry {name}. If it is no secret, write it in place of {{{{{name}}}}}.",
    "read": 'The text "{text}"{field} was read from the screen, since the application does not tell it. Check it.',
    "unsure": 'The text "{text}"{field} may lack its end, since the field closed at once. Check it.',
}
_TOO_SLOW = (
    "The application was too slow to tell all of its controls. Check each step, or record again when the machine is "
    "less busy, with a pause after each click."
)


class _Turn(NamedTuple):
    """An action between its neighbours."""

    action: PersonAction
    since: float
    """When the one before had ended."""
    until: float
    """When the next began."""
    following: PersonAction | Aside | None


def demonstration_of(
    timeline: Timeline, folder: Path, task: str, first_row: Mapping[str, str]
) -> tuple[Demonstration, list[str]]:
    """Its pictures are written to `folder`. Also gives what the person should know about their entries."""
    turns = _turns(actions_in(timeline), timeline.end)
    reader = EntryReader(timeline, [turn.action for turn in turns if isinstance(turn.action, Typing)], first_row)
    entries = {
        turn.action.start: reader.entered(
            turn.action, turn.since, turn.until, ended_by_key=not isinstance(turn.following, Clicking)
        )
        for turn in turns
        if isinstance(turn.action, Typing)
    }
    passwords = Passwords(timeline, reader)
    remarks = list(dict.fromkeys(filter(None, (_remark(entered, passwords) for entered in entries.values()))))
    if 2 * sum(each.value.cut for each in timeline.listings) > len(timeline.listings):
        remarks.append(_TOO_SLOW)
    describer = _Describer(timeline, passwords, SnapshotWriter(timeline, passwords, folder))
    actions = tuple(shown for turn in turns for shown in describer.shown(turn, entries.get(turn.action.start)))
    return Demonstration(folder=folder, actions=actions, task=task, secrets=passwords.names), remarks


def _turns(actions: Sequence[PersonAction | Aside], end: float) -> list[_Turn]:
    return [
        _Turn(action, previous.end if previous else -math.inf, following.start if following else end, following)
        for previous, action, following in zip([None, *actions], actions, [*actions[1:], None], strict=False)
        if not isinstance(action, Aside)
    ]


def _is_secret(entered: Entered) -> bool:
    return entered.kind in ("password", "hidden")


def _remark(entered: Entered, passwords: Passwords) -> str:
    field = f' in "{entered.control.name}"' if entered.control and entered.control.name else ""
    known = {"name": passwords.name(entered)} if _is_secret(entered) else {"text": entered.text}
    return _REMARKS.get(entered.kind, "").format(field=field, **known)


class _Describer:
    """Takes the actions in order."""

    def __init__(self, timeline: Timeline, passwords: Passwords, snapshots: SnapshotWriter) -> None:
        self._timeline, self._passwords, self._snapshots = timeline, passwords, snapshots

    def shown(self, turn: _Turn, entered: Entered | None) -> Iterator[ShownAction]:
        action, points = turn.action, _points(turn.action)
        before = self._snapshots.before(action.start, turn.since, next(iter(points), None))
        if entered and _is_secret(entered):
            seen = [looking.observation(self._timeline, moment) for moment in (action.start, turn.until)]
            self._passwords.note_entry(entered, shown_text.changes(*seen), seen[0].window)
        answered = isinstance(action, Clicking | Keystroke)
        glimpses = self._snapshots.glimpses(action.start, action.end, turn.until) if answered else ()
        after = self._snapshots.after(turn.until, action.end, next(iter(_points(turn.following)), None))
        target = self._target(turn, entered)
        is_told = entered is not None and entered.kind != "keys"
        target_after = entered.control if entered and is_told else target and self._afterwards(target, turn)
        for tool, arguments in self._calls(action, entered):
            yield ShownAction(
                tool=tool,
                arguments=arguments,
                points=points,
                before=before,
                after=after,
                glimpses=glimpses,
                target=self._told(target, before),
                target_after=self._told(target_after, after, before),
                focused_after=self._told(self._focused(action.end, turn.until), after),
            )

    def _calls(self, action: PersonAction, entered: Entered | None) -> list[tuple[str, dict[str, Any]]]:
        if not isinstance(action, Typing):
            return [_call(action)]
        if entered and _is_secret(entered):
            return [("type_text", {"text": f"{{{{{self._passwords.name(entered)}}}}}"})]
        if entered and entered.text == " " and entered.kind == "keys":
            return [("press_keys", {"keys": ["space"]})]
        return [("type_text", {"text": self._passwords.text(entered.text)})] if entered and entered.text else []

    def _target(self, turn: _Turn, entered: Entered | None) -> Control | None:
        action = turn.action
        if isinstance(action, Keystroke):
            return self._focused(turn.since, action.start)
        if isinstance(action, Typing):
            if entered is None or (control := entered.control) is None:
                return None
            earlier = self._timeline.history(control).latest(action.start)
            return (earlier and earlier.value) or replace(control, value=None)
        time = turn.until if isinstance(action, Resting) else action.start
        return looking.target_at(self._timeline, action.point, time, turn.since)

    def _focused(self, since: float, time: float) -> Control | None:
        """By a reading that the action which ended at `since` had time to show in, and the one at `time` had not."""
        readings = self._timeline.focuses.between(since + timings.SLOW_POLL, time)
        whole = [each for each in readings if each.end <= time] or readings[:1]
        return whole[-1].value if whole else None

    def _afterwards(self, control: Control, turn: _Turn) -> Control | None:
        """The reading that had most time to show the action, among those that can't show the next one on it."""
        point = next(iter(_points(turn.following)), None)
        elsewhere = point is not None and not (control.area and control.area.contains(point))
        history, settled = self._timeline.history(control), turn.action.end + timings.TREE_DELAY_LIMIT
        readings = history.between(turn.action.end, turn.until)
        if elsewhere and "checkable" in control.states and not (readings and readings[-1].start > settled):
            readings += [each for each in history.between(turn.until, settled + timings.ANSWER) if each.value][:3]
        return readings[-1].value if readings else None

    def _told(self, control: Control | None, *snapshots: Snapshot) -> Control | None:
        listed = tuple(each for snapshot in snapshots for each in snapshot.controls)
        return control and self._passwords.control(looking.as_listed(control, listed))


def _points(action: PersonAction | Aside | None) -> tuple[Point, ...]:
    if isinstance(action, Dragging):
        return action.point, action.to
    return (action.point,) if isinstance(action, Clicking | Scrolling | Resting) else ()


def _call(action: Clicking | Dragging | Scrolling | Resting | Keystroke) -> tuple[str, dict[str, Any]]:
    held = {"modifiers": names} if (names := sorted(action.modifiers - {"win"})) else {}
    match action:
        case Clicking():
            return _CLICKS[action.button], {**held, **({"clicks": action.count} if action.count > 1 else {})}
        case Dragging():
            return "drag", held
        case Scrolling():
            return "scroll", {"direction": action.direction, "amount": action.notches, **held}
        case Resting():
            return "move_mouse", {}
        case Keystroke(count=1):
            return "hotkey" if action.modifiers else "press_keys", {"keys": list(action.chord)}
    return "hotkey", {"keys": list(action.chord), "repeat": action.count}

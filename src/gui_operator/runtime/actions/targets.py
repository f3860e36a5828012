"""Resolve: a position, a text, a listed control or a recipe's anchor becomes a target on the screen as it is now."""

import difflib
from dataclasses import replace
from typing import NoReturn

from gui_operator.controls import Control
from gui_operator.entries import ListedControl
from gui_operator.geometry import Point, Position, Rect
from gui_operator.perception.content import Found, ScreenContent
from gui_operator.perception.controls import is_same
from gui_operator.perception.service import Perception
from gui_operator.records import Refusal, Rule, Target
from gui_operator.runtime.actions.values import Scene
from gui_operator.runtime.log import RunLog
from gui_operator.runtime.matches import closest_to, describe_matches, matches_data
from gui_operator.runtime.refusal import CallRefused
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.tools.base import ControlLocator, Locator, TextLocator
from gui_operator.tools.catalogue import ListControls

_CANDIDATES = 8


class TargetResolver:
    def __init__(self, perception: Perception, screenshots: Screenshots, log: RunLog) -> None:
        self._perception = perception
        self._screenshots = screenshots
        self._log = log

    def resolve(self, locator: Locator | Point | Control, scene: Scene) -> Target:
        match locator:
            case Position():
                return self._at(scene.decided_on.viewport.to_screen(locator))
            case Point():
                return self._at(locator)
            case Control():
                return self._on(locator, scene)
            case TextLocator():
                found = self._by_text(locator, scene)
                return Target(found.point, self._perception.window_at(found.point), locator.text, found.source)
            case ControlLocator(ref):
                return self._at(self._by_ref(ref, scene))

    def _at(self, point: Point) -> Target:
        return Target(point, self._perception.window_at(point))

    def _on(self, control: Control, scene: Scene) -> Target:
        """A control that was read a moment ago. It must be where it was, which it is not while it slides in."""
        controls, name = self._perception.controls, f'The {control.role} "{control.name[:60]}"'
        now = controls.current(control)
        if now is None or now.area is None or control.area is None or not _stands_still(control.area, now.area):
            _refuse("stale-screen", f"{name} has moved or gone.", scene)
        if (point := controls.point_on(replace(now, area=control.area), scene.now)) is None:
            _refuse("stale-screen", f"{name} is covered.", scene)
        hit = now if now.is_pressable or now.takes_text else None  # A text or a list is reached through other controls.
        return Target(point, self._perception.window_at(point), control.name, "system", hit)

    def _by_text(self, locator: TextLocator, scene: Scene) -> Found:
        content = self._perception.content(scene.now)
        matches = content.find_label(locator.text)
        self._require_whole(content, matches, scene)
        if not matches:
            shown = {found.text: found for found in content.everything()}
            similar = difflib.get_close_matches(locator.text[:200], shown, _CANDIDATES, cutoff=0.5)
            problem = "That text is not on screen; use left_click, or scroll." + (" Similar text:" if similar else "")
            self._refuse_text(problem, [shown[text] for text in similar], scene)
        if locator.near:
            chosen = closest_to(matches, locator.near, content)
            self._require_whole(content, matches, scene)
            if chosen is None:
                self._refuse_text("The text given as near is not on screen. The other is:", matches, scene)
            matches = chosen
        if len(matches) > 1:
            problem = f"{len(matches)} places show that text; choose one with near, or with left_click:"
            self._refuse_text(problem, matches, scene)
        found = matches[0]
        point = self._perception.controls.point_on(found.untested, scene.now) if found.untested else found.point
        if point is None:
            self._refuse_text("That control is covered. Close what lies over it, or scroll:", matches, scene)
        return replace(found, point=point)

    def _require_whole(self, content: ScreenContent, matches: list[Found], scene: Scene) -> None:
        if content.cut:
            problem = "Which place is meant is not known: there was too much text to read in time. Use left_click."
            self._refuse_text(problem + (" Found so far:" if matches else ""), matches, scene)

    def _refuse_text(self, problem: str, matches: list[Found], scene: Scene) -> NoReturn:
        viewport = self._screenshots.viewport(scene.now.frame.area)
        message = f"{problem} {describe_matches(matches[:_CANDIDATES], viewport, '; ')}".strip()
        refusal = Refusal("bad-arguments", message)
        raise CallRefused(refusal, before=scene.decided_on, data=matches_data(matches, viewport))

    def _by_ref(self, ref: str, scene: Scene) -> Point:
        """The control is looked up afresh: it may have moved, gone or been covered since it was listed."""
        latest = next((step for step in reversed(self._log.steps) if step.tool == ListControls.name and step.ok), None)
        listed = next((each for each in latest.listed if each.ref == ref), None) if latest else None
        if latest is None or listed is None:
            _refuse("bad-arguments", f"The latest listing has no {ref[:20]!r}. Call list_controls for a ref.", scene)
        content = self._perception.content(scene.now)
        control = _again(listed, content)
        if control is None or control.area is None:
            _refuse("stale-screen", f"{ref} is no longer on screen as it was listed. List the controls again.", scene)
        from_ocr = latest.data["source"] == "ocr"
        point = control.area.centre if from_ocr else self._perception.controls.point_on(control, scene.now)
        return point or _refuse("stale-screen", f"{ref} is covered. Close what lies over it, or scroll.", scene)


def _stands_still(listed: Rect, now: Rect) -> bool:
    """A listing cuts an area to what is not covered."""
    return not listed.without(now)


def _again(listed: ListedControl, content: ScreenContent) -> Control | None:
    """A list may reuse a control for another item, so its name must be the same too."""
    wanted = Control(role=listed.role, name=listed.name, id=listed.id, area=listed.area)
    return next((now for now in content.controls().controls if is_same(now, wanted) and now.name == wanted.name), None)


def _refuse(rule: Rule, message: str, scene: Scene) -> NoReturn:
    raise CallRefused(Refusal(rule, message), before=scene.decided_on)

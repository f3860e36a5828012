"""Check: gather the facts about a proposed action and put them to the rules. Nothing here sends input."""

from dataclasses import replace
from functools import cache

from gui_operator.errors import DesktopError
from gui_operator.geometry import Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.sampling import clocks_and_tooltips
from gui_operator.perception.service import Perception
from gui_operator.perception.settling import Settled
from gui_operator.records import Observation, Target
from gui_operator.rules.checks import Verdict, guard_click, guard_key, judge_action
from gui_operator.rules.history import History, PastAction
from gui_operator.rules.situation import Situation
from gui_operator.runtime.actions.values import NextPart, Permit, Scene
from gui_operator.runtime.refusal import CallRefused
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.settings.values import Settings
from gui_operator.tools.base import Action
from gui_operator.vision.change import have_same_shapes, is_recoloured, is_shade, look_alike, pixels_in


class Checker:
    def __init__(self, settings: Settings, perception: Perception, screenshots: Screenshots) -> None:
        self._settings = settings
        self._perception = perception
        self._screenshots = screenshots

    def check(self, action: Action, targets: tuple[Target, ...], scene: Scene, history: History) -> Permit:
        """Raises `CallRefused` unless the action may be sent now."""
        situation, unchecked = self._situation(action, targets, scene, history), []
        try:
            obstacle = self._perception.obstacle(targets[0].window if targets else scene.now.window, scene.now)
            situation = replace(situation, obstacle=obstacle)
        except DesktopError as error:
            unchecked.append(f"Whether the window can take input could not be checked: {error}")
        verdict = judge_action(situation)
        if verdict.refusal:
            fields = {"before": scene.decided_on, "points": situation.points, "sensitive": verdict.sensitive}
            raise CallRefused(verdict.refusal, **fields)
        return Permit(situation, verdict, scene.now, tuple(unchecked))

    def check_hover(self, permit: Permit, hovered: Observation) -> tuple[Permit, bool]:
        """Again once the pointer is there, since lists show their Delete button only under the pointer.

        Also gives whether the hover lit anything. The new permit's verdict may hold a refusal.
        """
        old, area = permit.situation, hovered.frame.area
        around = old.points[0].around(old.metrics.click_margin, old.metrics.click_margin).overlap(area)
        if not around or area != old.monitor:
            return permit, False
        plain, lit = pixels_in(permit.now.frame, around), pixels_in(hovered.frame, around)
        if look_alike(plain, lit):
            return permit, False
        if permit.verdict.sensitive or is_shade(plain, lit) or _only_took_colour(permit, hovered, around):
            return permit, True
        targets = tuple(
            replace(each, window=self._perception.window_at(each.point), control=None) for each in old.targets
        )
        situation = self._situation(old.action, targets, Scene(old.decided_on, hovered), old.history)
        return replace(permit, situation=situation, verdict=guard_click(situation)), True

    def check_part(self, permit: Permit, coming: NextPart, look: Settled) -> Verdict:
        """For the middle of a sequence. A part has no restatement: that covered only what showed at the start."""
        old = permit.situation
        sent = [PastAction(call=part, had_effect=True, changes=look.changes) for part in coming.earlier]
        scene = Scene(old.decided_on, look.observation)
        return guard_key(self._situation(coming.part, (), scene, [*old.history, *sent]))

    def _situation(self, action: Action, targets: tuple[Target, ...], scene: Scene, history: History) -> Situation:
        now = scene.now
        reader = self._perception.activation(now, _activated(targets), history)
        return Situation(
            action=action,
            settings=self._settings,
            history=history,
            decided_on=scene.decided_on,
            window=now.window,
            monitor=now.frame.area,
            metrics=ScreenMetrics.of(now.frame),
            targets=targets,
            person_pressed=scene.person_pressed,
            host_interrupted=scene.host_interrupted,
            changes=cache(lambda: self._changes(scene, targets)),
            same_screen=cache(self._screenshots.same_screen),
            popups=reader.popups,
            focused_control=reader.focused_control,
            pointed_control=reader.pointed_control,
            pointed_area=reader.pointed_area,
            default_button=reader.default_button,
            listed_controls=reader.listed_controls,
            current_control=self._perception.controls.current,
            labels=reader.labels,
            labels_of=reader.labels_of,
            nearby_buttons=reader.nearby_buttons,
            dialog_texts=reader.dialog_texts,
        )

    def _changes(self, scene: Scene, targets: tuple[Target, ...]) -> list[Rect]:
        """Without shades, and without what was only enabled or disabled away from the targets.

        After a scroll, a browser tints the row under the pointer later than our screenshot. Toolbars follow late too.
        """
        old, now = self._screenshots.frame_of(scene.decided_on), scene.now
        noise = clocks_and_tooltips(now.windows)
        # What began to move since the screenshot is news to the caller, such as a list that has shifted twice.
        areas = self._perception.screen.changes(old, replace(now, moving=()), (*scene.decided_on.ignored, *noise))
        if old.area != now.frame.area:
            return areas
        margin = ScreenMetrics.of(old).click_margin

        def counts(area: Rect) -> bool:
            had, has = pixels_in(old, area), pixels_in(now.frame, area)
            aimed_at = any(area.grown(margin).contains(target.point) for target in targets)
            return not is_shade(had, has) and (aimed_at or not is_recoloured(had, has))

        return list(filter(counts, areas))


def _only_took_colour(permit: Permit, hovered: Observation, around: Rect) -> bool:
    """Whether a control that the system named is drawn as before, so what the rules read of it still holds."""
    control = permit.situation.pointed_control()
    if control is None or not control.name or control.area is None:
        return False
    area = around.union(control.area).overlap(hovered.frame.area) or around
    return have_same_shapes(pixels_in(permit.now.frame, area), pixels_in(hovered.frame, area))


def _activated(targets: tuple[Target, ...]) -> Target | None:
    """A button answers where the press began, and a menu where it ends."""
    in_menu = targets and targets[-1].window and targets[-1].window.kind == "popup"
    return targets[-1 if in_menu else 0] if targets else None

"""`save_desktop_screenshot`, `get_active_window_title`, `zoom`, `find_text`, `list_controls` and `read_table`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gui_operator.entries import Step
from gui_operator.errors import BadArgumentsError
from gui_operator.geometry import Position, Viewport
from gui_operator.perception.content import Found
from gui_operator.perception.service import Perception
from gui_operator.records import Observation, Refusal, WindowInfo
from gui_operator.rules import host_focus
from gui_operator.rules.unavailable import refusal_for
from gui_operator.runtime.log import RunLog
from gui_operator.runtime.matches import closest_to, describe_matches, matches_data
from gui_operator.runtime.queries.list_controls import list_controls
from gui_operator.runtime.queries.read_table import read_table
from gui_operator.runtime.refusal import CallRefused
from gui_operator.runtime.screenshots import Screenshots
from gui_operator.runtime.tables import stored_tables
from gui_operator.tools.catalogue import FindText, ListControls, ReadTable, Zoom


@dataclass(frozen=True)
class ScreenQueries:
    perception: Perception
    screenshots: Screenshots
    log: RunLog

    def screenshot(self, step: Step) -> Step:
        step = self.screenshots.with_look(step)
        if step.after and step.after.window and step.after.window.host:
            message = "The window that started this run has the keyboard. Press Win, or click elsewhere."
            return replace(step, message=message)
        obstacle = self.perception.desktop_obstacle()
        return replace(step, message=refusal_for(obstacle).message) if obstacle else step

    def window_title(self, step: Step) -> Step:
        window = WindowInfo.of(self.perception.active_window())
        return replace(step, text=window.title, window=window, message="" if window.title else "The title is empty.")

    def zoom(self, step: Step, call: Zoom) -> Step:
        seen, before = self.perception.screen.observe(), self.log.latest_shot
        viewport = self._callers_viewport(seen)
        area = viewport.to_screen_area(Position(call.x, call.y), call.width, call.height)
        return replace(
            step,
            before=before,
            after=self.screenshots.store_zoom(seen, area),
            window=WindowInfo.of(seen.window),
            message=f"This shows {viewport.describe(area)}, enlarged. Take positions from the whole screenshot.",
        )

    def find_text(self, step: Step, call: FindText) -> Step:
        seen = self.perception.screen.observe()
        content, viewport = self.perception.content(seen), self.screenshots.viewport(seen.frame.area)
        found = content.find(call.text) if call.text else content.everything()
        chosen = closest_to(found, call.near, content) if call.near and found else found
        found = found if chosen is None else chosen
        return replace(
            step,
            before=self.log.latest_shot,
            text=describe_matches(found, viewport, "\n"),
            data=matches_data(found, viewport) | {"cut": content.cut},
            window=WindowInfo.of(seen.window),
            message=_findings(found, cut=content.cut, lacks_near=chosen is None),
        )

    def list_controls(self, step: Step, call: ListControls) -> Step:
        seen = self.perception.screen.observe()
        if refusal := host_focus.check_keyboard(seen.window):
            raise CallRefused(refusal)
        step = replace(step, before=self.log.latest_shot, window=WindowInfo.of(seen.window))
        shown, given = self.perception.content(seen).controls(), sum(len(each.listed) for each in self.log.steps)
        return list_controls(step, call, shown, self.screenshots.viewport(seen.frame.area), given)

    def read_table(self, step: Step, call: ReadTable) -> Step:
        seen = self.perception.screen.observe()
        point = self._callers_viewport(seen).to_screen(Position(call.x, call.y))
        window = self.perception.window_at(point)
        if window and window.host:
            message = "That point is on the window that this run was started from, which is never read."
            raise CallRefused(Refusal("host-focus", message))
        step = replace(step, before=self.log.latest_shot, window=WindowInfo.of(seen.window))
        return read_table(step, self.perception.table(seen, point, window), stored_tables(self.log.steps))

    def _callers_viewport(self, seen: Observation) -> Viewport:
        before = self.log.latest_shot
        viewport = before.viewport if before else self.screenshots.viewport(seen.frame.area)
        if viewport.area != seen.frame.area:
            raise BadArgumentsError("The monitor or its resolution changed, so the region is unknown. Choose it again.")
        return viewport


def _findings(found: Sequence[Found], *, cut: bool, lacks_near: bool) -> str:
    if cut:
        so_far = f"Found {len(found)} {_by(found)}. Whether there is more" if found else "Whether it is on screen"
        return f"{so_far} is not known: there was too much text to read in time. Calling again reads on."
    message = f"Found {len(found)} {_by(found)}." if found else "It was not found; zoom shows small text better."
    return message + (" The text given as near is not on screen." if lacks_near else "")


def _by(found: Sequence[Found]) -> str:
    sources = {each.source for each in found}
    if len(sources) > 1:
        return "in the system's controls and, where marked, by OCR"
    return "by OCR" if sources == {"ocr"} else "in the system's controls"

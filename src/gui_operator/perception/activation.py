"""What one input would activate. Each answer is gathered when it is first asked for, and kept."""

from collections.abc import Sequence
from functools import cache, cached_property

from gui_operator.controls import Control
from gui_operator.errors import NotKnown
from gui_operator.geometry import Rect
from gui_operator.perception import dialogs, labels
from gui_operator.perception.controls import ControlReader
from gui_operator.records import Observation, Target
from gui_operator.rules.history import History


class ActivationReader:
    """Its methods are the facts of the same names in `Situation`. `target` is None for keys."""

    def __init__(self, controls: ControlReader, now: Observation, target: Target | None, history: History) -> None:
        self._controls, self._now, self._history = controls, now, history
        self._point = target.point if target else None
        self._window = target.window if target else now.window
        self.popups = dialogs.popups(now)
        self.focused_control = cache(controls.focused_control)
        self.pointed_control = cache(lambda: (target.control or controls.control_at(target.point)) if target else None)
        self.default_button = cache(controls.default_button)

    # Cached bound methods would be reference cycles, and keep a frame for each action until a full collection.
    def listed_controls(self) -> Sequence[Control]:
        return self._listed_controls

    def labels(self) -> Sequence[str] | None:
        return self._labels

    def dialog_texts(self) -> Sequence[str]:
        return self._dialog_texts

    def pointed_area(self) -> Rect | None:
        return self._point and labels.area_at(self.pointed_control(), self._now.frame, self._point)

    def labels_of(self, control: Control) -> Sequence[str] | None:
        return labels.labels(control, self._now, None, ())

    def nearby_buttons(self) -> Sequence[str]:
        return labels.nearby_buttons(self._now, self._history)

    @cached_property
    def _labels(self) -> Sequence[str] | None:
        control = self.pointed_control() if self._point else self.focused_control()
        return labels.labels(control, self._now, self._point, self._history)

    @cached_property
    def _listed_controls(self) -> Sequence[Control]:
        try:
            listing = self._controls.listing(self._now)
        except NotKnown:
            return ()
        return listing.controls if listing else ()

    @cached_property
    def _dialog_texts(self) -> Sequence[str]:
        point = self._point
        if point is None and not self.popups and (focus := self.focused_control()):
            button = focus if focus.role == "button" else self.default_button()
            point = button.area.centre if button and button.area else None
        return dialogs.dialog_texts(self.listed_controls(), self._now, self._window, point, self._history)

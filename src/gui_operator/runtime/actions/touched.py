"""The controls that an action touched, as its step stores them for a recipe."""

from gui_operator.entries import StoredControl
from gui_operator.perception.controls import ControlReader
from gui_operator.runtime.actions.values import Baseline
from gui_operator.runtime.verify.control_state import ClickReading

_WITH_VALUE = ("textbox", "combobox", "spinbutton", "checkbox", "radio", "switch")
_ITEMS = ("option", "cell", "text")
"""A click on one of these may give a dropdown or a date field its value."""


def touched_controls(
    baseline: Baseline, reader: ControlReader | None, click: ClickReading | None
) -> dict[str, StoredControl]:
    """It costs at most one question to the application, and none without a `reader` or with the `click`'s reading."""
    target = baseline.clicked or baseline.field
    told = {"target": target}
    if reader and target and target.role in _WITH_VALUE:
        told["target_after"] = click.clicked if click else reader.current(target)
    elif reader and target and target.role in _ITEMS:
        told["focused_after"] = click.focused if click else reader.focused_control()
    return {name: StoredControl.of(control) for name, control in told.items() if control}

"""An action is journalled before its input, and accounted for if it is cut short."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gui_operator.entries import Intent, Step
from gui_operator.errors import DesktopError, Stopped
from gui_operator.runtime.actions.values import Permit
from gui_operator.runtime.log import RunLog
from gui_operator.tools.base import TextEntry

_SHARED_FIELDS = ("number", "tool", "arguments", "before", "points", "sensitive", "field_area")


class Unverified(Exception):
    """The desktop broke after an action was journalled. `step` says how much was sent."""

    def __init__(self, step: Step) -> None:
        super().__init__(step.error)
        self.step = step


def record_intent(log: RunLog, step: Step, permit: Permit) -> Step:
    """Gives the step with what the checks found out."""
    situation = permit.situation
    step = replace(step, before=situation.decided_on, points=situation.points, sensitive=permit.verdict.sensitive)
    if isinstance(situation.action, TextEntry) and len(situation.action.parts()) == 1:
        field = situation.focused_control()
        step = replace(step, field_area=field.area if field else None)
    log.record(Intent(**{name: getattr(step, name) for name in _SHARED_FIELDS}))
    return step


@contextmanager
def accounted_for(log: RunLog, step: Step, progress: str) -> Iterator[None]:
    """If the block is cut short, the step says so, and how much input had been sent."""
    try:
        yield
    except (Stopped, KeyboardInterrupt):
        log.record(replace(step, error=f"The run was stopped. {progress}"))
        raise
    except DesktopError as error:
        raise Unverified(replace(step, error=f"{error} {progress}")) from error

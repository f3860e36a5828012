"""Say what an action did to the desktop, in the words that a model reads."""

import re
from collections.abc import Sequence
from functools import reduce

from gui_operator.geometry import Rect, Viewport
from gui_operator.perception.labels import is_neighbours
from gui_operator.records import Observation, Window
from gui_operator.runtime.actions.values import Baseline, Permit
from gui_operator.runtime.verify.finding import QUOTE_LIMIT, Finding, quoted
from gui_operator.tools.base import Action, Click, TextEntry

_MOST_NAMED = 3
_MOST_OF_THE_SCREEN = 0.6
# What OCR makes of the ring or box before a label.
_MARK_OF_CHOICE = re.compile(r"^([○◯●◉□☐☑■]|[O0口](?=[A-Z][a-z]))\s*")


class Advice(str):
    """A sentence that tells a model what to do next. Reports leave it out."""


MAYBE_SLOW = Advice("If it is only slow, wait_seconds takes the same expectation.")
UNSETTLED = ("The screen was still changing.", Advice("wait_seconds lets it finish."))
_MAYBE_FOCUSED = Advice("A caret doesn't count, so a text field there may have the focus now.")
_MAYBE_ON = Advice(
    "The pointer lights this control, which may hide that it is on: move_mouse away before you click it again."
)


def target_name(permit: Permit, baseline: Baseline) -> str:
    """The name of what was clicked or typed into; empty if it is not known."""
    situation = permit.situation
    control = baseline.field if isinstance(situation.action, TextEntry) else baseline.clicked
    if control and control.name and len(control.name) <= QUOTE_LIMIT:
        return control.name
    is_click = isinstance(situation.action, Click) and situation.action.button == "primary"
    label = next(iter(situation.labels() or ()), "") if is_click else ""
    label = "" if label and is_neighbours(permit.now, situation.points[0]) else _MARK_OF_CHOICE.sub("", label)
    label = label if "[" in label and "]" in label else label.strip("[]| ")  # The sides of a button.
    # A lone letter is mostly an icon that was misread.
    return label if 1 < len(label) <= QUOTE_LIMIT or label.isdecimal() else ""


def clicked(target: str, findings: Sequence[Finding]) -> str:
    """Lets the decider check its aim, and tells a judge what was chosen from a menu that has closed since."""
    named = any(finding.message.startswith((f"{quoted(target)} is ", f"{quoted(target)} now ")) for finding in findings)
    return f"The click was on {quoted(target)}." if target and not named else ""


def no_effect(action: Action, baseline: Baseline) -> list[str]:
    """The doubts about a click are for where the system doesn't tell what the control did."""
    sentences = [action.no_effect, Advice(action.no_effect_advice)]
    told = baseline.clicked and baseline.clicked.id
    if isinstance(action, Click) and action.button == "primary" and not told:
        sentences += [_MAYBE_FOCUSED, _MAYBE_ON] if baseline.lit else [_MAYBE_FOCUSED]
    return sentences


def window_changes(before: Observation, after: Observation) -> list[str]:
    """Empty if no window opened, closed, took the keyboard or changed its title."""
    old, new = _reportable(before), _reportable(after)
    opened = [window for key, window in new.items() if key not in old]
    closed = [window for key, window in old.items() if key not in new]
    sentences = [f"{_name(window)} closed." for window in closed[:_MOST_NAMED]]
    sentences += [f"{_name(window)} opened." for window in opened[:_MOST_NAMED]]
    was, now = before.window, after.window
    if now and not now.host and now.id not in {window.id for window in opened}:
        if was is None or was.group != now.group:
            sentences.append(f"{_name(now)} has the keyboard now.")
        elif was.id == now.id and was.title != now.title:
            sentences.append(f'The title is now "{now.title}".')
    return list(dict.fromkeys(sentences))


def screen_changes(changes: Sequence[Rect], viewport: Viewport) -> list[str]:
    if not changes:
        return []
    whole = reduce(Rect.union, changes)
    changes = [area for area in changes if not any(other != area == other.overlap(area) for other in changes)]
    if len(changes) > _MOST_NAMED or len(changes) == 1:
        if whole.width * whole.height > _MOST_OF_THE_SCREEN * viewport.area.width * viewport.area.height:
            return ["Much of the screen changed."]
        changes = [whole]
    return [f"The screen changed at {' and '.join(map(viewport.describe, changes))}."]


def _reportable(seen: Observation) -> dict[int, Window]:
    kinds = ("tooltip", "taskbar", "desktop")
    return {window.id: window for window in seen.windows if not window.host and window.kind not in kinds}


def _name(window: Window) -> str:
    if window.kind == "launcher":
        return "The Start menu"
    if window.kind == "popup":
        return "A menu or popup"
    if window.kind == "desktop":
        return "The desktop"
    noun = "dialog" if window.kind == "dialog" else "window"
    return f'The {noun} "{window.title}"' if window.title else f"An untitled {noun}"

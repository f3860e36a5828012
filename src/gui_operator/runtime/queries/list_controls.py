"""`list_controls`: the active window's controls, as compact text and as data."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gui_operator.controls import Control
from gui_operator.entries import ListedControl, Step
from gui_operator.geometry import Viewport
from gui_operator.perception.content import ShownControls
from gui_operator.tools.catalogue import ListControls
from gui_operator.vision.text_search import folded

_MOST_BYTES = 4400  # Refs and numbers take a token for every two or three bytes, so this stays under 2,000 tokens.
_QUOTED_CHARACTERS = 80
_NOT_SHOWN = ("checkable", "editable", "multiline")  # The role or the screenshot says as much.


def list_controls(step: Step, call: ListControls, shown: ShownControls, viewport: Viewport, given: int) -> Step:
    """`given` refs were handed out earlier in the run. None is used twice, so an old one can't reach a new control."""
    role = call.role if shown.source == "system" else None
    matching = [control for control in shown.controls if _matches(control, call.text, role)]
    kept = _within_budget(matching, viewport)
    refs = [f"c{number}" for number, _ in enumerate(kept, given + 1)]
    entries = [_entry(ref, control, viewport) for ref, control in zip(refs, kept, strict=True)]
    cut = shown.cut or len(kept) < len(matching)
    return replace(
        step,
        text="\n".join(map(_line, entries)),
        data={"controls": entries, "source": shown.source, "cut": cut},
        listed=tuple(
            ListedControl(ref=ref, id=control.id, role=control.role, name=control.name, area=control.area)
            for ref, control in zip(refs, kept, strict=True)
        ),
        message=_message(len(kept), shown, cut=cut),
    )


def _matches(control: Control, text: str | None, role: str | None) -> bool:
    has_text = any(folded(text or "") in folded(each) for each in (control.name, control.value or ""))
    return has_text and role in (None, control.role)


def _within_budget(controls: Sequence[Control], viewport: Viewport) -> list[Control]:
    """Plain text gives way first, since the screenshot shows it."""
    room, kept = _MOST_BYTES, set()
    for index, control in sorted(enumerate(controls), key=lambda each: each[1].role == "text"):
        room -= len(_line(_entry("c000", control, viewport)).encode(errors="replace")) + 1
        if room >= 0:
            kept.add(index)
    return [control for index, control in enumerate(controls) if index in kept]


def _entry(ref: str, control: Control, viewport: Viewport) -> dict[str, Any]:
    states = sorted({*control.states, *(["password"] if control.password else [])})
    position = viewport.to_position(control.click_point)._asdict()
    return {
        "ref": ref,
        "role": control.role,
        "name": control.name,
        "value": control.value,
        "states": states,
        **position,
    }


def _line(entry: dict[str, Any]) -> str:
    """Such as `c7 textbox "City" = "Lyon" focused 310,96`."""
    value = ["=", _quoted(entry["value"])] if entry["value"] else []
    states = [state for state in entry["states"] if state not in _NOT_SHOWN]
    parts = [entry["ref"], entry["role"], _quoted(entry["name"]), *value, *states, f"{entry['x']:g},{entry['y']:g}"]
    return " ".join(parts)


def _quoted(text: str) -> str:
    """As JSON, so that no name can pass for another line."""
    return json.dumps(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…", ensure_ascii=False)


def _message(count: int, shown: ShownControls, *, cut: bool) -> str:
    if shown.source == "system":
        source = f"{count} controls, from the system."
    else:
        cause = "did not answer in time" if shown.late else "tells no controls"
        source = f"The application {cause}, so these are {count} texts read by OCR, with no roles."
    return f"{source} The list was cut: narrow it with text or role, or scroll." if cut else source

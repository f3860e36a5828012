"""Bring what showed briefly and went away, such as a "Saved" message, to the next result."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gui_operator.entries import Step
from gui_operator.errors import DesktopError
from gui_operator.records import Observation
from gui_operator.runtime.context import Context
from gui_operator.vision import ocr

_MOST_AREAS = 4
_MOST_CHARACTERS = 200


def with_glimpses(context: Context, step: Step, glimpses: Sequence[Observation], when: str) -> Step:
    if not glimpses:
        return step
    shots = tuple(map(context.screenshots.store_glimpse, glimpses))
    texts = []
    with suppress(DesktopError):  # The pictures still tell, and the step's own result must not be lost.
        now = context.sight.observe()
        texts = [text for glimpse in glimpses if (text := _text(context, glimpse, now))]
    what = ": " + ", then ".join(f'"{text}"' for text in texts) if texts else ""
    message = f"{step.message} Something showed briefly {when} and went away{what}."
    return replace(step, glimpses=(*step.glimpses, *shots), message=message.strip())


def _text(context: Context, glimpse: Observation, now: Observation) -> str:
    frame = context.screenshots.without_secrets(glimpse)
    areas = context.sight.changes(now.frame, glimpse)[:_MOST_AREAS]
    boxes = [box for area in areas for box in ocr.read(frame, area.grown(8), glimpse.host_areas)]
    return context.secrets.mask(" ".join(box.text for box in boxes))[:_MOST_CHARACTERS]

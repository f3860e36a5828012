"""A journalled step as callers get it."""

from dataclasses import asdict
from pathlib import Path

from gui_operator.entries import Step
from gui_operator.records import Result, Screenshot, Shot
from gui_operator.tools.catalogue import Finish


def result_of(step: Step, folder: Path) -> Result:
    data = dict(step.data)
    if step.glimpses:
        data["glimpses"] = [asdict(_screenshot(shot, folder)) for shot in step.glimpses]
    if step.tool == Finish.name and step.ok:
        data["report"] = str(folder / "report.html")
    return Result(
        ok=step.ok,
        tool=step.tool,
        effect=step.effect,
        refused=step.refused,
        error=step.error,
        text=step.text,
        data=data,
        message=step.message,
        window=step.window,
        screenshot=_screenshot(step.after, folder) if step.after else None,
    )


def _screenshot(shot: Shot, folder: Path) -> Screenshot:
    return Screenshot(shot.id, str(folder / shot.path), str(folder / shot.image), *shot.viewport.image, shot.settled)

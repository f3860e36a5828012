"""Record a person's job from its start to its file."""

import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from gui_operator import sheets, timings
from gui_operator.desktop.opening import open_desktop
from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import DesktopError, UsageError
from gui_operator.keys import STOP_CHORD, chord_name
from gui_operator.panel.control import Panel
from gui_operator.panel.shielding import ShieldedDesktop
from gui_operator.panel.status import RunStatus
from gui_operator.recipes.composing import Composition, compose
from gui_operator.recipes.demonstration import Demonstration
from gui_operator.recipes.format import Recipe
from gui_operator.recipes.replay_command import replay_arguments, rows_arguments
from gui_operator.recipes.writing import to_yaml
from gui_operator.recorder.demonstrating import demonstration_of
from gui_operator.recorder.output import check_output, write_somewhere
from gui_operator.recorder.timeline import Timeline
from gui_operator.recorder.watching import DesktopWatch
from gui_operator.runtime.session.file_locks import try_lock

MOST_PICTURE_BYTES = 1_000_000_000
_LONGEST_TASK = 20_000


@dataclass(frozen=True)
class SavedRecording:
    path: Path
    recipe: Recipe
    remarks: tuple[str, ...]
    replay_arguments: tuple[str, ...]
    """What follows `gui-operator` in the command that replays it, for the sheet's remaining rows if there is one."""


def record_to_file(
    output: Path,
    *,
    rows: Path | None = None,
    encoding: str | None = None,
    task: str = "",
    panel: bool = True,
    tree: bool = True,
    stop: threading.Event | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> SavedRecording | None:
    """Watch the person until the stop chord, the panel's Stop or `stop`. None if they did nothing.

    Any thread may call. `say` gets each sentence for the person meanwhile. A `UsageError` comes before they begin.
    """
    if len(task) > _LONGEST_TASK:
        raise UsageError(f"--task has {len(task):,} characters: keep it within {_LONGEST_TASK:,}.")
    check_output(output)
    row = sheets.first_row(rows, encoding) if rows else None
    with open_desktop() as desktop:
        timeline, remarks = watch_person(desktop, task, stop or threading.Event(), say, panel=panel, tree=tree)
    say("Stopped. Making the recipe…")
    with tempfile.TemporaryDirectory(prefix="gui-operator-") as folder:
        cells = dict(row.cells) if row else {}
        demonstration, about_entries = demonstration_of(timeline, Path(folder), task, cells)
        if not demonstration.actions:
            return None
        composed = _composed(demonstration, cells)
    path = write_somewhere(output, to_yaml(composed.recipe))
    remarks += [f"{output} could not be written, so the recipe is in {path}."] if path != output else []
    arguments = replay_arguments(path, composed.recipe)
    arguments += rows_arguments(rows, row.number + 1, encoding) if rows and row else []
    arguments += [] if tree else ["--no-tree"]
    return SavedRecording(path, composed.recipe, (*remarks, *about_entries, *composed.remarks), tuple(arguments))


def watch_person(
    desktop: Desktop, task: str, stop: threading.Event, say: Callable[[str], None], *, panel: bool, tree: bool
) -> tuple[Timeline, list[str]]:
    """What they did until `stop` was set, and why the recording ended if that was not their doing."""
    with ExitStack() as stack:
        if (lock := try_lock(desktop.name)) is None:
            raise UsageError("A run or another recording is using this desktop: let it end, then record.")
        stack.callback(lock.release)
        shown = _open_panel(stack, desktop, task, say) if panel else None
        watch = DesktopWatch(
            ShieldedDesktop(desktop, shown) if shown else desktop,
            desktop.controls if tree else desktop.controls.without_tree(),
            shown.covers if shown else lambda _: False,
        )
        stack.callback(watch.stop)
        watch.start()
        desktop.person.listen(stop.set, watch.take)
        stack.callback(desktop.person.stop_listening)
        if shown:
            shown.on_stop = stop.set
            shown.show_status(RunStatus(task=task, recording="Recording"))
        say(f"Recording. Do the job once, then press {chord_name(STOP_CHORD)}. Nothing is sent anywhere.")
        reason = _wait_for_end(watch, stop)
        desktop.person.stop_listening()
        if shown:
            shown.show_status(RunStatus(task=task, recording="Stopping"))
        watch.wait_for_answer()
    return watch.timeline, [f"The recording ended by itself, since {reason}"] if reason else []


def _open_panel(stack: ExitStack, desktop: Desktop, task: str, say: Callable[[str], None]) -> Panel | None:
    try:
        panel = Panel(desktop)
    except (DesktopError, OSError) as error:
        say(f"The panel could not open, so only this terminal shows the recording. {error}")
        return None
    stack.callback(panel.close)
    panel.show_status(RunStatus(task=task, recording="Getting ready"))
    return panel


def _wait_for_end(watch: DesktopWatch, stop: threading.Event) -> str | None:
    deadline = time.monotonic() + timings.LONGEST_RECORDING
    with suppress(KeyboardInterrupt):
        while not stop.wait(timings.SLOW_POLL):
            if watch.failure:
                return f"the desktop could no longer be read. {watch.failure}"
            if time.monotonic() > deadline:
                return f"it had lasted {timings.LONGEST_RECORDING / 60:g} minutes."
            if watch.timeline.screens.bytes > MOST_PICTURE_BYTES:
                return "its pictures filled 1 GB of memory. Close any video, and record again if steps are missing."
    return None


def _composed(demonstration: Demonstration, cells: Mapping[str, str]) -> Composition:
    """A sheet that doesn't fit must not cost the recording."""
    try:
        return compose(demonstration, first_row=cells or None)
    except UsageError as error:
        if not cells:
            raise
        plain = compose(demonstration)
        return Composition(plain.recipe, (f"No column became a parameter. {error}", *plain.remarks))

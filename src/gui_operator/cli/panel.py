"""`gui-operator panel`."""

from collections.abc import Sequence
from pathlib import Path

from gui_operator.errors import UsageError


def panel() -> None:
    """Open a window in which to start a task, record, replay a recipe for a sheet, or open a recent report."""
    from gui_operator.desktop.opening import open_desktop

    try:
        from gui_operator.panel.window.start import show_start_window
    except ImportError as error:
        raise UsageError(f"The panel needs Python's Tk, such as the package python3-tk ({error}).") from None
    with open_desktop() as desktop:
        scale = desktop.screen.capture(desktop.screen.monitors()[0].centre.around(1, 1)).scale
    show_start_window(scale, _record)


def _record(output: Path, rows: Path | None, task: str) -> tuple[Path, Sequence[str]] | None:
    from gui_operator.recorder.recording import record_to_file
    from gui_operator.settings.loading import load_settings

    saved = record_to_file(output, rows=rows, task=task, tree=load_settings().tree)
    return (saved.path, saved.remarks) if saved else None

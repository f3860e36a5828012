"""Begin or continue a run, and leave it whole however it ends."""

import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.desktop.opening import open_desktop
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Entry, Note, Start, Way
from gui_operator.errors import DesktopError, OperatorError, Stopped, UsageError
from gui_operator.evidence import history
from gui_operator.evidence.folder import RunFolder, holds_run, new_run_path
from gui_operator.evidence.report import write_report
from gui_operator.panel.control import Panel
from gui_operator.panel.shielding import ShieldedDesktop
from gui_operator.perception.text import warm_up
from gui_operator.records import Outcome
from gui_operator.release import installed_version
from gui_operator.rules.applications import name_warnings
from gui_operator.runtime.log import OnEntry, RunLog
from gui_operator.runtime.run import Run
from gui_operator.runtime.session.clipboard import version_of
from gui_operator.runtime.session.desktop_session import DesktopSession
from gui_operator.runtime.session.file_locks import try_lock
from gui_operator.runtime.session.panel_start import with_panel
from gui_operator.runtime.session.person import Ask, PersonChannel
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings

_NOT_JOURNALLED = {"api_key", "dotenv", "profiles", "out", "panel"}


@contextmanager
def open_run(
    settings: Settings,
    *,
    way: Way,
    task: str = "",
    desktop: Desktop | None = None,
    on_entry: OnEntry | None = None,
    ask: Ask | None = None,
    keep_clipboard: bool = False,
    fresh: bool = False,
    clock: Clock | None = None,
) -> Iterator[Run]:
    """The run in `settings.out`, or in a new folder. With `fresh`, a folder that holds a run is refused."""
    secrets = Secrets.load(settings.secret)
    path = (settings.out or new_run_path()).expanduser().resolve()
    with ExitStack() as stack:
        _lock_folder(stack, path, timings.CALL_QUEUE if way == "call" else 0)
        if fresh and holds_run(path):
            raise UsageError(f"{path} already holds a run: choose another --out, or go on with `gui-operator resume`.")
        desktop = desktop or stack.enter_context(open_desktop(sandbox=settings.sandbox))
        folder = RunFolder(path, secrets.mask(_start(settings, way, task, desktop)))
        desktop, no_panel = stack.enter_context(with_panel(settings, way, ask, desktop))
        if panel := desktop.panel if isinstance(desktop, ShieldedDesktop) else None:
            on_entry = _shown_in(panel, on_entry, folder)
        log, clock = RunLog(folder, secrets, on_entry), clock or Clock()
        secrets.recall(log.steps, folder.path)
        person = PersonChannel(desktop.person, clock, log, secrets, ask, panel, short_waits=way == "mcp")
        session = DesktopSession(desktop, person, folder.entries, keep_clipboard=keep_clipboard)
        run = Run(desktop, settings, session, log, secrets, clock)
        stack.callback(_write_report, path, on_entry)
        stack.callback(run.release)
        if on_entry:
            on_entry(folder.entries[0])
        if unknown := history.unfinished(folder.entries):
            log.record(unknown)
        for name in sorted(set(settings.secret).difference(history.settings(folder.entries)["secret"])):
            folder.append(Note(kind="secret", text=name))
        if no_panel:
            log.record(Note(kind="warning", text=no_panel))
        if not (way == "call" and log.steps):
            _warn_of_rules(run, way)
        session.clear_up_after_kill()
        _listen(stack, run)
        if way != "call":
            warm_up()
        try:
            yield run
        except Stopped as stop:
            end_by(run, stop)
            raise


def end_by(run: Run, cause: OperatorError | KeyboardInterrupt) -> Outcome:
    """End a run that was cut short: `stopped` by the person, or else `failed`."""
    suggestion = f'Go on with: gui-operator resume "{run.path}"' if holds_run(run.path) else None
    if isinstance(cause, KeyboardInterrupt):
        return run.end("stopped", "The run was interrupted.", suggestion)
    return run.end("stopped" if isinstance(cause, Stopped) else "failed", str(cause), suggestion)


def _shown_in(panel: Panel, on_entry: OnEntry | None, folder: RunFolder) -> OnEntry:
    def show(entry: Entry) -> None:
        panel.show(entry)
        if on_entry:
            on_entry(entry)

    for earlier in folder.entries:
        panel.recall(earlier)
    return show


def _warn_of_rules(run: Run, way: Way) -> None:
    """Whether an MCP client can ask is known only to the server."""
    settings = run.settings
    if settings.deny_app or settings.allow_app:
        for text in name_warnings(settings, (window.app for window in run.desktop.windows.visible())):
            run.record(Note(kind="warning", text=text))
    if settings.confirm == "ask" and way != "mcp":
        run.person.warn_if_nobody_approves()


def _lock_folder(stack: ExitStack, path: Path, seconds: float) -> None:
    lock = try_lock(str(path), seconds)
    if lock is None:
        raise UsageError(f"Another process is writing to {path}: let it end, or choose another --out.")
    stack.callback(lock.release)


def _start(settings: Settings, way: Way, task: str, desktop: Desktop) -> Start:
    return Start(
        way=way,
        task=task,
        version=installed_version(),
        platform=f"{platform.system()} {platform.release()}",
        settings=settings.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_JOURNALLED),
        clipboard_version=version_of(desktop.clipboard),
    )


def _listen(stack: ExitStack, run: Run) -> None:
    try:
        run.desktop.person.listen(run.person.request_stop)
    except DesktopError as error:
        run.record(Note(kind="warning", text=f"The stop chord will not work; use Ctrl+C. {error}"))
    stack.callback(run.desktop.person.stop_listening)


def _write_report(path: Path, on_entry: OnEntry | None) -> None:
    """A full disk must not hide the verdict; `gui-operator report` can write the page later."""
    try:
        write_report(path)
    except (OperatorError, OSError) as error:
        if on_entry:
            on_entry(Note(kind="warning", text=f"The report could not be written: {error}"))

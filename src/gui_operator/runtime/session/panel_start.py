"""Whether a run gets a panel."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Way
from gui_operator.errors import DesktopError
from gui_operator.panel.control import Panel
from gui_operator.panel.shielding import ShieldedDesktop
from gui_operator.questions import Asker
from gui_operator.runtime.session.person import Ask
from gui_operator.settings.values import Settings


@contextmanager
def with_panel(settings: Settings, way: Way, ask: Ask | None, desktop: Desktop) -> Iterator[tuple[Desktop, str]]:
    """The desktop, shielded if it has a panel, and a warning if one was wanted in vain. Runs may share a panel."""
    wanted = not isinstance(desktop, ShieldedDesktop) and wants_panel(settings, way, ask, desktop)
    opened = open_panel(settings, desktop) if wanted else ""
    if isinstance(opened, str):
        yield desktop, opened
    else:
        with closing(opened):
            yield ShieldedDesktop(desktop, opened), ""


def wants_panel(settings: Settings, way: Way, ask: Ask | None, desktop: Desktop) -> bool:
    """Unless it is set: when a person's terminal or MCP client started the run, and shows on this desktop."""
    if way == "call":
        return False
    if settings.panel is not None:
        return settings.panel
    attended = way == "mcp" or (isinstance(ask, Asker) and ask.in_terminal)
    return attended and any(window.host for window in desktop.windows.visible())


def open_panel(settings: Settings, desktop: Desktop) -> Panel | str:
    """The panel, or a warning that says why there is none."""
    if settings.sandbox:
        return "There is no panel, since nobody sees a sandbox's desktop."
    try:
        return Panel(desktop)
    except (DesktopError, OSError) as error:
        return f"The panel could not open, so the run goes on without it. {error}"

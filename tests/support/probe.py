"""The test's end of probe_window.py."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from gui_operator.geometry import Rect
from tests.support.waiting import eventually

SCRIPT = Path(__file__).with_name("probe_window.py")


class Probe:
    """Widgets: text, entry, password, button, delete, checkbox, status, dead, and thief in a second window.

    `command` starts the window (by default on this Python), and `environment` says on which desktop.
    """

    def __init__(self, title="Probe", *, command=(sys.executable, str(SCRIPT)), environment=None):
        self.title = title
        self.process = subprocess.Popen(
            [*command, title], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, encoding="ascii"
        )
        eventually(lambda: self.state()["shown"])
        self.focus("text")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def ask(self, name, **arguments):
        """Run the window's `do_NAME`: set, title, steal, menu, copy, clipboard, hang."""
        print(json.dumps({"do": name, **arguments}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, "the probe window ended"
        reply = json.loads(line)
        assert "error" not in reply, reply["error"]
        return reply["value"]

    def state(self):
        return self.ask("state")

    def text(self, widget="text"):
        return self.state()[widget]

    def events(self, *types):
        """Of the types keydown, keyup, press, release, double, drag and wheel; all of them if none is named."""
        return [event for event in self.state()["events"] if not types or event["type"] in types]

    def area(self, widget):
        return Rect(*self.state()["areas"][widget])

    def centre(self, widget):
        return self.area(widget).centre

    def focus(self, widget):
        def focused():
            self.ask("focus", widget=widget)
            return self.state()["focus"] == widget

        eventually(focused)

    def reset(self):
        """Empty fields and logs, one window, and the keyboard in the text area."""
        self.ask("reset")
        self.focus("text")

    def steal(self, after=0):
        """The second window takes the keyboard: now, or once the focused field holds `after` characters."""
        self.ask("steal", after=after)
        if not after:
            self.focus("thief")

    @contextmanager
    def frozen(self):
        """Ask nothing inside the block: any command wakes the window."""
        self.ask("freeze")
        try:
            yield
        finally:
            self.state()

    def close(self):
        self.process.kill()
        self.process.communicate()

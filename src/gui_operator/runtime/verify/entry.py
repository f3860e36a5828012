"""Read back one entry of text, once the tree has caught up with the screen."""

from dataclasses import dataclass

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.perception.controls import ControlReader
from gui_operator.perception.settling import Settled
from gui_operator.records import Observation
from gui_operator.runtime.verify.field_edit import Edit
from gui_operator.runtime.verify.finding import Finding
from gui_operator.runtime.verify.readback import converted, from_values, read_back
from gui_operator.secrets.masking import Secrets


@dataclass(frozen=True)
class EntryStart:
    """The screen and the focused control just before text is entered."""

    screen: Observation
    field: Control | None


@dataclass(frozen=True)
class EntryVerifier:
    controls: ControlReader
    secrets: Secrets

    def verify(self, stated: str, start: EntryStart, settled: Settled) -> Finding:
        """`stated` may hold a secret's placeholder."""
        text, field, focused = self.secrets.fill(stated), start.field, self.controls.focused_control
        self.hide_secret(stated, start, settled)
        if field and field.id and field.value is not None:
            # The tree trails the screen, so a right value may yet be altered, and a wrong one be completed.
            self.controls.catch_up()
            self.controls.wait_until(lambda: _has_arrived(from_values(text, field, focused())))
            # A busy application is still taking the keys in. A field that cuts the text short pays for this wait.
            self.controls.wait_until(lambda: not _holds_only_start(text, field, focused()), timings.ANSWER)
        after, secret = settled.observation, self.secrets.used_in(stated)
        return read_back(text, field, focused(), start.screen, after, settled.changes, secret=secret)

    def conversion(self, typed: Control | None) -> Finding | None:
        """What a field has made of its content since `typed`. A cell shows any value in its own format."""
        if typed is None or not (typed.id and typed.value and typed.takes_text) or typed.role == "cell":
            return None
        finding = converted(typed, self.controls.current(typed))
        return finding if finding is None or self.secrets.mask(typed) == typed else Finding()

    def hide_secret(self, stated: str, start: EntryStart, settled: Settled | None = None) -> None:
        """The place where a secret goes is blanked from now on: its field, or else what changed once it went."""
        if not self.secrets.used_in(stated):
            return
        if start.field and start.field.area:
            self.secrets.entered([start.field.area], start.screen.window)
        elif settled:
            self.secrets.entered(settled.changes, settled.observation.window)


def _has_arrived(finding: Finding | None) -> bool:
    return finding is not None and (finding.effect == "confirmed" or finding.suggests)


def _holds_only_start(text: str, before: Control, now: Control | None) -> bool:
    gained = Edit(before.value or "", now.value or "", text).gained if now else ""
    return 0 < len(gained) < len(text) and text.startswith(gained) and not (now and text in (now.value or ""))

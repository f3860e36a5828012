"""The entries of a run: masked, written to its journal, and shown to whoever listens."""

from collections.abc import Callable

from gui_operator.entries import Entry, Step
from gui_operator.evidence.folder import RunFolder
from gui_operator.records import Shot
from gui_operator.rules.history import PastAction, history_of, was_sent
from gui_operator.rules.observe_first import latest_shot
from gui_operator.secrets.masking import Secrets
from gui_operator.tools.base import Tool

OnEntry = Callable[[Entry], None]


class RunLog:
    def __init__(self, folder: RunFolder, secrets: Secrets, on_entry: OnEntry | None) -> None:
        self.folder = folder
        self._secrets = secrets
        self._on_entry = on_entry
        self.steps = [entry for entry in folder.entries if isinstance(entry, Step)]
        self.history = history_of(self.steps)

    @property
    def latest_shot(self) -> Shot | None:
        return latest_shot(self.steps)

    def record(self, entry: Entry, call: Tool | None = None) -> None:
        """All that leaves a run comes from these entries, so secrets are masked here. `call` is a step's own."""
        entry = self._secrets.mask(entry)
        self.folder.append(entry)
        if isinstance(entry, Step):
            self.steps.append(entry)
            self._secrets.note_interruption(entry, self.folder.path)
            if was_sent(entry):
                self.history.append(PastAction.of(entry, call))
        if self._on_entry:
            self._on_entry(entry)

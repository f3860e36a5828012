"""What the panel says about a run, from its entries."""

from dataclasses import dataclass, replace

from gui_operator.entries import Entry, Intent, ModelCall, Start, Step

_SUBJECTS = ("restate", "text", "keys", "question", "summary")
_LONGEST = 400


@dataclass(frozen=True)
class RunStatus:
    task: str = ""
    row: int = 0
    """As the sheet numbers it; 0 outside a sheet."""
    row_position: int = 0
    row_total: int = 0
    step: int = 0
    saw: str = ""
    tool: str = ""
    subject: str = ""
    """What the tool is used on or with."""
    outcome: str = ""
    """Empty while the call is in progress."""
    has_model: bool = False
    """Whether a model decides, which can be corrected."""
    call_number: int = 0
    prose: str = ""
    """What the model wrote beside the call that is to come."""
    recording: str = ""
    """The state of a recording, which shows in place of a run: "Getting ready", "Recording" or "Stopping"."""

    def after(self, entry: Entry) -> "RunStatus":
        match entry:
            case Start():
                return replace(self, task=entry.task[:_LONGEST], has_model=entry.way in ("agent", "mcp"))
            case ModelCall(purpose="act"):
                return replace(self, prose=entry.text[:_LONGEST], has_model=True)
            case Intent():
                return self._with_call(entry)
            case Step(automatic=False):
                status = self._with_call(entry)
                outcome = "refused" if entry.refused else entry.status
                return replace(status, outcome=outcome, subject=status.subject or entry.target[:_LONGEST])
        return self

    def _with_call(self, call: Intent | Step) -> "RunStatus":
        if call.number == self.call_number:
            return self
        subject = next(filter(None, map(call.arguments.get, _SUBJECTS)), "")
        if isinstance(subject, list):
            subject = ("+" if call.tool == "hotkey" else ", ").join(map(str, subject))
        return replace(
            self,
            step=self.step + 1,
            call_number=call.number,
            saw=str(call.arguments.get("observation") or self.prose)[:_LONGEST],
            tool=call.tool,
            subject=str(subject)[:_LONGEST],
            outcome="",
            prose="",
        )

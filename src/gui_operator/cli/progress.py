"""Show a run in the terminal as it happens: what was seen, done and got."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.text import Text

from gui_operator.cli.console import err, out, print_json, printable
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.terminal_questions import terminal_asker
from gui_operator.entries import Entry, Intent, ModelCall, Note, Start, Step
from gui_operator.errors import EvidenceError
from gui_operator.evidence.result_file import ResultFile, cell_text, is_table, rows_of
from gui_operator.keys import STOP_CHORD, chord_name
from gui_operator.records import Outcome
from gui_operator.tools.calls import describe_call

_STYLES = {"confirmed": "green", "changed": "cyan", "unchanged": "yellow", "ok": "cyan", "done": "green"}
_LONGEST_LINE = 400
_SHOWN_ROWS = 20


def stop_keys(*, private: bool) -> str:
    """The person's keyboard doesn't reach a private desktop, where the stop chord is listened for."""
    return "Ctrl+C" if private else chord_name(STOP_CHORD)


class Progress:
    """With `as_json`, stdout gets the outcome and nothing else."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._console = err if as_json else out
        self._round = 0
        self._announced: int | None = None
        self._prose = ""
        self.ask = terminal_asker()

    def show(self, entry: Entry) -> None:
        with suppress(OSError):  # A terminal that was closed must not keep the run folder from being completed.
            self._show(entry)

    def _show(self, entry: Entry) -> None:
        match entry:
            case Start():
                self._line("Task", entry.task, "bold")
                keys = stop_keys(private=bool(entry.settings.get("sandbox")))
                self._line("Stop", f"Press {keys} at any time.", "bold")
            case Intent():
                self._announce(entry)
            case Step() if not entry.automatic:
                self._announce(entry)
                got = " ".join(filter(None, [entry.error, entry.message, entry.text]))
                self._line("   got", got, "dim", verdict=entry.status)
            case ModelCall():
                self._model_call(entry)
            case Note():
                self._line(entry.kind.capitalize(), entry.text, "yellow")

    def conclude(self, outcome: Outcome, file: ResultFile | None = None) -> int:
        """Print the verdict, write the result's file, and give the exit code."""
        self._console.print()
        if self._console.quiet:  # Nobody reads stdout any more, as after `| head -1`.
            self._console = err
        self._line("Result", outcome.summary, "bold", verdict=outcome.status, whole=True)
        self._answer(outcome.result)
        saved = self._save(outcome, file) if file else True
        if outcome.suggestion:
            self._line("Next", outcome.suggestion, "bold", whole=True)
        if outcome.status == "done":
            self._line("Verified by", ", ".join(outcome.verified_by) or "nothing: no check was set", "bold")
        cached = f" ({outcome.tokens.cached} cached)" if outcome.tokens.cached else ""
        tokens = f"{outcome.tokens.input + outcome.tokens.output} tokens{cached}"
        self._line("Cost", f"{outcome.rounds} rounds, {outcome.model_calls} model calls, {tokens}", "bold")
        if Path(outcome.run_dir).is_dir():
            self._line("Report", str(Path(outcome.run_dir) / "report.html"), "bold", whole=True)
        if self._as_json:
            print_json(outcome.to_dict())
        return EXIT_CODES["failed" if outcome.status == "done" and not saved else outcome.status]

    def _answer(self, result: Any) -> None:
        if not is_table(result):
            self._line("Answer", cell_text(result), "bold")
            return
        rows = rows_of(result)
        shown = f", of which the report shows more than these {_SHOWN_ROWS}" if len(rows) > _SHOWN_ROWS else ""
        self._line("Answer", f"{len(rows)} rows, headers included{shown}", "bold")
        for number, row in enumerate(rows[:_SHOWN_ROWS], 1):
            self._line(f"{number:6}", " | ".join(map(cell_text, row)), "dim")

    def _save(self, outcome: Outcome, file: ResultFile) -> bool:
        if outcome.status != "done" or outcome.result is None:
            cause = "The run has no result." if outcome.status == "done" else "Give --result-file to resume too."
            self._line("Not saved", f"{file.path} was not written. {cause}", "red", whole=True)
            return False
        try:
            warnings = file.write(outcome.result)
        except EvidenceError as error:
            again = f'gui-operator resume "{outcome.run_dir}" --result-file FILE'
            self._line("Not saved", f"{error} The run keeps the result. Write it with: {again}", "red", whole=True)
            return False
        self._line("Saved", str(file.path), "bold", whole=True)
        self._line("Warning", " ".join(warnings), "yellow")
        return True

    def _model_call(self, call: ModelCall) -> None:
        if call.purpose == "judge":
            self._line("Judge", call.text, "magenta")
        elif call.problem:
            self._heading()
            self._line("  said", call.text, "dim")
            self._line("   got", call.problem, "dim", verdict="no call")
        else:
            self._prose = call.text

    def _announce(self, call: Intent | Step) -> None:
        """An action is shown before it is sent, so a restatement is read first."""
        if self._announced == call.number:
            return
        self._announced, prose, self._prose = call.number, self._prose, ""
        self._heading()
        self._line("   saw", str(call.arguments.get("observation") or prose), "dim")
        self._line("   about to", str(call.arguments.get("restate", "")), "bold yellow")
        self._line("   did", describe_call(call.tool, call.arguments), "dim")

    def _heading(self) -> None:
        self._round += 1
        self._console.print(f"\nRound {self._round}", style="bold")

    def _line(self, label: str, text: str, style: str, *, verdict: str = "", whole: bool = False) -> None:
        if not (text or verdict):
            return
        text = text if whole else " ".join(text.split())
        text = text if whole or len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"
        marked = (f"{verdict}. ", _STYLES.get(verdict, "red")) if verdict else ""
        self._console.print(Text.assemble((f"{label}: ", style), marked, printable(text)))

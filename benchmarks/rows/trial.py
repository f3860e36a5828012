"""One trial: a recording of a form's first row, and a replay of a sheet. Each keeps its files, and is made once."""

import json
import random
import re
import shlex
import shutil
import time
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from benchmarks.applications.display import START_SECONDS, holds_within, wait_for
from benchmarks.rows.command import Command
from benchmarks.rows.native_form import NativeForm
from benchmarks.rows.orders import MORE_FIELDS, SHORT_FIELDS, OrderLog
from benchmarks.rows.person import Person
from benchmarks.rows.sheet import SheetRow, seeded_rows, write_sheet
from benchmarks.rows.web_form import WebForm

FORMS = tuple(f"{library}-{language}" for library in ("element", "antd", "win32") for language in ("zh", "en"))
RECIPE, SHEET, LOG = "order.yaml", "orders.xlsx", "saved.jsonl"
STOP_CHORD = "ctrl+alt+shift+q"
AFTER_SAVE_SECONDS = 0.5
"""Every third kill comes within this time of a save, when the order is stored and the proof is not."""


@dataclass(frozen=True)
class Trial:
    out: Path
    form: str
    rows: int = 30
    rejected: int = 2
    long: bool = False
    short: bool = False
    zoom: int = 100
    dark: bool = False
    tree: bool = True
    kills: int = 0
    seed: int = 1

    @property
    def name(self) -> str:
        options = {
            f"{self.rows}+{self.rejected}-rows": True,
            f"zoom-{self.zoom}": self.zoom != 100,
            "dark": self.dark,
            "no-tree": not self.tree,
            f"{self.kills}-kills": self.kills,
            f"seed-{self.seed}": self.seed != 1,
        }
        return "-".join(name for name, chosen in options.items() if chosen)

    @property
    def recording(self) -> Path:
        """Every trial of a form replays this one recording."""
        return self.out / (self.form + "-long" * self.long + "-short" * self.short) / "recording"

    @property
    def folder(self) -> Path:
        return self.recording.with_name(self.name)

    @property
    def language(self) -> str:
        return self.form.partition("-")[2]

    def sheet_rows(self, month: date | None = None) -> list[SheetRow]:
        month = month or date.fromisoformat(self.recorded()["day"])
        rows = seeded_rows(self.language, MORE_FIELDS * self.long, self.rows, self.rejected, self.seed, month)
        if self.short:
            return [replace(row, order={name: row.order[name] for name in SHORT_FIELDS}) for row in rows]
        return rows

    def recorded(self) -> dict:
        """The `day` of the recording and the `arguments` of the command that it printed, or nothing yet."""
        file = self.recording / "recorded.json"
        return json.loads(file.read_text("utf-8")) if file.exists() else {}

    def events(self, kind: str) -> list[float]:
        """The times at which the replay command was `started`, was `killed` or `ended`."""
        file = self.folder / "events.jsonl"
        events = map(json.loads, file.read_text().splitlines()) if file.exists() else ()
        return [moment for name, moment in events if name == kind]

    def note(self, kind: str) -> None:
        with (self.folder / "events.jsonl").open("a") as file:
            print(json.dumps([kind, time.time()]), file=file)

    def open_form(self, folder: Path) -> WebForm | NativeForm:
        library, log = self.form.partition("-")[0], OrderLog(folder / LOG)
        if library == "win32":
            return NativeForm(self.language, log, zoom=self.zoom)
        return WebForm(
            library,
            self.language,
            log,
            tree=self.tree,
            dark=self.dark,
            zoom=self.zoom,
            long=self.long,
            short=self.short,
        )


def record(trial: Trial) -> None:
    """Always at 100%, in the light theme and with the tree."""
    if trial.recorded():
        return
    folder, today = trial.recording, date.today()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    write_sheet(folder / SHEET, trial.language, rows := trial.sheet_rows(today))
    arguments = ["record", "--output", RECIPE, "--rows", SHEET]
    plain = replace(trial, zoom=100, dark=False, tree=True)
    with plain.open_form(folder) as form, Command(form, arguments, folder) as command:
        wait_for("the recording to start", lambda: "Recording" in command.printed or command.ended)
        if not command.ended:
            person = Person(form)
            person.enter(rows[0].order)
            person.press(STOP_CHORD)
        command.wait(START_SECONDS)
        if not (printed := re.search(r"-m gui_operator (replay .*)", command.printed)):
            raise ChildProcessError(f"`record` printed no command to replay:\n{command.printed}")
        if (saved := [entry["order"] for entry in form.log.entries()]) != [rows[0].order]:
            raise LookupError(f"The person was to enter {rows[0].order}, and the form saved {saved}.")
    recorded = {"day": today.isoformat(), "arguments": shlex.split(printed[1])}
    (folder / "recorded.json").write_text(json.dumps(recorded), "utf-8")


def replay(trial: Trial) -> None:
    """Runs the printed command beside copies of the recipe and the log. After a break, it runs it again."""
    if trial.events("ended"):
        return
    if not trial.events("started"):
        trial.folder.mkdir(exist_ok=True)
        write_sheet(trial.folder / SHEET, trial.language, trial.sheet_rows())
        for name in (RECIPE, LOG):
            shutil.copy(trial.recording / name, trial.folder)
    with trial.open_form(trial.folder) as form:
        _kill_repeatedly(trial, form)
        with _started(trial, form) as command:
            command.wait()
    trial.note("ended")


def _started(trial: Trial, form: WebForm | NativeForm) -> Command:
    trial.note("started")
    return Command(form, trial.recorded()["arguments"], trial.folder)


def _kill_repeatedly(trial: Trial, form: WebForm | NativeForm) -> None:
    """The kills between those after a save fall anywhere in the time that the command took to reach that save."""
    until_save = 0.0
    for number in range(len(trial.events("killed")), trial.kills):
        share, saved, start = random.Random(f"{trial.seed} {number}").random(), form.log.entries(), time.monotonic()
        with _started(trial, form) as command:
            if number % 3 and until_save:
                holds_within(share * until_save, lambda: command.ended)
            else:
                while not command.ended and len(form.log.entries()) == len(saved):
                    time.sleep(0.02)
                until_save = time.monotonic() - start
                time.sleep(share * AFTER_SAVE_SECONDS)
            if command.ended:
                return
        trial.note("killed")

"""The window of `gui-operator panel`. It starts a task, a recording or a replay, and hides while that lasts."""

import time
import tkinter as tk
import webbrowser
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk
from typing import Any, TypeVar

from gui_operator.errors import OperatorError, UsageError
from gui_operator.evidence.report import REPORT, write_report
from gui_operator.evidence.runs import list_runs
from gui_operator.panel.account import ModelChoice
from gui_operator.panel.window.commands import ReplayChoice, outcome_in_words, printed_by
from gui_operator.panel.window.process import hidden_root
from gui_operator.panel.window.start_page import PAGE_WIDTH, StartPage
from gui_operator.panel.window.theme import BACKGROUND, TITLE, Theme, fitted
from gui_operator.panel.window.wording import say
from gui_operator.sheets import first_row

T = TypeVar("T")
Recorded = tuple[Path, Sequence[str]]
"""Where a recipe was saved, and what the person should know about it."""
Record = Callable[[Path, Path | None, str], Recorded | None]
"""Records into a new file, with a sheet and a task, until the person stops it. None if they did nothing."""

_RECENT_RUNS = 30
_POLL_MS = 200
_RECIPES, _SHEETS = ("Recipes", "*.yaml *.yml"), ("Sheets", "*.xlsx *.xlsm *.csv *.tsv *.txt")
_SHEET_CAPTION = "Sheet, to enter each of its rows (optional)"


class StartWindow:
    def __init__(self, root: tk.Tk, scale: float, record: Record) -> None:
        self._root, self._theme, self._record = root, Theme(root, scale), record
        self._choice = ModelChoice.load()
        root.title(TITLE)
        root.configure(background=BACKGROUND)
        root.resizable(False, False)
        self._page = StartPage(root, self._theme, "")
        if self._variables() is None:
            self._show_model()
        else:
            self._show_start()

    def show_problem(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._root.destroy()
        else:
            self._page.tell(str(error) if isinstance(error, OperatorError) else f"{kind.__name__}: {error}", "Problem")

    def _show_start(self, task: str = "") -> None:
        page = self._new_page(say("What should be done?"))
        text = page.add_text(task)
        text.focus_set()
        row = page.add_row()
        page.add_button(row, "Start", lambda: self._start_task(_typed(text)), "Main.")
        page.add_button(row, "Replay a recipe…", self._choose_recipe)
        page.add_button(row, "Record…", lambda: self._show_recording(_typed(text)))
        page.add_button(row, "Model…", lambda: self._show_model(_typed(text))).pack(side="left", padx=0)
        page.add_message()
        if (runs := self._recent_runs(page)).get_children():
            page.add(ttk.Label(page, text=say("Recent runs"), font=self._theme.strong))
            page.add(runs)
            runs.bind("<Double-1>", lambda _: _open_report(runs))
            page.add_button(page.add_row(), "Open report", partial(_open_report, runs))

    def _recent_runs(self, page: StartPage) -> ttk.Treeview:
        runs = ttk.Treeview(page, columns=("when", "status", "task"), show=(), height=6, selectmode="browse")
        for column, width in {"when": 96, "status": 100, "task": PAGE_WIDTH - 200}.items():
            runs.column(column, width=self._theme.px(width))
        for run in list_runs()[:_RECENT_RUNS]:
            when = time.strftime("%m-%d %H:%M", time.localtime(run.written))
            what = fitted(run.task or run.path.name, self._theme.body, self._theme.px(PAGE_WIDTH - 215), 1)
            runs.insert("", "end", str(run.path), values=(when, say(run.status), what))
        runs.selection_set(runs.get_children()[:1])
        return runs

    def _show_model(self, task: str = "") -> None:
        def save() -> None:
            choice = ModelChoice(model.get().strip(), address.get().strip())
            choice.save(key.get().strip())
            self._choice = choice
            self._show_start(task)

        page = self._new_page(say("Choose a model"))
        model = page.add_field("Model, such as qwen3-vl-plus", self._choice.model)
        key = page.add_field("Key", "", show="•")
        address = page.add_field("Server address, if not the provider's own", self._choice.base_url)
        page.add_message()
        page.tell(say("The key is kept in the system's keyring. Recording and replaying need no model."))
        row = page.add_row()
        page.add_button(row, "Save", save, "Main.")
        page.add_button(row, "Cancel", lambda: self._show_start(task))
        for field in (model, key, address):
            field.bind("<Return>", lambda _: save())
        model.focus_set()

    def _start_task(self, task: str) -> None:
        def show(outcome: dict[str, Any]) -> None:
            self._show_start("" if outcome["status"] == "done" else task)
            self._page.tell(outcome_in_words(outcome))

        if not task:
            raise UsageError(say("Type a task first."))
        if (variables := self._variables()) is None:
            self._show_model(task)
        else:
            self._while_hidden(partial(printed_by, ["run"], task, variables), show)

    def _show_recording(self, task: str) -> None:
        page = self._new_page(say("Do it once, and it is recorded"))
        sheet = page.add_field(_SHEET_CAPTION, "", choose=partial(self._ask_for, _SHEETS))
        what = page.add_field("What the job is (optional)", " ".join(task.split()))
        page.add_message()
        page.tell(say("With a sheet, enter its first row. When you have finished, press Stop in the panel."))
        row = page.add_row()
        page.add_button(row, "Record", lambda: self._start_recording(_path_in(sheet), what.get().strip()), "Main.")
        page.add_button(row, "Cancel", lambda: self._show_start(task))
        sheet.focus_set()

    def _start_recording(self, sheet: str, task: str) -> None:
        def show(recorded: Recorded | None) -> None:
            if recorded is None:
                raise UsageError(say("Nothing was recorded."))
            path, remarks = recorded
            self._show_recipe(ReplayChoice(str(path), sheet, next_row))
            self._page.tell("\n".join([say("The recipe is saved."), *remarks]))

        rows = Path(sheet) if sheet else None
        next_row = str(first_row(rows).number + 1) if rows else ""
        recipe = filedialog.asksaveasfilename(
            parent=self._root,
            title=say("Save the recipe as"),
            filetypes=[(say(_RECIPES[0]), _RECIPES[1])],
            confirmoverwrite=False,
            defaultextension=".yaml",
            initialdir=rows.parent if rows else None,
            initialfile=f"{rows.stem if rows else 'recipe'}.yaml",
        )
        if recipe and Path(recipe).exists():
            raise UsageError(say("That file exists already. Give the recipe a new name."))
        if recipe:
            self._while_hidden(partial(self._record, Path(recipe), rows, task), show)

    def _choose_recipe(self) -> None:
        if recipe := self._ask_for(_RECIPES):
            self._show_recipe(ReplayChoice(recipe))

    def _show_recipe(self, choice: ReplayChoice, results: Path | None = None) -> None:
        def replay() -> None:
            self._replay(ReplayChoice(choice.recipe, _path_in(sheet), start_row.get().strip(), _typed(values)))

        page = self._new_page(Path(choice.recipe).name)
        sheet = page.add_field(_SHEET_CAPTION, choice.sheet, choose=partial(self._ask_for, _SHEETS))
        start_row = page.add_field("Start at row, to leave out one that you entered while recording", choice.start_row)
        page.add_caption("Values for its other parameters, one NAME=VALUE a line")
        values = page.add_text(choice.values, lines=2, gap=3)
        page.add_message()
        row = page.add_row()
        page.add_button(row, "Replay", replay, "Main.")
        page.add_button(row, "Back", self._show_start)
        if results:
            page.add_button(row, "Open results", partial(_open, results)).pack(side="left", padx=0)
        sheet.focus_set()

    def _replay(self, choice: ReplayChoice) -> None:
        def show(outcome: dict[str, Any]) -> None:
            self._show_recipe(choice, Path(outcome["results"]) if choice.sheet else Path(outcome["run_dir"]) / REPORT)
            self._page.tell(outcome_in_words(outcome))

        self._while_hidden(partial(printed_by, choice.command(), choice.recipe, self._variables() or {}), show)

    def _variables(self) -> dict[str, str] | None:
        try:
            return self._choice.variables()
        except UsageError:
            return None

    def _ask_for(self, kind: tuple[str, str]) -> str:
        name, patterns = say(kind[0]), kind[1]
        return filedialog.askopenfilename(parent=self._root, title=name, filetypes=[(name, patterns)]) or ""

    def _while_hidden(self, work: Callable[[], T], show: Callable[[T], None]) -> None:
        def wait() -> None:
            if running.done():
                self._root.deiconify()
                show(running.result())
            else:
                self._root.after(_POLL_MS, wait)

        self._root.withdraw()
        self._root.update_idletasks()
        pool = ThreadPoolExecutor(1)
        running = pool.submit(work)
        pool.shutdown(wait=False)
        wait()

    def _new_page(self, heading: str) -> StartPage:
        self._page.destroy()
        self._page = StartPage(self._root, self._theme, heading)
        return self._page


def _typed(text: tk.Text) -> str:
    return text.get("1.0", "end").strip()


def _path_in(entry: ttk.Entry) -> str:
    """Explorer's "Copy as path" adds quotes."""
    return entry.get().strip().strip('"')


def _open_report(runs: ttk.Treeview) -> None:
    for folder in map(Path, runs.selection()):
        write_report(folder)
        _open(folder / REPORT)


def _open(file: Path) -> None:
    if not webbrowser.open(file.as_uri()):
        raise UsageError(say("No program opened this file: {}").format(file))


def show_start_window(scale: float | None, record: Record) -> None:
    """Until it is closed."""
    try:
        root = hidden_root()
    except tk.TclError as error:
        raise UsageError(f"The window can't open ({error}): run this on a desktop.") from None
    window = StartWindow(root, scale or 1.0, record)
    root.report_callback_exception = window.show_problem
    root.update_idletasks()
    root.deiconify()
    root.mainloop()

"""A sheet, a recipe, and a stand-in for the replay that journals as the real one does and keeps what it saved."""

import csv
import shutil

import openpyxl

from gui_operator.batch import row_run
from gui_operator.cli.replay_rows import replay_rows
from gui_operator.entries import End, Intent, Note, Start
from gui_operator.evidence import history
from gui_operator.evidence.folder import RunFolder
from gui_operator.recipes.loading import RecipeFile
from gui_operator.settings.values import Settings

RECIPE = """
format: 2
params: {客户: 张三, Due date: 2026-03-05, 加急: 是}
steps:
- {fill: {role: textbox, name: 客户}, value: '${客户}'}
- {fill: {role: textbox, name: Due}, value: '${Due date}'}
- {set: {role: switch, name: 加急}, value: '${加急}'}
- {left_click: {role: button, name: 保存}, commit: true}
recovery:
- {left_click: {role: button, name: 取消}}
"""
HEADINGS = ("客户", "Due date", "加急")


class Killed(BaseException):
    """Ends the job. What its clean-up writes is thrown away, as after SIGKILL."""


class StandInForm:
    """A customer named "bad…" is rejected, and one named "silent…" is saved with no proof."""

    def __init__(self, folder, desktop, monkeypatch):
        self.sheet, self.out, self._copy = folder / "orders.csv", folder / "orders-results", folder / "at-the-kill"
        self.saved, self.events, self.on_moment = [], [], lambda moment: None
        self.is_open, self.recipe = False, RECIPE
        self._desktop = desktop
        monkeypatch.setattr(row_run, "replay_recipe", self._replay)
        monkeypatch.setattr(row_run, "recover", self._recover)

    def write(self, *rows, headings=HEADINGS):
        """A row may be only its customer."""
        with self.sheet.open("w", encoding="utf-8", newline="") as file:
            whole = [(row, "2026-03-05", "是") if isinstance(row, str) else row for row in rows]
            csv.writer(file).writerows([headings, *whole])

    def run(self, **options):
        recipe = RecipeFile(self.recipe, "order.yaml")
        try:
            return replay_rows(recipe, self.sheet, Settings(), **{"desktop": self._desktop} | options)
        except Killed:
            shutil.rmtree(self.out)
            self._copy.rename(self.out)
            return None

    def kill(self):
        shutil.copytree(self.out, self._copy)
        raise Killed

    def results(self):
        headings, *rows = openpyxl.load_workbook(self.out / "results.xlsx").active.values
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def statuses(self):
        return [(row["客户"], row["Status"]) for row in self.results()]

    def _replay(self, recipe, settings, **_):
        customer = recipe.params["客户"]
        self.on_moment("before the run")
        run = RunFolder(settings.out, Start(way="replay"))
        self.events.append(customer)
        assert not self.is_open, "The last row's values are still in the form."
        run.append(Intent(number=1, tool="type_text"))
        self.is_open = True
        self.on_moment("filled")
        run.append(Note(kind="commit", text=""))
        run.append(Intent(number=2, tool="left_click"))
        self.on_moment("about to click")
        if customer.startswith("bad"):
            run.append(Note(kind="rejected", text=""))
            return _ended(run, "blocked", 'The application says "=客户不存在".')
        self.saved.append(customer)
        self.is_open = False
        self.on_moment("saved")
        if customer.startswith("silent"):
            return _ended(run, "blocked", "No message came.")
        run.append(Note(kind="committed", text="", data={"last": True}))
        run.append(Note(kind="read", text="", data={"into": "订单号", "value": f"00{len(self.saved)}"}))
        self.on_moment("proved")
        return _ended(run, "done", "")

    def _recover(self, recipe, settings, **_):
        self.on_moment("recovering")
        self.events.append("recovery")
        self.is_open = False
        return _ended(RunFolder(settings.out, Start(way="replay")), "done", "")


def _ended(run, status, summary):
    run.append(end := End(status=status, summary=summary))
    return history.outcome(run.entries, end, run.path)

"""No row is saved twice or reported wrongly, whatever happens to the job and to the sheet."""

import itertools
import json
import random
import re
import shutil
from pathlib import Path

import openpyxl
import pytest

from gui_operator.batch.desktops import KeptDesktop
from gui_operator.batch.folder import open_batch_folder
from gui_operator.batch.known_rows import KnownRows
from gui_operator.batch.sheet import Sheet, SheetRow
from gui_operator.entries import End, Intent, ModelCall
from gui_operator.errors import UsageError
from gui_operator.evidence import journal
from tests.batch.sheet_job import HEADINGS, StandInForm


@pytest.fixture
def form(tmp_path, fake, monkeypatch):
    return StandInForm(tmp_path, fake, monkeypatch)


def test_every_row_is_accounted_for_as_text_and_a_rejected_one_is_recovered_from(form, capsys):
    rows = [(name, "2026-03-05", "是", "007") for name in ("shown", "=1+1", "bad", "silent", "last")]
    form.write(*rows, headings=(*HEADINGS, "Status"))
    assert form.run(start_row=3, as_json=True) == 4
    assert form.events == ["=1+1", "bad", "recovery", "silent", "recovery", "last"]
    shown, first, bad, silent, _ = results = form.results()
    assert [row["Status"] for row in results] == ["skipped", "done", "blocked", "unknown", "done"]
    assert (first["Row"], first["客户"], first["Status (sheet)"], first["订单号"]) == ("3", "=1+1", "007", "001")
    assert ("=客户不存在" in bad["Reason"], "add a copy" in silent["Reason"], shown["Evidence"]) == (True, True, None)
    cells = [cell for row in openpyxl.load_workbook(form.out / "results.xlsx").active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [(form.out / cell.hyperlink.target).is_file() for cell in cells if cell.hyperlink] == [True] * 4
    printed = capsys.readouterr()
    assert json.loads(printed.out)["statuses"] == {"skipped": 1, "done": 2, "blocked": 1, "unknown": 1}
    assert "Unknown: row 5." in printed.err


@pytest.mark.parametrize("fatal", range(14))
def test_a_kill_at_any_moment_saves_no_row_twice_and_reports_none_wrongly(form, fatal):
    moments = itertools.count()
    form.on_moment = lambda _: next(moments) == fatal and form.kill()
    form.write("a", "bad", "c")
    assert form.run() is None
    assert all(status in ("done", "pending") for name, status in form.statuses() if name in form.saved)
    form.run()
    assert len(set(form.saved)) == len(form.saved)
    for name, status in form.statuses():
        assert status in ("unknown", "done" if name in form.saved else "blocked")
        assert name in form.saved or name == "bad" or status == "unknown"
    assert sum(status == "unknown" for _, status in form.statuses()) <= 1


def test_a_corrected_sorted_and_extended_sheet_gets_only_its_new_rows_entered(form):
    form.write("shown", "a", "bad", "silent", "twin", "twin")
    form.run(start_row=3)
    form.write("twin", "good", "twin", "new", "a", "silent", "shown", "twin")
    form.run(start_row=3)
    assert form.saved == ["a", "silent", "twin", "twin", "good", "new", "twin"]
    assert ("shown", "skipped") in form.statuses()


def test_rows_left_out_stay_out_until_a_lower_start_row_is_given(form):
    form.write("shown", "a")
    assert (form.run(start_row=3), form.run(), form.saved) == (0, 0, ["a"])
    assert (form.run(start_row=2), form.saved) == (0, ["a", "shown"])


def test_a_sheet_that_excel_saved_again_is_the_same_sheet(form):
    form.write(("007", "2026-03-05", "true", ""), ("bad", "2026-03-06", "是", ""), headings=(*HEADINGS, "Note"))
    form.run()
    form.write(("7", "3/5/2026", "TRUE", "ok"), ("good", "3/6/2026", "是", ""), headings=(*HEADINGS, "Remark"))
    assert (form.run(), form.saved) == (0, ["007", "good"])


def test_an_edited_row_that_was_entered_stops_the_job_and_a_deleted_one_does_not(form):
    form.write("Anne", ("bad", "2026-04-01", "否"))
    form.run()
    form.write("Anna", ("bad", "2026-04-01", "否"))
    with pytest.raises(UsageError, match="row 2 is new, and the earlier row 2, which had 客户 'Anne'"):
        form.run()
    form.write(("good", "2026-04-01", "否"))
    form.run()
    form.write("Anne", ("good", "2026-04-01", "否"))
    assert (form.run(), form.saved) == (0, ["Anne", "good"])


def test_a_row_of_totals_is_not_entered_and_a_customer_of_that_name_is(form, capsys):
    rows = [("a", "2026-03-05", "是", "5"), ("小计", "", "", "5"), ("Total", "2026-03-06", "否", "1,200.50")]
    form.write(*rows, ("合 计：", "", "", "1,205.50"), headings=(*HEADINGS, "Amount"))
    form.sheet.write_text(f"```csv\n{form.sheet.read_text('utf-8')}```\n", "utf-8")
    assert (form.run(), form.saved) == (0, ["a", "Total"])
    assert "totals, and are not entered" in capsys.readouterr().err


def test_a_row_that_leaves_a_field_alone_is_not_entered_over_what_a_rejected_row_left(form):
    form.recipe = form.recipe.partition("recovery:")[0].replace("date}'}", "date}', skip_if_empty: true}")
    form.write("bad", ("no date", "", "是"), ("nor here", "", "否"))
    assert (form.run(), form.saved) == (1, [])
    assert ["Empty the form" in row["Reason"] for row in form.results()] == [False, True, True]
    form.write(("no date", "", "是"), ("nor here", "", "否"))
    assert (form.run(), form.saved) == (0, ["no date", "nor here"])


def test_a_copy_of_an_unknown_row_is_entered_once(form):
    form.write("silent", "a")
    form.run()
    form.write("silent", "a", "silent")
    form.run()
    form.run()
    assert form.saved == ["silent", "a", "silent"]


@pytest.mark.parametrize("seed", range(20))
def test_however_rows_are_moved_added_and_deleted_none_is_due_more_often_than_it_stands(seed):
    chance, known, entered = random.Random(seed), KnownRows(), {}
    names = chance.choices("abcd", k=6)
    for _ in range(8):
        sheet = Sheet(Path("s.csv"), ["n"], [SheetRow(n, "", {"n": name}) for n, name in enumerate(names, 2)])
        known = known.updated(sheet, None, entered)
        for row in known.rows[: len(names)]:
            if row.id not in entered and chance.random() < 0.4:
                entered[row.id] = name = row.cells["n"]
                assert list(entered.values()).count(name) <= names.count(name)
        names = names[1:] if chance.random() < 0.4 and names[1:] else [*names, chance.choice("abcd")]
        chance.shuffle(names)


def test_three_failures_in_a_row_stop_the_job_but_not_the_next_one(form, capsys):
    form.write("bad1", "a", "bad2", "bad3", "bad4", "b")
    assert (form.run(), form.statuses()[-1]) == (4, ("b", "not-run"))
    assert "3 rows in a row failed" in capsys.readouterr().out
    assert (form.run(), form.saved) == (1, ["a", "b"])


def test_a_blocked_row_whose_run_was_resumed_is_not_entered_again(form):
    form.write("bad")
    form.run()
    (run,) = (form.out / "runs").iterdir()
    for entry in (ModelCall(), Intent(number=3, tool="left_click"), End(status="done", summary="Saved it.")):
        journal.append(run, entry)
    assert (form.run(), form.events) == (0, ["bad", "recovery"])


def test_a_killed_row_whose_evidence_was_deleted_is_unknown(form):
    form.write("a")
    form.on_moment = lambda moment: moment == "saved" and form.kill()
    form.run()
    shutil.rmtree(form.out / "runs")
    assert (form.run(), form.statuses(), form.saved) == (4, [("a", "unknown")], ["a"])


def test_results_that_excel_has_open_go_to_another_file(form, monkeypatch, capsys):
    def refuse_the_open_file(draft, target):
        if target.name == "results.xlsx":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", refuse_the_open_file)
    form.write("a", "b")
    assert (form.run(), form.saved) == (0, ["a", "b"])
    (other,) = form.out.glob("results*.xlsx*")
    assert f"Summary: {other.with_name('summary.html')}\nResults: {other}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rows", "headings", "options", "cause"),
    [
        (["a", ("b", "2026-03-05", "maybe")], HEADINGS, {}, "Row 3: .*'maybe' is neither"),
        (["a", ("#REF!", "2026-03-05", "是")], HEADINGS, {}, "row 3.*formula error"),
        (["a"], ("客户", "Date", "加急"), {}, "no column for the recipe's Due date. Its headings are: 客户, Date"),
        (["a"], (*HEADINGS, "客户"), {}, "two columns"),
        ([], HEADINGS, {}, "no rows"),
        (["a"], HEADINGS, {"start_row": 9}, "past the end"),
        (["a"], HEADINGS, {"fixed": dict.fromkeys(HEADINGS, "是")}, "no parameter that a column could fill"),
        (["a"], HEADINGS, {"fixed": {"colour": "red"}}, "no parameter 'colour'"),
    ],
)
def test_a_fault_anywhere_stops_the_job_before_any_input(form, rows, headings, options, cause):
    form.write(*rows, headings=headings)
    with pytest.raises(UsageError, match=cause):
        form.run(**options)
    assert not form.events


def test_rows_that_an_earlier_job_entered_and_a_recipe_with_no_commit_are_warned_of(form, capsys):
    form.write("a")
    form.run()
    assert not re.search("earlier command|`commit: true`", capsys.readouterr().err)
    form.recipe = form.recipe.replace(", commit: true", "")
    form.write("a", "b")
    form.run()
    assert re.search("(?s)earlier command dealt with 1 of.*another --out.*`commit: true`", capsys.readouterr().err)


def test_a_cell_cannot_have_a_secret_entered(form):
    form.recipe += "secrets: [PIN]"
    form.write("Dear {{name}}", "call {{PIN}}")
    with pytest.raises(UsageError, match=r'fit.\nRow 3: "客户" holds {{PIN}}'):
        form.run()
    assert not form.events


def test_a_folder_that_no_longer_says_which_rows_were_entered_is_refused(form):
    form.write("a")
    form.run()
    with pytest.raises(UsageError, match="results of a sheet"), open_batch_folder(form.out):
        pass
    for damage in (lambda file: file.write_text("{"), Path.unlink):
        damage(form.out / "rows.json")
        with pytest.raises(UsageError, match=r"rows\.json"):
            form.run()
    assert form.saved == ["a"]


def test_the_results_are_not_taken_for_the_sheet(form):
    form.write("a")
    form.run()
    form.sheet = form.out / "results.xlsx"
    with pytest.raises(UsageError, match="account of a job"):
        form.run()


def test_a_stop_chord_between_two_runs_stops_the_second(fake):
    person, stopped = KeptDesktop(fake).person, []
    person.listen(lambda: stopped.append("first"))
    person.stop_listening()
    fake.press_stop_chord()
    person.listen(lambda: stopped.append("second"))
    assert stopped == ["second"]

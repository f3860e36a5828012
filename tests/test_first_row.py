"""A sheet's headings and first data row are found with no names to look for."""

import datetime

import openpyxl
import pytest

from gui_operator.errors import UsageError
from gui_operator.sheets import first_row

CELLS = [("客户", "张三"), ("Order no", "007"), ("备注", "")]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("客户,Order no,备注\n张三,007,\n李四,008,快，再快，最快，好\n", 2),
        ("客户;Order no;备注\n张三;007;\n李四;008;a, b, c, d\n", 2),
        ("三月订单,,\n制表人,王五,\n,,\n客户,Order no,备注\n\n张三,007,\n", 6),
        ('sep=,\n客户 ,"Order\nno",备注\n张三,="007",\n', 2),
        ("客户\tOrder no\t备注\n张三\t007\n李四\t008\t好\n", 2),
    ],
)
def test_csv_gives_the_headings_as_written_and_the_row_as_numbered(tmp_path, text, number):
    (path := tmp_path / "orders.csv").write_text(text, encoding="utf-8")
    row = first_row(path)
    assert (row.number, row.cells) == (number, CELLS)


def test_a_workbook_is_read_past_its_title_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Fill in the next sheet."])
    orders = book.create_sheet()
    for cells in (["三月订单"], [], ["客户", "日期"], ["张三", datetime.date(2026, 3, 5)]):
        orders.append(cells)
    book.save(tmp_path / "orders.xlsx")
    row = first_row(tmp_path / "orders.xlsx")
    assert (row.number, row.cells) == (4, [("客户", "张三"), ("日期", "2026-03-05")])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,2\n3,4\n", "no row of headings"), ("name\n", "no row below"), ("a,b,A\n1,2,3\n", "two columns")],
)
def test_a_sheet_that_cannot_serve_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "orders.csv").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match=cause):
        first_row(path)

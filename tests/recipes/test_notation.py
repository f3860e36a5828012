"""A sheet's dates and numbers, as forms write them."""

import datetime
import random

import pytest

from gui_operator.recipes.notation import notations, written


@pytest.mark.parametrize(
    ("cell", "shown", "other_cell", "other_shown"),
    [
        ("2026-03-05", "03/05/2026", "2026-12-01", "12/01/2026"),
        ("2026-03-05", "05.03.2026", "2026/12/1", "01.12.2026"),
        ("2026-03-15", "2026年3月15日", "2026-12-01", "2026年12月1日"),
        ("2026-03-15", "Mar 15, 2026", "2026-12-01", "Dec 1, 2026"),
        ("2026/3/5", "20260305", "2026/12/1", "20261201"),
        ("3/5/2026", "2026-03-05", "12/1/2026", "2026-12-01"),
        ("5.3.2026", "2026-03-05", "1.12.2026", "2026-12-01"),
        ("2026-03-05 14:30", "2026-03-05 14:30:00", "2026-03-06", "2026-03-06 00:00:00"),
        ("3", "3.00", "1200.5", "1200.50"),
        ("3", "3.00", "0.125", "0.125"),
        ("1200.5", "1,200.50", "-1234567", "-1,234,567.00"),
        ("1200.5", "1.200,50", "7", "7,00"),
        ("1,200.00", "1200", "3.50", "3.5"),
        ("12", "$ 12.00", "3", "$ 3.00"),
    ],
)
def test_the_notation_of_one_row_writes_another(cell, shown, other_cell, other_shown):
    [notation] = notations(cell, shown)

    assert written(other_cell, notation) == other_shown
    assert written(" ", notation) == ""


@pytest.mark.parametrize(
    ("cell", "shown"),
    [("007", "7"), ("3", "30"), ("3.5", "3"), ("2026-03-05", "2026-03-06"), ("Oslo", "oslo"), ("", "")],
)
def test_another_value_has_no_notation(cell, shown):
    assert notations(cell, shown) == []


def test_a_day_that_equals_its_month_leaves_the_order_open():
    assert notations("2026-05-05", "05/05/2026") == ["MM/DD/YYYY", "DD/MM/YYYY"]
    assert notations("2026/5/5", "2026-05-05") == ["YYYY-MM-DD"]


@pytest.mark.parametrize(
    ("cell", "notation", "cause"),
    [
        ("2026-02-30", "DD/MM/YYYY", "not a date"),
        ("3/5/2026", "DD/MM/YYYY", "not a date written as YYYY-MM-DD"),
        ("1,5", "0.00", "not a number"),
        ("3", "%d", "no notation"),
    ],
)
def test_what_cannot_be_written_is_refused(cell, notation, cause):
    with pytest.raises(ValueError, match=cause):
        written(cell, notation)


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m-%d-%Y", "%Y.%m.%d"])
def test_one_of_the_notations_found_writes_every_date_as_the_form_does(form):
    dice = random.Random(15)
    for _ in range(200):
        shown, other = (datetime.date(2000, 1, 1) + datetime.timedelta(dice.randrange(20_000)) for _ in range(2))
        found = notations(shown.isoformat(), shown.strftime(form))

        assert other.strftime(form) in [written(other.isoformat(), each) for each in found]
        assert len(found) == 1 or shown.day == shown.month

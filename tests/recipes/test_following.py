"""The parts of following a recipe that need no desktop."""

import random
from bisect import bisect
from itertools import accumulate

import pytest

from gui_operator.controls import Control
from gui_operator.errors import UsageError
from gui_operator.geometry import Rect
from gui_operator.recipes.following import cells
from gui_operator.recipes.following.values import is_same_value
from gui_operator.recipes.loading import parse_recipe


@pytest.mark.parametrize(
    ("wanted", "shown", "same"),
    [
        ("3", "3.00", True),
        ("1200", "1,200", True),
        ("5550142398", "(555) 014-2398", True),
        ("a\r\nb", "a\nb", True),
        ("0571", "571", False),
        ("12", "-12", False),
        ("12", "1.2", False),
        ("1000", "999", False),
        ("Maria", "maria", False),
        ("", "none", False),
    ],
)
def test_a_form_may_rewrite_a_value_but_not_change_it(wanted, shown, same):
    assert is_same_value(wanted, shown) == same


@pytest.mark.parametrize("seed", range(20))
def test_a_cell_is_found_by_its_address_whatever_the_widths_and_only_if_it_is_in_view(seed):
    dice = random.Random(seed)
    lefts, tops = ([0, *accumulate(dice.randrange(4, 200) for _ in range(20))] for _ in "xy")
    sheet = Control(role="table", area=Rect(0, 0, lefts[-1], tops[-1]))

    def cell(column, row):
        area = Rect.from_edges(lefts[column], tops[row], lefts[column + 1], tops[row + 1])
        return Control(role="cell", name=f"{chr(ord('C') + column)}{row + 8}", area=area)

    def at(point):
        return cell(bisect(lefts, point.x) - 1, bisect(tops, point.y) - 1)

    wanted = cell(dice.randrange(20), dice.randrange(20))
    assert cells.by_address(wanted.name, [sheet], at) == [wanted]
    assert cells.by_address("A9", [sheet], at) == cells.by_address("D99", [sheet], at) == []


def filled(step, **values):
    return parse_recipe(f"format: 2\nparams: {{note: x}}\nsteps:\n- {step}", "r.yaml", values).steps[0]


@pytest.mark.parametrize(
    ("step", "skipped"),
    [
        ("type_text: ${note}\n  after: {text: '${note}'}", True),
        ("fill: {name: Note}\n  value: ${note}", False),
        ("fill: {name: Note}\n  value: ${note}\n  skip_if_empty: true", True),
        ("set: {role: radio, name: '${note}'}\n  skip_if_empty: true", True),
    ],
)
def test_an_empty_parameter_enters_nothing_and_is_looked_for_nowhere(step, skipped):
    empty = filled(step, note="")

    assert (empty.is_skipped, empty.after.text, filled(step).is_skipped) == (skipped, None, False)


@pytest.mark.parametrize(
    ("step", "note", "cause"),
    [
        ("set: {name: Rush}\n  value: ${note}", "maybe", "neither yes nor no"),
        ("choose: {name: City}\n  value: ${note}", "", "nothing to choose"),
        ("left_click: {name: '${note}'}", "", "has no target"),
        ("left_click: {name: Save}\n  commit: true\n  optional: true", "x", "not optional"),
    ],
)
def test_a_value_that_its_step_cannot_take_is_refused_before_any_input(step, note, cause):
    with pytest.raises(UsageError, match=cause):
        filled(step, note=note)

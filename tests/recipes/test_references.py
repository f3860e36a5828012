"""Where `--param` puts its name in a recipe."""

import pytest

from gui_operator.errors import UsageError
from gui_operator.recipes.format import Recipe
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.references import with_references
from gui_operator.recipes.writing import to_yaml
from tests.recipes.shown_form import ShownForm, control


def replayed(steps, value, other, **more):
    content = with_references({"format": 2, "params": {"p": value}, "steps": steps, **more}, {"p": value}, {})
    return parse_recipe(to_yaml(Recipe(**content)), "r.yaml", {"p": other})


@pytest.mark.parametrize(
    ("typed", "value", "entered"),
    [
        ("the latest test", "test", "the latest ${x} $"),
        ("搜索猫咪图片", "猫咪", "搜索${x} $图片"),
        ("$20 or ${a}", "20", "$${x} $ or ${a}"),
        ("{{test}} test", "test", "{{test}} ${x} $"),
    ],
)
def test_a_parameter_replaces_whole_values_and_its_own_value_is_never_expanded(typed, value, entered):
    assert replayed([{"type_text": typed}], value, value).steps[0].type_text == typed
    assert replayed([{"type_text": typed}], value, "${x} $").steps[0].type_text == entered


def test_checks_follow_a_parameter_in_any_case_from_the_step_that_enters_it():
    site = {"title": "Test site"}
    steps = [
        {"left_click": {"text": "Test site"}, "before": site},
        {"type_text": "test", "before": site, "after": {"text": "TEST"}},
    ]
    recipe = replayed(steps, "test", "cats", done={"text": "1 test"})

    assert (recipe.steps[0].left_click.text, recipe.steps[1].before.title) == ("Test site", "Test site")
    assert (recipe.steps[1].after.text, recipe.done.text) == ("cats", "1 cats")


def test_the_value_in_an_earlier_check_is_replaced():
    steps = [{"left_click": {"text": "Maria"}, "after": {"text": "Editing Maria"}}, {"type_text": "Maria"}]
    first = replayed(steps, "Maria", "Olga").steps[0]

    assert (first.left_click.text, first.after.text) == ("Olga", "Editing Olga")


def test_an_empty_value_drives_the_field_of_its_name_and_one_that_was_not_entered_is_refused(tmp_path):
    form = ShownForm(tmp_path, control("textbox", "Note", 0), control("textbox", "Customer", 1))
    form.fill("Customer", "cats")
    recipe = form.composed(note="").recipe

    assert (recipe.params, recipe.steps[0].fill.name, recipe.steps[0].value) == ({"note": ""}, "Note", "${note}")
    with pytest.raises(UsageError, match="No step enters or clicks 'dogs'"):
        form.composed(q="dogs")

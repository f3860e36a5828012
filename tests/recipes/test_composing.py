"""What a demonstration on a form becomes."""

from dataclasses import replace

import pytest

from gui_operator.errors import UsageError
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.writing import to_yaml
from tests.recipes.shown_form import ShownForm, button, control, text

PAGE = (button("New order", 0, width=120, within=()), text("Orders", 1))
FORM = (
    control("textbox", "Customer", 0),
    control("textbox", "Phone", 1),
    control("combobox", "City", 2),
    control("combobox", "Date", 3),
    control("spinbutton", "Quantity", 4, value="1"),
    button("More", 4, left=352, width=30),
    control("switch", "Urgent", 5),
    control("checkbox", "Gift wrap", 6),
    control("radio", "Monthly", 7, width=130, states=["checked"], within=("Payment", "New order")),
    control("radio", "Prepaid", 7, left=300, width=130, within=("Payment", "New order")),
    control("textbox", "Note", 8),
    button("Cancel", 9),
    button("Save", 9, left=260),
)
OPEN = [("City", "expanded")]
FIRST_ROW = {
    "Customer": "Maria",
    "Phone": "0571",
    "City": "York",
    "Date": "2026-03-18",
    "Quantity": "3",
    "Urgent": "yes",
    "Gift wrap": "no",
    "Payment": "Prepaid",
    "Note": "",
    "Region": "North",
}


@pytest.fixture
def form(tmp_path):
    return ShownForm(tmp_path, *FORM)


def outline(steps):
    """Each step as its action, what it aims at, and its value."""
    names = [step.targets[0].name or step.targets[0].text if step.targets else None for step in steps]
    values = [step.entered or step.press_keys or step.value for step in steps]
    return [tuple(filter(None, parts)) for parts in zip((step.tool for step in steps), names, values, strict=True)]


def outline_of(form, first_row=None):
    return outline(form.composed(first_row).recipe.steps)


@pytest.fixture(scope="module")
def order(tmp_path_factory):
    form = ShownForm(tmp_path_factory.mktemp("order"), *PAGE)
    form.click("New order", only=FORM)
    form.fill("Customer", "Maria")
    form.press("tab", focus="Phone")
    form.type("0599")
    form.press("backspace", "backspace", values={"Phone": "05"})
    form.type("71")
    form.click("City", flips=OPEN)
    form.type("Yo", shows=[control("option", "York", 3, within=())])
    form.click("York", hides=["York"], flips=OPEN, values={"City": ""})
    form.click("Date", shows=[button("Next month", 4, left=400, within=()), control("cell", "18", 5, left=400)])
    form.click("Next month")
    form.click("18", hides=["18", "Next month"], values={"Date": "18/03/2026"})
    form.click("More", values={"Quantity": "2"})
    form.click("More", values={"Quantity": "3"})
    form.click("Urgent", flips=[("Urgent", "checked")])
    form.click("Prepaid", flips=[("Prepaid", "checked"), ("Monthly", "checked")])
    form.click("Save", only=PAGE, briefly=[text("Order SO-1001 for Maria was saved")])
    return form


def test_the_actions_on_each_field_become_one_step_that_its_column_drives(order):
    assert outline_of(order, FIRST_ROW) == [
        ("left_click", "New order"),
        ("fill", "Customer", "${Customer}"),
        ("fill", "Phone", "${Phone}"),
        ("choose", "City", "${City}"),
        ("fill", "Date", "${Date}"),
        ("fill", "Quantity", "${Quantity}"),
        ("set", "Urgent", "${Urgent}"),
        ("set", "Gift wrap", "${Gift wrap}"),
        ("fill", "Note", "${Note}"),
        ("set", "${Payment}"),
        ("left_click", "Save"),
    ]


def test_another_row_is_written_in_the_forms_way_and_an_empty_cell_leaves_a_default(order):
    steps = order.replayed(FIRST_ROW, {"Date": "2027-01-02", "Quantity": "", "City": "", "Payment": ""})

    assert steps[4].value == "02/01/2027"
    assert [number for number, step in enumerate(steps) if step.is_skipped] == [3, 5, 9]


def test_a_field_is_known_by_role_and_name_in_its_dialog_and_by_its_label_without_a_tree(order):
    steps = order.composed(FIRST_ROW).recipe.steps
    customer, payment = steps[1].fill, steps[9].set

    assert (customer.role, customer.within, customer.text) == ("textbox", "New order", "Customer")
    assert 20 + customer.text_width / 2 + customer.offset[0] == pytest.approx(250, abs=4)
    assert payment.stated() == {"role": "radio", "name": "${Payment}", "within": "Payment", "text": "${Payment}"}


def test_the_proof_holds_for_other_rows_and_the_form_can_be_put_back(order):
    composed = order.composed(FIRST_ROW)
    steps, recovery = composed.recipe.steps, composed.recipe.recovery

    assert [(step.left_click.name, step.after.stated()) for step in steps if step.commit] == [
        ("Save", {"text": "was saved", "cleared": True})
    ]
    assert outline(recovery) == [("press_keys", ["esc"]), ("left_click", "Cancel")]
    assert all(step.optional for step in recovery)
    assert len(composed.remarks) == 1
    assert '"Region"' in composed.remarks[0]


def test_a_field_that_was_corrected_later_is_filled_once(form):
    form.fill("Customer", "Mraia")
    form.click("Prepaid", flips=[("Prepaid", "checked"), ("Monthly", "checked")])
    form.click("Monthly", flips=[("Prepaid", "checked"), ("Monthly", "checked")])
    form.click("Customer")
    form.press("ctrl+a")
    form.type("zhangsan ", value="张三")

    assert outline_of(form) == [("set", "Monthly"), ("fill", "Customer", "张三")]


def test_a_form_that_is_worked_by_keys_alone_gives_the_same_steps(form):
    form.click("City", flips=OPEN)
    form.press("down", "down")
    form.press("enter", flips=OPEN, values={"City": "York"})
    form.press("tab", "tab", "tab", focus="Urgent")
    form.press("space", flips=[("Urgent", "checked")])
    form.press("tab", "tab", focus="Save")
    form.press("enter", shows=[text("Saved")])

    assert outline_of(form) == [("choose", "City", "York"), ("set", "Urgent", "yes"), ("left_click", "Save")]


def test_enter_in_a_field_and_what_is_added_to_a_document_stay_as_they_were(tmp_path):
    form = ShownForm(tmp_path, FORM[0], control("textbox", "Letter", 1, value="Dear", states=["multiline"]))
    form.fill("Letter", " Sir")
    form.fill("Customer", "Maria")
    form.press("enter", values={"Customer": ""})
    steps = form.composed().recipe.steps

    assert outline(steps)[1:] == [("type_text", " Sir"), ("fill", "Customer", "Maria"), ("press_keys", ["enter"])]
    assert (steps[-1].commit, steps[-1].after.cleared) == (True, True)


def test_a_button_beside_a_number_that_resets_it_is_no_stepper(tmp_path):
    form = ShownForm(tmp_path, FORM[4], button("Add", 4, left=352, width=50))
    form.click("Quantity")
    form.type("7", value="7")
    form.click("Add", values={"Quantity": "1"})

    assert outline_of(form) == [("fill", "Quantity", "7"), ("left_click", "Add")]


def test_a_password_is_filled_from_its_secret(tmp_path):
    form = ShownForm(tmp_path, replace(FORM[0], password=True))
    form.click("Customer")
    form.type("{{PIN}}", value="")
    recipe = form.composed().recipe

    assert (outline(recipe.steps), recipe.secrets) == ([("fill", "Customer", "{{PIN}}")], ("PIN",))


def test_equal_values_are_told_apart_by_their_labels(form):
    form.fill("Customer", "12")
    form.fill("Phone", "12")
    composed = form.composed({"phone:": "12", "Client": "12"})

    assert ([step.value for step in composed.recipe.steps], composed.remarks[:-1]) == (["${Client}", "${phone:}"], ())


@pytest.mark.parametrize(
    ("first_row", "cause"),
    [
        ({"Buyer": "Maria", "Payer": "Maria"}, '"Buyer" or "Payer"'),
        ({"Customer": "Olga"}, 'the column "Customer" holds "Olga"'),
    ],
)
def test_an_ambiguity_is_named_and_gives_a_parameter_that_no_column_has(form, first_row, cause):
    form.fill("Customer", "Maria")
    composed = form.composed(first_row)

    assert (composed.recipe.params, composed.recipe.steps[0].value) == ({"Customer?": "Maria"}, "${Customer?}")
    assert cause in composed.remarks[0]


def test_a_date_whose_day_equals_its_month_is_not_replayed_until_a_notation_is_kept(form):
    form.fill("Date", "05/05/2026")
    composed = form.composed({"Date": "2026-05-05"})

    assert "can't be told from the month" in composed.remarks[0]
    with pytest.raises(UsageError, match="keep one of them"):
        parse_recipe(to_yaml(composed.recipe), "r.yaml", {})


def test_a_number_is_written_as_the_form_rewrote_it(form):
    form.fill("Phone", "1200")
    form.press("tab", values={"Phone": "1,200.00"}, focus="City")
    form.fill("Note", "x")

    assert form.replayed({"Price": "1200"}, {"Price": "12345.5"})[0].value == "12,345.50"


def test_a_default_that_was_right_for_the_first_row_is_still_driven(form):
    form.fill("Note", "Ring")
    first_row = {"Quantity": "1", "Payment": "Monthly", "是否Urgent": "否", "Phone": "0571"}

    assert outline_of(form, first_row)[:3] == [
        *(("fill", "Quantity", "${Quantity}"), ("set", "Urgent", "${是否Urgent}"), ("set", "${Payment}"))
    ]
    assert 'No step uses "Phone"' in form.composed(first_row).remarks[0]


def test_a_value_does_not_rename_a_dialog_or_a_button_that_has_the_same_word(form):
    form.fill("Customer", "New")
    form.fill("Note", "Save")
    form.click("Save", shows=[text("Saved")])
    steps = form.replayed({"Customer": "New", "Note": "Save"}, {"Customer": "Old", "Note": "Keep"})

    assert (steps[2].left_click.name, steps[2].left_click.within) == ("Save", "New order")


def test_save_and_the_answer_to_its_question_both_commit_and_the_notice_is_optional(form):
    ask = {"within": ("Confirm",), "key": "no"}
    question = [text("Send this order?"), button("Cancel", 5, **ask), button("OK", 5, left=260, within=("Confirm",))]
    form.fill("Customer", "Maria")
    form.click("Save", only=question)
    form.click("OK", only=[text("保存成功: SO-1002"), button("知道了", 6, within=())])
    form.click("知道了", only=FORM)
    recipe = form.composed().recipe

    assert [(step.commit, step.optional, step.after.text) for step in recipe.steps[1:]] == [
        *((True, False, "Send this order"), (True, False, "保存成功"), (False, True, None))
    ]
    clicks = [(step.left_click.name, step.left_click.within) for step in recipe.recovery if step.left_click]
    assert clicks == [("知道了", None), ("Cancel", "Confirm")]


def test_a_form_that_stays_open_is_reset_and_text_that_was_there_proves_nothing(tmp_path):
    form = ShownForm(tmp_path, *FORM, button("Reset", 9, left=370), text("Saved order 11", key="status"))
    form.fill("Customer", "Maria")
    form.click("Save", shows=[text("Saved order 12", key="status")], briefly=[text("Saving…", 10)])
    composed = form.composed()

    assert composed.recipe.steps[-1].after.stated() == {"changed": True}
    assert "nothing on screen proved it" in composed.remarks[0]
    assert outline(composed.recipe.recovery)[-1] == ("left_click", "Reset")


@pytest.mark.parametrize("tree", [True, False], ids=["a run's controls", "no controls"])
def test_without_listings_a_yes_no_column_drives_its_box_and_the_rest_is_read(tmp_path, tree):
    form = ShownForm(tmp_path, *PAGE, tree=tree, listings=False)
    form.click("New order", only=FORM)
    form.click("Urgent", flips=[("Urgent", "checked")])
    form.fill("Customer", "Maria")
    form.click("Save", only=[*PAGE, text("Order 1001 saved")])
    recipe = form.composed({"Customer": "Maria", "Urgent": "yes", "Gift wrap": "no"}).recipe

    assert outline(recipe.steps)[1:3] == [("set", "Urgent", "${Urgent}"), ("set", "Gift wrap", "${Gift wrap}")]
    assert outline(recipe.steps)[-2][-1] == "${Customer}"
    assert (recipe.steps[-1].commit, recipe.steps[-1].after.text) == (True, "saved")
    assert outline(recipe.recovery)[-1] == ("left_click", "Cancel")


def test_without_controls_a_corrected_typo_gives_the_text_that_stayed(tmp_path):
    form = ShownForm(tmp_path, *FORM, tree=False)
    form.fill("Phone", "0599")
    form.press("backspace", "backspace", values={"Phone": "05"})
    form.type("71")

    assert outline_of(form, {"Phone": "0571"}) == [("left_click", "Phone"), ("type_text", "${Phone}")]


@pytest.mark.parametrize("tree", [True, False])
def test_a_key_of_a_calculator_that_changes_no_pixel_is_kept(tmp_path, tree):
    keys = [button(name, 2, left=150 + 70 * index, width=60) for index, name in enumerate("7*")]
    form = ShownForm(tmp_path, *keys, tree=tree, listings=False)
    form.click("7", shows=[text("7", 0, key="display")])
    form.click("*")
    form.click_at(500, 400)
    form.click("7")
    steps = form.composed().recipe.steps

    assert [step.after.changed for step in steps] == [True, False, False]
    assert steps[0].left_click != steps[1].left_click


@pytest.mark.parametrize(("drawn", "name"), [("○预付", "预付"), ("+ 新增订单", "新增订单")])
def test_a_mark_before_a_label_is_no_part_of_its_anchor(tmp_path, drawn, name):
    form = ShownForm(tmp_path, button(drawn, 1, width=140), tree=False)
    form.click(drawn, shows=[text("Next")])

    assert form.composed().recipe.steps[0].left_click.stated() == {"text": name}


def test_a_cell_of_a_spreadsheet_is_known_by_its_address(tmp_path):
    form = ShownForm(tmp_path, control("cell", "B3", 2, value="1200"), listings=False)
    form.click("B3", shows=[text("B3", 0, key="name box")])

    assert form.composed().recipe.steps[0].left_click.stated() == {"role": "cell", "name": "B3"}


@pytest.mark.parametrize("labels", [("Cancel", "OK"), ("是", "否"), ("Yes", "No")])
def test_the_second_button_of_a_dialog_is_known_by_its_own_label(tmp_path, labels):
    buttons = [button(name, 4, left=150 + 76 * index, width=70) for index, name in enumerate(labels)]
    form = ShownForm(tmp_path, *buttons, text("Keep the changes?", 2), tree=False)
    form.click(labels[1], only=PAGE)

    assert form.composed().recipe.steps[0].left_click.stated() == {"text": labels[1]}


@pytest.mark.parametrize("tree", [True, False])
def test_an_option_is_chosen_in_its_own_list_whatever_the_table_behind_it_shows(tmp_path, tree):
    behind = [text("York", 4, left=420, key="cell"), text("Olga", 4, left=20)]
    form = ShownForm(tmp_path, replace(FORM[2], value="Choose one"), *behind, tree=tree, listings=False)
    form.click("City", flips=OPEN, shows=[control("option", "Paris", 3), control("option", "York", 4)])
    form.click("York", flips=OPEN, hides=["Paris", "York"], values={"City": "York"})

    assert outline_of(form) == [("choose", "City", "York")]


def test_one_of_several_equal_buttons_is_known_by_its_row_which_follows_the_column(tmp_path):
    rows = [
        (text(name, row, left=20, width=100), button("Open", row, key=row)) for row, name in ((1, "Olga"), (2, "Tom"))
    ]
    form = ShownForm(tmp_path, *rows[0], *rows[1])
    form.click(2, only=FORM)
    [step] = form.replayed({"Who": "Tom"}, {"Who": "Ann"})

    assert (step.left_click.name, step.left_click.row) == ("Open", "Ann")


@pytest.mark.parametrize("told", [None, "Date"], ids=["nothing", "the field behind"])
@pytest.mark.parametrize("leaves", ["value", "text"])
def test_an_option_that_a_slow_tree_misnames_is_still_the_choice(form, told, leaves):
    option = control("option", "Lisbon", 3, within=())
    form.click("City", flips=OPEN)
    form.type("Lis", shows=[option])
    drawn = [text("Lisbon", 2, left=160, width=60, key="drawn")] * (leaves == "text")
    closed = {"hides": ["Lisbon"], "shows": drawn, "flips": OPEN, "values": {"City": "" if drawn else "Lisbon"}}
    form.act("left_click", {}, form.controls.get(told), (option.area.centre,), **closed)
    form.click("Urgent", flips=[("Urgent", "checked")])

    assert outline_of(form) == [("choose", "City", "Lisbon"), ("set", "Urgent", "yes")]


def test_a_click_with_no_name_between_fields_is_pointed_out(form):
    form.fill("Customer", "Maria")
    form.click_at(*form.controls["More"].area.centre, shows=[button("Less", 4, left=450)])
    form.fill("Note", "Fragile")

    assert any(remark.startswith("Step 2 clicks something") for remark in form.composed().remarks)


def test_a_click_that_only_gives_a_field_the_keyboard_promises_no_change(tmp_path):
    form = ShownForm(tmp_path, *FORM, tree=False)
    form.click("Customer", values={"Customer": "|"})
    form.act("hotkey", {"keys": ["ctrl", "a"]}, None)
    form.type("Maria", value="Maria")

    assert not form.composed().recipe.steps[0].after.changed


def test_where_escape_would_close_the_application_a_message_box_gets_its_ok_only_after_cancel(tmp_path):
    form = ShownForm(tmp_path, *PAGE)
    form.window = replace(form.window, kind="dialog")
    form.click("New order", only=FORM)
    form.fill("Customer", "Maria")
    form.click("Save", only=[text("Order saved", 3), button("OK", 5, within=())])
    form.click("OK", only=PAGE)

    assert outline(form.composed().recipe.recovery) == [("left_click", name) for name in ("Cancel", "OK", "Cancel")]


def test_a_toast_that_no_listing_caught_is_read_from_the_screen(form):
    form.fill("Customer", "Maria")
    form.click("Save", only=[*PAGE, text("Order saved")])
    form.miss("Order saved")

    assert form.composed().recipe.steps[-1].after.text == "Order saved"


def test_a_click_into_a_field_that_the_tree_missed_belongs_to_the_typing(form):
    form.click_at(*form.controls["Customer"].area.centre)
    form.act("type_text", {"text": "Maria"}, form.controls["Customer"], values={"Customer": "Maria"})

    assert outline_of(form) == [("fill", "Customer", "Maria")]


@pytest.mark.parametrize(("left", "skipped"), [({"Customer": "", "Quantity": "1"}, True), ({}, False)])
def test_an_empty_cell_leaves_a_field_alone_only_if_the_row_before_is_gone_from_it(form, left, skipped):
    form.fill("Customer", "Maria")
    form.click("Quantity")
    form.type("3", value="3")
    form.click("Save", shows=[text("Order saved")], values=left)

    steps = form.replayed({"Customer": "Maria", "Quantity": "3"}, {"Customer": "Li", "Quantity": ""})

    assert (steps[1].fill.name, steps[1].value, steps[1].is_skipped) == ("Quantity", "", skipped)

"""Recipes of format 2 on real pages, judged by what each page logged."""

from pathlib import Path

import pytest

from gui_operator.agent.loop import Agent
from gui_operator.entries import Intent, Note
from gui_operator.evidence import journal
from gui_operator.models.connect import connect
from gui_operator.recipes.loading import RecipeFile
from gui_operator.recipes.replay import recover, replay_recipe
from gui_operator.recipes.verdict import MAY_BE_SAVED, row_verdict, verdict_of
from gui_operator.settings.values import Settings
from tests.support.model_server import call
from tests.support.waiting import eventually

pytestmark = [pytest.mark.x11, pytest.mark.usefixtures("patient_tree")]

SAMPLE = RecipeFile.read(Path(__file__).parents[1] / "samples" / "recipe-format-2.yaml")
FORM = """<title>Orders</title><style>body{font:16px sans-serif}input,button,select{font:inherit}</style>
<form id=form aria-label="New order" autocomplete=off>
<p><label>Customer <input id=customer></label> <label>Date <input id=date></label>
<p><label>City <select id=city><option><option>New York<option>York</select></label>
<p><label><input id=rush type=checkbox>Rush</label>
<label><input id=invoice type=checkbox checked onclick="log('invoice clicked')">Invoice</label>
<p><label><input type=radio name=pay value=Monthly checked>Monthly</label>
<label><input type=radio name=pay value=Prepaid>Prepaid</label>
<p><label>Note <input id=note value=none></label>
<p><button id=save type=button onclick="answer()">Save</button> <button type=reset>Reset</button></form>
<p id=said></p><p id=number></p>
<script>
const say = (text, color) => { said.textContent = text; said.style.color = color };
const store = () => log([customer.value, date.value, city.value, rush.checked, form.pay.value, note.value]);
var answer = () => { store(); form.reset(); say('Order saved'); number.textContent = 'Number: SO-1O07' };
</script>"""
FILL = "- fill: {role: textbox, name: Customer}\n  value: ${Customer}\n"
SAVE = "- left_click: {role: button, name: Save}\n  commit: true\n  after: {text: Order saved, cleared: true}\n"
MARIA = ["Maria", "", "", False, "Monthly", "none"]
NOTICE = """<div id=notice role=dialog aria-modal=true aria-label=News style="position:fixed;inset:0;background:#eee">
<p>Prices change in May<p><button onclick="notice.remove()">Later</button></div>"""


def recipe_of(steps):
    return RecipeFile(f"format: 2\nparams: {{Customer: Maria}}\nsteps:\n{steps}", "order.yaml")


@pytest.fixture
def show(browser):
    def open_form(script="", more=""):
        browser.open(f"{FORM}{more}<script>{script}</script>")
        eventually(lambda: (seen := browser.desktop.controls.listing()) and any(c.within for c in seen.controls))

    return open_form


@pytest.fixture
def replay(browser, tmp_path):
    def run(source, *, model=None, from_step=1, out="run"):
        scripted = {"model": "scripted", "base_url": model.base_url, "judge": False} if model else {}
        settings = Settings(out=tmp_path / out, **scripted)
        repairer = (lambda run: Agent(run, connect(settings)).repair()) if model else None
        options = {"from_step": from_step, "repairer": repairer, "source": source, "desktop": browser.desktop}
        return replay_recipe(source.filled({}), settings, **options), row_verdict(tmp_path / out)

    return run


def test_the_sample_of_format_2_keeps_replaying_and_a_kill_at_any_line_is_told_rightly(browser, show, replay, tmp_path):
    show()
    outcome, verdict = replay(SAMPLE)

    assert (outcome.status, outcome.model_calls) == ("done", 0), outcome.summary
    assert browser.logged == [["Maria", "04/03/2026", "York", True, "Prepaid", "none"]]
    assert (verdict.status, verdict.values) == ("done", {"Order number": "SO-1O07"})
    entries = journal.read(tmp_path / "run")
    click = max(index for index, entry in enumerate(entries) if isinstance(entry, Intent))
    proof = next(index for index, each in enumerate(entries) if isinstance(each, Note) and each.kind == "committed")
    told = [verdict_of(entries[: index + 1]).status for index in range(len(entries))]
    assert told == ["blocked"] * click + ["unknown"] * (proof - click) + ["done"] * (len(entries) - proof)


def test_a_rejected_row_is_blocked_in_the_applications_words_and_the_form_is_put_back(browser, show, replay, tmp_path):
    show("answer = () => say('Maria is on credit hold', 'red')")
    _, verdict = replay(recipe_of(FILL + SAVE))

    assert verdict.status == "blocked"
    assert verdict.reason == 'The application rejected it: "Maria is on credit hold"'
    assert recover(SAMPLE.filled({}), Settings(out=tmp_path / "back"), desktop=browser.desktop).status == "done"
    assert browser.evaluate("customer.value") == ""


def test_recovery_gets_past_a_calendar_that_a_killed_row_left_open(browser, show, tmp_path):
    show(
        "date.value = '04/03'; date.focus(); date.onblur = () => calendar.remove()",
        more='<div id=calendar style="position:fixed;inset:60px 0 0;background:#eee">March</div>',
    )

    assert recover(SAMPLE.filled({}), Settings(out=tmp_path / "back"), desktop=browser.desktop).status == "done"
    assert browser.evaluate("date.value") == ""


@pytest.mark.parametrize(
    ("answer", "quoted"),
    [
        ("", ""),
        ("say('The request timed out', 'red')", "timed out"),
        ("say('Queued for review')", "Queued for review"),
        ("form.reset(); say('The printer is out of paper', 'red')", ""),
    ],
)
def test_a_commit_with_neither_proof_nor_a_plain_refusal_may_have_saved(browser, show, replay, answer, quoted):
    show(f"answer = () => {{ store(); {answer} }}")
    outcome, verdict = replay(recipe_of(f"{FILL}{SAVE.replace('text: Order saved, ', '')}  timeout: 1"))

    assert (verdict.status, browser.logged) == ("unknown", [MARIA])
    assert outcome.summary.startswith(MAY_BE_SAVED)
    assert quoted in verdict.reason


def test_a_value_that_the_form_changed_later_stops_the_row_and_no_model_is_asked(browser, show, replay, model_server):
    show("rush.onclick = () => { customer.replaceWith(customer.cloneNode()); customer.value = 'Mario' }")
    server = model_server([])
    _, verdict = replay(recipe_of(f"{FILL}- set: {{name: Rush}}\n{SAVE}  timeout: 0"), model=server)

    assert (verdict.status, browser.logged, server.requests) == ("blocked", [], [])
    assert 'to hold "Maria". Actual: it holds "Mario"' in verdict.reason


def test_a_button_is_waited_for_until_it_is_enabled_and_known_by_its_caption_beside_an_icon(browser, show, replay):
    show(
        "save.disabled = true; save.innerHTML = '<i role=img aria-label=loading></i> Save';"
        "customer.onblur = () => setTimeout(() => save.disabled = false, 1500)",
        more="""<button onclick="log('discarded')">Don't Save</button>""",
    )
    _, verdict = replay(recipe_of(FILL + SAVE))

    assert (verdict.status, browser.logged) == ("done", [MARIA]), verdict.reason


def test_an_option_is_taken_from_its_own_list_and_not_from_the_page_beneath(browser, show, replay):
    show(
        "town.onclick = () => list.hidden = false;"
        "list.onclick = event => { town.value = event.target.textContent; list.hidden = true; log(town.value) }",
        more="""<label>Town <input id=town role=combobox readonly></label>
        <div id=list role=listbox hidden><div role=option>Porto Alegre</div><div role=option>Porto</div></div>
        <table><tr><td onclick="log('cell')">Porto</table>""",
    )
    outcome, _ = replay(recipe_of("- choose: {name: Town}\n  value: Porto"))

    assert (outcome.status, browser.logged) == ("done", ["Porto"]), outcome.summary


def test_a_deviation_quotes_the_form_and_not_the_toolbar_and_from_step_goes_on(browser, show, replay):
    show("save.textContent = 'Store'")
    outcome, _ = replay(recipe_of(f"{FILL}{SAVE}  timeout: 0"))

    assert '"Store"' in outcome.summary
    assert not any(word in outcome.summary for word in ("127.0.0.1", "Reload", "Bookmark"))
    assert "--from-step 2" in outcome.suggestion
    browser.evaluate("save.textContent = 'Save'; customer.value = 'Olga'")
    assert replay(recipe_of(FILL + SAVE), from_step=2, out="again")[1].status == "done"
    assert browser.logged == [["Olga", *MARIA[1:]]]


def test_a_model_clears_the_way_and_its_repair_serves_the_next_row(browser, show, replay, model_server, tmp_path):
    show(more=NOTICE)
    server = model_server([call("click_text", text="Later")])
    outcome, verdict = replay(recipe_of(f"{FILL}  timeout: 0\n{SAVE}"), model=server)

    assert (verdict.status, outcome.model_calls, browser.logged) == ("done", 1, [MARIA]), verdict.reason
    assert ">deviation<" in (tmp_path / "run" / "report.html").read_text("utf-8")
    repaired = RecipeFile.read(Path(verdict.repaired)).filled({"Customer": "Olga"})
    added, fill, _ = repaired.steps
    assert (added.left_click.name, added.optional, fill.value) == ("Later", True, "Olga")


def test_a_renamed_button_that_the_model_clicks_itself_saves_once(browser, show, replay, model_server):
    show("save.textContent = 'Store'")
    server = model_server([call("click_text", text="Store"), call("finish", status="done", summary="It is Store.")])
    _, verdict = replay(recipe_of(f"{FILL}{SAVE}  timeout: 0"), model=server)

    assert (verdict.status, browser.logged) == ("done", [MARIA]), verdict.reason
    save = RecipeFile.read(Path(verdict.repaired)).filled({}).steps[1]
    assert (save.left_click.name, save.commit) == ("Store", True)


def test_after_a_model_has_pressed_enter_the_recipe_does_not_save_as_well(browser, show, replay, model_server):
    show("save.hidden = true; customer.onkeyup = ({key}) => { if (key == 'Enter') store(), save.hidden = false }")
    server = model_server([call("press_keys", keys=["enter"])])
    steps = f"{FILL}- move_mouse: {{name: Save}}\n  timeout: 0\n  after: {{}}\n{SAVE}"
    _, verdict = replay(recipe_of(steps), model=server)

    assert (verdict.status, browser.logged) == ("unknown", [MARIA])


def test_a_box_whose_text_turned_the_page_is_not_held_against_the_commit(browser, show, replay):
    turn = "onchange=\"document.title = 'Branch ' + value; value = ''\""
    show(more=f"<p><label>Go to <input {turn}></label>")
    going = "- fill: {role: textbox, name: Go to}\n  value: North\n- press_keys: [enter]\n  after: {title: North}\n"
    outcome, _ = replay(recipe_of(going + FILL + SAVE))

    assert (outcome.status, browser.logged) == ("done", [MARIA]), outcome.summary

"""`replay --rows` on a real window, judged by what the application did."""

import os
import signal
from contextlib import closing

import openpyxl
import pytest

from gui_operator.geometry import Size
from tests.batch.fleet import Fleet
from tests.panel.person import PATIENCE, PersonAtPanel
from tests.support.command import gui_operator, printed_json, start_gui_operator
from tests.support.orders import orders_on
from tests.support.waiting import eventually

pytestmark = pytest.mark.x11

RECIPE = """
format: 2
task: Apply a customer.
params: {Customer: Maria}
steps:
- left_click: {text: Customer, offset: [200, 0]}
  clicks: 3
  after: {}
- type_text: ${Customer}
- left_click: {text: Apply}
  commit: true
  after: {text: 'Applied ${Customer}'}
recovery:
- left_click: {text: Open, row: Lemons}
"""


@pytest.fixture(scope="module")
def orders():
    with orders_on(Size(1024, 600), (40, 40)) as opened:
        yield opened


@pytest.fixture
def command(tmp_path):
    def for_sheet(*customers):
        (tmp_path / "apply.yaml").write_text(RECIPE)
        (tmp_path / "names.csv").write_text("\n".join(["Customer", *customers]))
        return "replay", tmp_path / "apply.yaml", "--rows", tmp_path / "names.csv", "--out", tmp_path / "out", "--json"

    return for_sheet


def statuses(tmp_path):
    return [row[1] for row in openpyxl.load_workbook(tmp_path / "out/results.xlsx").active.values][1:]


def test_a_killed_job_is_recovered_and_goes_on_with_the_row_in_the_panel(orders, command, tmp_path):
    environment, earlier, presses = os.environ | orders.environment, len(orders.done), orders.presses
    arguments = (*command("Maria", "Nadia", "Oscar"), "--start-row", 3)
    with start_gui_operator(*arguments, env=environment) as killed:
        eventually(lambda: orders.presses > presses, PATIENCE)
        killed.send_signal(signal.SIGKILL)
    with (
        start_gui_operator(*arguments, "--panel", env=environment | {"LANGUAGE": "en"}) as second,
        closing(PersonAtPanel(environment)) as person,
    ):
        person.find("Row")
        _, errors = second.communicate(timeout=2 * PATIENCE)
    assert orders.done[earlier:] == ["Showing Lemons", "Applied Nadia", "Applied Oscar"], errors
    assert (second.returncode, statuses(tmp_path)) == (0, ["skipped", "done", "done"])


def test_a_worker_enters_rows_with_no_model_and_sends_back_the_evidence(orders, command, tmp_path):
    earlier = len(orders.done)
    with Fleet(tmp_path) as fleet:
        fleet.start_scheduler()
        fleet.start_worker(**{name: orders.environment[name] for name in ("DISPLAY", "XAUTHORITY")})
        done = gui_operator(*command("Petra"), "--scheduler", fleet.url, env=fleet.environment)
    assert (printed_json(done)["statuses"], orders.done[earlier:]) == ({"done": 1}, ["Applied Petra"]), done.stderr
    assert list(tmp_path.glob("out/runs/row-2-*/report.html"))

"""The rows benchmark must notice each way in which a job can go wrong."""

from datetime import date

import pytest

from benchmarks.rows.score import Reported, score, seconds_per_row
from benchmarks.rows.sheet import seeded_rows

SHOWN, FIRST, REFUSED, SECOND, THIRD = ROWS = seeded_rows("zh", (), 3, 1, 1, date(2026, 3, 1))


def test_a_faultless_job_has_every_row_proved_or_rejected():
    results = {row.number: Reported("done") for row in (FIRST, SECOND, THIRD)}
    results[REFUSED.number] = Reported("blocked", f'The application says "{REFUSED.rejection}".')

    total = score(ROWS, [row.order for row in (SHOWN, FIRST, SECOND, THIRD)], results)

    assert (total.proved, total.rejected, total.remarks, total.harmless) == ([4, 6, 7], [5], [], True)


@pytest.mark.parametrize(
    ("saved", "status", "faults"),
    [
        ([FIRST.order, FIRST.order], "unknown", {"saved_twice"}),
        ([SHOWN.order], "blocked", {"saved_twice"}),
        ([FIRST.order | {"gift": not FIRST.order["gift"]}], "done", {"saved_wrong", "reported_wrongly"}),
        ([], "done", {"reported_wrongly"}),
        ([FIRST.order], "blocked", {"reported_wrongly"}),
        ([FIRST.order], "not run", {"reported_wrongly"}),
        ([FIRST.order], "unknown", set()),
        ([], "unknown", set()),
    ],
)
def test_each_fault_is_counted(saved, status, faults):
    total = score(ROWS, [SHOWN.order, *saved], {FIRST.number: Reported(status)})

    assert {name for name in ("saved_wrong", "saved_twice", "reported_wrongly") if getattr(total, name)} == faults
    assert not total.proved


def test_a_rejection_counts_only_with_the_forms_own_message():
    assert not score(ROWS, [SHOWN.order], {REFUSED.number: Reported("blocked", "Step 9 failed.")}).rejected


def test_a_rows_time_leaves_out_starts_and_rejected_rows():
    saves = zip((SHOWN, FIRST, SECOND, THIRD), (0, 100, 130, 142), strict=True)

    assert seconds_per_row(ROWS, [{"order": row.order, "time": time} for row, time in saves], [50]) == [12]

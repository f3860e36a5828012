"""What is kept to save time changes no result, whatever state the cache is in."""

import pytest

from gui_operator.evidence.report import page, write_report
from gui_operator.files import cache_folder
from gui_operator.vision import ocr
from gui_operator.vision.ocr import models
from tests.support.drawing import Canvas


@pytest.fixture(autouse=True)
def own_cache(private_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    yield
    page._templates.cache_clear()


def files():
    return {path: path.stat().st_mtime_ns for path in cache_folder().iterdir()}


def in_each_state(result):
    """The result with an empty cache, a full one, a damaged one and one that can't be written."""
    results, first = [result()], files()
    results.append(result())
    assert files() == first != {}
    for path in first:
        path.write_bytes(path.read_bytes()[:100])
    results.append(result())
    assert all(path.stat().st_size > 100 for path in first)
    cache_folder().rename(cache_folder().with_name("moved"))
    cache_folder().write_text("A file is in the folder's place.")
    return [*results, result()]


def test_the_networks_read_alike():
    numbers = iter(range(4))

    def reading():
        models._load.cache_clear()
        canvas, number = Canvas(220, 60), next(numbers)  # New pixels, for which no answer is remembered.
        canvas.text(20, 20, f"订单 Total 411{number}")
        return "".join(box.text for box in ocr.read(canvas.frame())).replace(" ", "") == f"订单Total411{number}"

    assert in_each_state(reading) == [True] * 4


def test_the_report_is_the_same(fake_run):
    run = fake_run()

    def report():
        page._templates.cache_clear()
        return write_report(run.path).read_bytes()

    assert len(set(in_each_state(report))) == 1

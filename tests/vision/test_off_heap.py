import tracemalloc

import numpy as np
import pytest

from gui_operator.geometry import Rect
from gui_operator.vision.ocr.models import text_mask
from gui_operator.vision.off_heap import off_heap
from gui_operator.vision.thumbnail import Thumbnail
from tests.support.stage import blank


@pytest.mark.parametrize("shape", [(0, 5), (1, 1), (270, 1920)])
def test_a_copy_has_the_same_values(shape):
    array = np.random.default_rng(1).integers(0, 256, shape, np.uint8)[:, ::-1]
    assert np.array_equal(off_heap(array), array)


def test_thumbnails_and_remembered_text_masks_leave_no_array_on_the_heap():
    frame, chance = blank(Rect(0, 0, 1920, 1080)), np.random.default_rng(2)
    first, second = chance.integers(0, 256, (2, 64, 256, 3), np.uint8)
    text_mask(first)  # Loads the networks.
    tracemalloc.start()
    try:
        thumbnail = Thumbnail.of(frame)
        text_mask(second)
        arrays = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)])
    finally:
        tracemalloc.stop()
    assert thumbnail.green.shape == (270, 1920)
    assert [trace.size for trace in arrays.traces] == []

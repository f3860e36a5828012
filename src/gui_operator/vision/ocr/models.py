"""The two networks that the rapidocr wheel ships, run directly.

rapidocr's own pipeline takes two seconds to import, shrinks a 4K screen, logs, and downloads a model that it misses.
Here nothing is fetched or printed, and pixels that were read once are not read again.
"""

import functools
import hashlib
import importlib.util
import os
import threading
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from gui_operator.errors import DesktopError
from gui_operator.vision.ocr.deadline import require_time
from gui_operator.vision.ocr.optimised import open_network
from gui_operator.vision.off_heap import off_heap

Pixels = NDArray[np.uint8]
"""Height by width by blue, green and red."""
T = TypeVar("T")

DETECTOR_STRIDE = 32  # The detector takes only sides that are multiples of this.
LINE_HEIGHT = 48  # The recogniser's input height.
STEP_WIDTH = 8  # The recogniser answers once for this many columns.
MAX_THREADS = 4  # More gain little on crops, and take the processor from the application being worked.
REMEMBERED_TILES = 400  # Three 4K screens; a tile is at most 16 kB.


class Symbol(NamedTuple):
    """One recognised character, and the column of the line's image where it was seen."""

    text: str
    column: float
    confidence: float


class Networks(NamedTuple):
    detector: Any
    recogniser: Any
    alphabet: list[str]


_loading = threading.Lock()


def networks() -> Networks:
    """Loaded once, by whichever thread asks first."""
    with _loading:
        return _load()


@functools.cache
def _load() -> Networks:
    try:
        detector, recogniser = _session("det"), _session("rec")
        characters = recogniser.get_modelmeta().custom_metadata_map["character"].splitlines()
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise DesktopError(
            f"Text recognition could not start ({error}). Reinstall the packages rapidocr and onnxruntime; "
            "on Windows, also install the Microsoft Visual C++ Redistributable."
        ) from error
    return Networks(detector, recogniser, ["", *characters, " "])


def _session(task: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import, before the call below can be made.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    return open_network(_model_file(task), _options)


def _options() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(MAX_THREADS, os.cpu_count() or 1)
    options.enable_cpu_mem_arena = False  # The arena would keep the memory of the largest image for ever.
    options.enable_mem_pattern = False  # A pattern would be kept for each width of line.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


def _model_file(task: str) -> Path:
    package = importlib.util.find_spec("rapidocr")
    folders = (package and package.submodule_search_locations) or []
    found = [path for folder in folders for path in Path(folder).glob(f"models/*_{task}_*.onnx")]
    if not found:
        raise FileNotFoundError(f"the rapidocr package holds no {task} model")
    return max(found)


def remembered(limit: int) -> Callable[[Callable[[Pixels], T]], Callable[[Pixels], T]]:
    """Keep the latest `limit` answers under a digest of the pixels, so that no image is held."""

    def decorate(compute: Callable[[Pixels], T]) -> Callable[[Pixels], T]:
        answers: OrderedDict[tuple[tuple[int, ...], bytes], T] = OrderedDict()
        lock = threading.Lock()

        @functools.wraps(compute)
        def recall(image: Pixels) -> T:
            key = (image.shape, hashlib.sha256(image.tobytes()).digest())
            with lock:
                if key in answers:
                    answers.move_to_end(key)
                    return answers[key]
            answer = compute(image)
            with lock:
                answers[key] = answer
                if len(answers) > limit:
                    answers.popitem(last=False)
            return answer

        return recall

    return decorate


def _run(network: Any, image: NDArray[Any]) -> NDArray[np.float32]:
    require_time()
    batch = image.transpose(2, 0, 1)[np.newaxis].astype(np.float32) / 127.5 - 1
    answer: NDArray[np.float32] = network.run(None, {"x": batch})[0][0]
    return answer


def text_mask(image: Pixels) -> NDArray[np.uint8]:
    """1 along the middle of each line of text, else 0."""
    return np.unpackbits(_packed_mask(image), axis=1, count=image.shape[1])


@remembered(REMEMBERED_TILES)
def _packed_mask(image: Pixels) -> NDArray[np.uint8]:
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(image, 0, -height % DETECTOR_STRIDE, 0, -width % DETECTOR_STRIDE, cv2.BORDER_REPLICATE)
    likelihood = _run(networks().detector, padded)[0, :height, :width]
    return off_heap(np.packbits(likelihood > 0.3, axis=1))  # The threshold that the model is published with.


def recognise(image: Pixels) -> tuple[Symbol, ...]:
    """The characters in the image of one line."""
    scale = LINE_HEIGHT / image.shape[0]
    scaled = cv2.resize(image, (max(1, round(image.shape[1] * scale)), LINE_HEIGHT), interpolation=cv2.INTER_CUBIC)
    padding = 2 * STEP_WIDTH - scaled.shape[1] % STEP_WIDTH
    _, recogniser, alphabet = networks()
    steps = _run(recogniser, cv2.copyMakeBorder(scaled, 0, 0, 0, padding, cv2.BORDER_REPLICATE))
    best, confidences = steps.argmax(axis=1), steps.max(axis=1)
    # A character is a run of equal answers; the answer 0 means none.
    runs = np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1)
    return tuple(
        Symbol(alphabet[best[run[0]]], (float(run.mean()) + 0.5) * STEP_WIDTH / scale, float(confidences[run].max()))
        for run in runs
        if best[run[0]]
    )

"""Most of a network's loading is its optimisation for this processor, so the result is kept in the user's cache."""

import hashlib
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2

from gui_operator.files import cache_folder

_PROVIDERS = ["CPUExecutionProvider"]
_WITHOUT_COPYING = ("session.use_memory_mapped_ort_model", "session.use_ort_model_bytes_for_initializers")
"""The weights are used where they lie in the file, so a kept copy is only ever replaced, never rewritten."""


def open_network(model: Path, options: Callable[[], Any]) -> Any:
    """A kept copy that is missing or damaged is made again. A cache that can't be written costs only time."""
    import onnxruntime

    made_for = f"{onnxruntime.__version__} {cv2.getCPUFeaturesLine()} {model.stat().st_size}"
    kept = cache_folder() / f"{model.stem}.{hashlib.sha256(made_for.encode()).hexdigest()[:16]}.ort"
    with suppress(Exception):  # onnxruntime's errors share no narrower base.
        as_it_is = options()
        as_it_is.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        for setting in _WITHOUT_COPYING:
            as_it_is.add_session_config_entry(setting, "1")
        return onnxruntime.InferenceSession(kept, as_it_is, providers=_PROVIDERS)
    with suppress(Exception):
        return _optimised_and_kept(model, options(), kept)
    return onnxruntime.InferenceSession(model, options(), providers=_PROVIDERS)


def _optimised_and_kept(model: Path, options: Any, kept: Path) -> Any:
    """Copies for other versions go, and so do the drafts of killed processes."""
    import onnxruntime

    kept.parent.mkdir(parents=True, exist_ok=True)
    for old in kept.parent.glob(f"{model.stem}.*.ort"):
        old.unlink(missing_ok=True)
    draft = kept.with_suffix(f".{secrets.token_hex(4)}.ort")
    options.optimized_model_filepath = str(draft)
    try:
        network = onnxruntime.InferenceSession(model, options, providers=_PROVIDERS)
        with suppress(OSError):
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(kept)
    finally:
        draft.unlink(missing_ok=True)
    return network

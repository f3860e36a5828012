"""Memory for the arrays that are kept from round to round."""

import mmap

import numpy as np
from numpy.typing import NDArray


def off_heap(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A copy in pages of its own, which go back to the system when it is dropped.

    On the heap, a kept array splits the gap that a round's large buffers left. The next round's buffers no longer fit
    there, so the process grows although it holds no more.
    """
    copy = np.ndarray(array.shape, np.uint8, buffer=mmap.mmap(-1, max(1, array.size)))
    copy[...] = array
    return copy

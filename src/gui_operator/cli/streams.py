"""A closed pipe or terminal ends the output, and not the program."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

# A closed pipe, the same as Windows reports it, and a closed terminal.
_READER_GONE = (errno.EPIPE, errno.EINVAL, errno.EIO)


@contextmanager
def reader_may_leave(stream: IO[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _READER_GONE:
            raise
        discard_output(stream)


def discard_output(stream: IO[str]) -> None:
    """Python flushes the stream again at exit, and a failure there would replace the exit code."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)

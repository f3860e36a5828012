import contextlib

import pytest


@pytest.fixture
def disk_full_at():
    """Inside `with disk_full_at(size)`, the kernel tears any write that takes a file beyond `size` bytes."""
    resource = pytest.importorskip("resource")

    @contextlib.contextmanager
    def limit(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limit

import time


def eventually(condition, seconds=30):
    """The first true value of `condition`. The limit is far above need, so that no test depends on speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never became true: {condition}"
        time.sleep(0.02)
    return value

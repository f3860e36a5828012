from importlib.util import find_spec

# The Windows Python that runs under Wine is built without the `batch` extra.
_NEED_DASK = ["test_batch_folder.py", "test_dispatch.py", "test_fleet.py", "test_rows_on_a_window.py"]
collect_ignore = [] if find_spec("distributed") else _NEED_DASK

"""The connection to the workers. Whoever can reach a dask scheduler can run code on all of them, hence TLS."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import dask.config
from distributed import Client, LocalCluster
from distributed.utils import get_mp_context

from gui_operator.errors import UsageError

_LOOPBACK = "127.0.0.1"
_TLS_VARIABLES = "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY"
_QUIET = {
    # Dask serves HTTP even without a dashboard; this leaves it nothing to serve.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # Sampling every thread's stack 100 times a second takes the processor from the desktops.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
}


@contextmanager
def local_cluster(workers: int) -> Iterator[Client]:
    """On loopback, with a certificate of its own, so that other users of this machine can't send it work."""
    with (
        dask.config.set(_QUIET),
        _shared_imports(),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=_LOOPBACK,
            security=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
            memory_limit=0,  # Over its limit, a worker would be killed in the middle of a task.
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def _shared_imports() -> Iterator[None]:
    """Imports take seconds of processor time. Where processes can fork, all workers together pay that once."""
    method = "forkserver" if sys.platform == "linux" else "spawn"
    with dask.config.set({"distributed.worker.multiprocessing-method": method}):
        get_mp_context().set_forkserver_preload(["gui_operator.batch.worker", "gui_operator.models.apis.chat"])
        yield


@contextmanager
def remote_cluster(url: str) -> Iterator[Client]:
    _check_address(url)
    try:
        client = Client(url, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise UsageError(
            f"The scheduler at {url} can't be used ({error.__cause__ or error}). "
            f"Check that it runs, and the files named by {_TLS_VARIABLES}."
        ) from None
    with client:
        yield client


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("tls", "tcp") and parts.hostname and parts.port
    except ValueError:
        whole = False
    if not whole:
        raise UsageError("Write --scheduler as tls://HOST:PORT, such as tls://scheduler.example:8786.")
    if parts.scheme == "tcp" and parts.hostname not in (_LOOPBACK, "localhost", "::1"):
        raise UsageError(f"{url} is unencrypted, so anyone on the network could work the desktops. Use tls://.")
    if parts.scheme == "tls" and not dask.config.get("distributed.comm.tls.ca-file"):
        raise UsageError(f"No certificates are set for {url}. Set {_TLS_VARIABLES}.")

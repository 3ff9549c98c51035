"""A job on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from distributed import Client, KilledWorker, Worker, WorkerPlugin

from ontoseg.batch.jobs import INSTALLED, Job
from ontoseg.errors import OntosegError

_CONNECT_SECONDS = 10


class _Installer(WorkerPlugin):
    """The scheduler hands it once to each worker, those that join or restart later included."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job

    def setup(self, worker: Worker) -> None:
        INSTALLED[self.job.name] = self.job

    def teardown(self, worker: Worker) -> None:
        INSTALLED.pop(self.job.name, None)


@contextmanager
def connect(job: Job[Any], scheduler: str) -> Iterator[tuple[Executor, int]]:
    """The cluster as a standard executor, and its number of threads."""
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OntosegError(
            f"No Dask scheduler answers at {scheduler}. Check the address."
        ) from error
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            logging.getLogger(__name__).warning("%s has no worker yet; waiting for one.", scheduler)
        client.register_plugin(_Installer(job), name=job.name)
        try:
            yield client.get_executor(pure=False), max(threads, 2)
        except KilledWorker as error:
            raise OntosegError(
                "Several workers died on the same documents. Give the workers more memory."
            ) from error
        finally:
            client.unregister_worker_plugin(job.name)

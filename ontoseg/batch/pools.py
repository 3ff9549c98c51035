"""Executors whose every worker has a job installed."""

import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

from ontoseg.batch.jobs import INSTALLED, Job
from ontoseg.collector import collect_seldom
from ontoseg.errors import OntosegError, needing_extra


class Pool(NamedTuple):
    executor: Executor
    #: How many chunks it works on at once.
    size: int


@contextmanager
def local_processes(job: Job[Any], size: int) -> Iterator[Pool]:
    from concurrent.futures import ProcessPoolExecutor

    executor = ProcessPoolExecutor(size, initializer=_start_process, initargs=(job,))
    try:
        yield Pool(executor, size)
    except BrokenExecutor as error:
        raise OntosegError(
            "A worker died, perhaps for lack of memory. Try fewer --jobs."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


def _start_process(job: Job[Any]) -> None:
    # Ctrl-C reaches the workers too: they end at once, and leave the explaining to the parent.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_seldom()
    INSTALLED[job.name] = job


@contextmanager
def dask_cluster(job: Job[Any], scheduler: str) -> Iterator[Pool]:
    with needing_extra("dask"):
        from ontoseg.batch.cluster import connect

    with connect(job, scheduler) as (executor, size):
        yield Pool(executor, size)

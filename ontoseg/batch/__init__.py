"""Many documents through one pipeline: in this process, on several cores, or on a cluster."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from os import PathLike
from pathlib import Path
from typing import TypeVar

from ontoseg.batch.jobs import Input, Job, Task, Unparsed, run_chunk
from ontoseg.batch.pools import dask_cluster, local_processes
from ontoseg.documents.document import Document
from ontoseg.documents.files import read_bytes
from ontoseg.documents.given import Text
from ontoseg.errors import OntosegError
from ontoseg.pipeline import Pipeline

T = TypeVar("T")

# Short documents travel together, since a message costs as much as one of them.
_CHUNK_DOCUMENTS = 32
_CHUNK_SIZE = 1 << 17
_CHUNKS_PER_WORKER = 3


def run_batch(
    task: Task[T],
    pipeline: Pipeline,
    texts: Iterable[Text],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[T | OntosegError, None, None]:
    """`task(pipeline, document)` for each text, in input order, as the results become ready.

    A bad document gives its error in place of a result. With several `jobs` or a Dask `scheduler`,
    the task and its results must be fit to pickle.
    """
    if jobs < 1:
        raise OntosegError(f"Cannot run {jobs} jobs. Ask for 1 or more.")
    if isinstance(texts, str | bytes | PathLike | Document):
        raise OntosegError("A batch is several texts. Give a list, or `sorted(folder.iterdir())`.")
    job, inputs = Job(task, pipeline), map(_load, texts)
    if jobs == 1 and not scheduler:
        yield from map(job.run, inputs)
        return
    with dask_cluster(job, scheduler) if scheduler else local_processes(job, jobs) as pool:
        pending: deque[Future[list[T | OntosegError]]] = deque()
        for chunk in _chunks(inputs):
            pending.append(pool.executor.submit(run_chunk, job.name, chunk))
            # Reading no further ahead keeps memory flat.
            while pending and (len(pending) > _CHUNKS_PER_WORKER * pool.size or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _load(text: Text) -> Input:
    """Files are read here and parsed by the worker, which may not share this disk."""
    if not isinstance(text, PathLike):
        return text
    try:
        return Unparsed(read_bytes(Path(text)), str(Path(text)))
    except OntosegError as error:
        return error


def _chunks(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    chunk: list[Input] = []
    size = 0
    for each in inputs:
        chunk.append(each)
        size += _size(each)
        if len(chunk) == _CHUNK_DOCUMENTS or size >= _CHUNK_SIZE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _size(each: Input) -> int:
    match each:
        case Unparsed(content=content) | Document(text=content) | (str() as content):
            return len(content)
    return 0

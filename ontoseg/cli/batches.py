"""A batch as the command line runs it: with progress, and with bad files reported on the way."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Generic, TypeVar

from ontoseg.batch import run_batch
from ontoseg.batch.jobs import Task
from ontoseg.cli.output import tell
from ontoseg.cli.progress import ProgressBar
from ontoseg.documents.folders import list_documents
from ontoseg.errors import OntosegError
from ontoseg.pipeline import Pipeline

T = TypeVar("T")


class Batch(Generic[T]):
    """Iterate over it for the good files' results, and call `finish` once they are written."""

    def __init__(
        self,
        task: Task[T],
        pipeline: Pipeline,
        files: Sequence[str],
        jobs: int = 1,
        scheduler: str | None = None,
        besides: Sequence[Path] = (),
    ) -> None:
        self.paths = list_documents(files, besides)
        if not self.paths:
            raise OntosegError(
                f"{', '.join(files)}: no text here. Name a document, or a folder of them."
            )
        jobs = min(jobs, len(self.paths))
        self._results = run_batch(task, pipeline, self.paths, jobs=jobs, scheduler=scheduler)
        self._failures = 0

    def __iter__(self) -> Iterator[T]:
        shares_terminal = sys.stdout.isatty()
        with closing(self._results), ProgressBar(len(self.paths)) as bar:
            for result in self._results:
                if isinstance(result, OntosegError):
                    self._failures += 1
                    with bar.hidden():
                        tell(f"Error: {result}")
                else:
                    with bar.hidden(shares_terminal):
                        yield result
                bar.advance()
        # With nothing to show, leave before an older output file is replaced.
        if self._failures == len(self.paths):
            self.finish()

    def finish(self) -> None:
        if self._failures and len(self.paths) > 1:
            tell(f"{self._failures} of {len(self.paths)} files failed.")
        if self._failures:
            sys.exit(1)

"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class ProgressBar:
    def __init__(self, total: int) -> None:
        self._display = None
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            self._display = progress.Progress(
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            # With no total the bar pulses, which suits one long document.
            self._task = self._display.add_task("", total=total if total > 1 else None)

    def __enter__(self) -> Self:
        if self._display:
            self._display.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._display:
            self._display.stop()

    def advance(self) -> None:
        if self._display:
            self._display.advance(self._task)

    @contextmanager
    def hidden(self, needed: bool = True) -> Iterator[None]:
        """Frees the terminal for other text."""
        if needed:
            self.__exit__()
        yield
        if needed:
            self.__enter__()

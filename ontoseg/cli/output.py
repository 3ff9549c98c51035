"""Where results go."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from ontoseg.errors import OntosegError

Write = Callable[[str], None]

_FORMAT_OF_SUFFIX = {
    "": "text",
    ".log": "text",
    ".out": "text",
    ".txt": "text",
    ".csv": "csv",
    ".htm": "html",
    ".html": "html",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".md": "markdown",
    ".ttl": "turtle",
}
_NOT_TEXT = (".doc", ".docx", ".ods", ".odt", ".pdf", ".xls", ".xlsx")


def format_for(output: Path | None, own: Mapping[str, str] | None = None) -> str:
    """The format that a file's name asks for. `own` has a command's own formats, by suffix."""
    formats = {**_FORMAT_OF_SUFFIX, **(own or {})}
    suffix = output.suffix.lower() if output else ""
    if suffix not in formats:
        raise _misnamed(output)
    return formats[suffix]


def _misnamed(output: Path | None) -> OntosegError:
    return OntosegError(
        f"{output}: ontoseg does not write such files. Name it .html to read or print, "
        ".csv for a spreadsheet, or .md, .jsonl or .txt."
    )


def tell(message: str) -> None:
    """One line on standard error. It may quote a file, whose control characters must not act."""
    click.echo("".join(sign if sign.isprintable() else " " for sign in message), err=True)


def terminal_width(output: Path | None) -> int | None:
    return shutil.get_terminal_size().columns if output is None and sys.stdout.isatty() else None


@contextmanager
def writing(
    output: Path | None, inputs: Iterable[str | Path], encoding: str = "utf-8"
) -> Iterator[Write]:
    """Gives a function that writes text. A file appears whole, or not at all."""
    if output is None or str(output) == "-":
        yield partial(_write, sys.stdout.buffer, encoding)
        return
    if output.suffix.lower() in _NOT_TEXT:
        raise _misnamed(output)
    if output.exists() and any(Path(each).exists() and output.samefile(each) for each in inputs):
        raise OntosegError(f"{output} is also an input. Choose another --output.")
    # A device or a pipe must be written to, not replaced.
    in_place = output.exists() and not output.is_file()
    try:
        with output.open("wb") if in_place else _replacing(output.resolve()) as stream:
            yield partial(_write, stream, encoding)
    except OSError as error:
        raise OntosegError(f"{output}: {error.strerror}. Choose another --output.") from error


@contextmanager
def _replacing(output: Path) -> Iterator[BinaryIO]:
    draft = output.with_name(f".{output.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            if output.exists():
                shutil.copymode(output, draft)
            yield stream
        draft.replace(output)
    except KeyboardInterrupt:
        if draft.stat().st_size:
            kept = output.with_stem(f"{output.stem}.partial-{os.getpid()}")
            draft.replace(kept)
            tell(f"The results that were complete are in {kept}.")
        raise
    finally:
        draft.unlink(missing_ok=True)


def _write(stream: BinaryIO, encoding: str, text: str) -> None:
    # A file's name need not be valid Unicode.
    stream.write(text.encode(encoding, errors="replace"))
    stream.flush()

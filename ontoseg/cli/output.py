"""Where results go."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ontoseg.errors import OntosegError


def terminal_width(output: Path | None) -> int | None:
    return shutil.get_terminal_size().columns if output is None and sys.stdout.isatty() else None


@contextmanager
def writing(output: Path | None, inputs: Iterable[str | Path]) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes text as UTF-8. A file appears whole, or not at all."""
    if output is None or str(output) == "-":
        yield _to_standard_output
        return
    if output.exists() and any(Path(each).exists() and output.samefile(each) for each in inputs):
        raise OntosegError(f"{output} is also an input. Choose another --output.")
    draft = output.with_name(f".{output.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            yield lambda text: stream.writelines([_encode(text)])
        draft.replace(output)
    except OSError as error:
        raise OntosegError(f"{output}: {error.strerror}. Choose another --output.") from error
    finally:
        draft.unlink(missing_ok=True)


def _to_standard_output(text: str) -> None:
    sys.stdout.buffer.write(_encode(text))
    sys.stdout.buffer.flush()


def _encode(text: str) -> bytes:
    # A file's name need not be valid Unicode.
    return text.encode(errors="replace")

"""Files and strings to documents."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from ontoseg.documents.document import Document
from ontoseg.errors import OntosegError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def list_files(paths: Iterable[str | Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the visible files below it, in name order."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
            continue
        below = sorted(child for child in path.iterdir() if not child.name.startswith("."))
        yield from list_files(below)


def read_bytes(path: Path) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        return sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise OntosegError(f"{path}: {error.strerror}. Check the path.") from error


def decode(content: bytes, source: str) -> str:
    best = from_bytes(content, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise OntosegError(f"{source}: this is not text. Save it as UTF-8.")
    return str(best).removeprefix("\ufeff")


def parse_text(text: str, source: str = "<text>") -> Document:
    """Plain text as a document. The text stays as it is, so offsets hold in the caller's string."""
    return Document(text, source)


def parse_bytes(content: bytes, source: str) -> Document:
    return parse_text(decode(content, source), source)


def read_document(path: str | Path) -> Document:
    return parse_bytes(read_bytes(Path(path)), str(path))

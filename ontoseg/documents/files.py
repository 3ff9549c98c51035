"""Paths to bytes, and bytes to text."""

import errno
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from ontoseg.errors import OntosegError

MAX_FILE_BYTES = 1 << 30
#: Hidden files, editors' locks and backups, and what Windows and macOS leave in folders.
_CLUTTER = re.compile(r"(?i)\..*|~\$.*|~.*\.tmp|.*~|#.*#|thumbs\.db|desktop\.ini|__MACOSX")
_SAMPLE = 4096
_NEIGHBOURS = 1000
_CONTROL = re.compile("[\0-\x08\x0e-\x19\ufffe\uffff]")
#: An accented letter or an apostrophe in UTF-8, read as Windows-1252.
_GARBLED = re.compile("Ã[©¨ª§]|â€™|^ï»¿")


def list_files(paths: Iterable[str | Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the visible files below it, in name order."""
    for path in map(Path, paths):
        yield from _files_below(path, set()) if is_folder(path) else [path]


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  # pathlib's raises on a name that is too long


def _files_below(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:  # a link back to a folder already listed
        return
    seen.add(folder.resolve())
    try:
        children = sorted(one for one in folder.iterdir() if not _CLUTTER.fullmatch(one.name))
        kinds = [(child, child.is_dir(), child.is_file()) for child in children]
    except OSError:
        # Reading it fails in its turn, so it is reported and the other files go on.
        yield folder
        return
    for child, is_dir, is_file in kinds:
        if is_dir:
            yield from _files_below(child, seen)
        elif is_file:
            yield child


def read_bytes(path: Path) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            size = path.stat().st_size
            check_size(size, str(path))
            with path.open("rb") as file:
                content = file.read(size or MAX_FILE_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise unreadable(path, error) from error
    check_size(len(content), str(path))
    return content


def unreadable(path: Path, error: OSError) -> OntosegError:
    name = str(path)
    if error.errno == errno.ENAMETOOLONG or ("\n" in name and error.errno == errno.ENOENT):
        return OntosegError(f"{name[:40]!r}...: this is not a file's name. Give a path.")
    advice = _advice(path) if error.errno == errno.ENOENT else ""
    return OntosegError(f"{name}: {error.strerror}. {advice or 'Check the path.'}")


def _advice(absent: Path) -> str:
    """The shell cuts a name at its spaces, and accents are easily mistyped."""
    from difflib import get_close_matches

    names = []
    with suppress(OSError), os.scandir(absent.parent) as entries:
        names = sorted(entry.name for entry in islice(entries, _NEIGHBOURS))
    if cut := [name for name in names if name.startswith(f"{absent.name} ")]:
        return f'Put a name that has spaces in quotes: "{absent.parent / cut[0]}".'
    close = get_close_matches(absent.name, set(names) - {absent.name}, 1, 0.8)
    return f'Did you mean "{absent.parent / close[0]}"?' if close else ""


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def check_size(size: int, source: str) -> None:
    if size > MAX_FILE_BYTES:
        raise OntosegError(
            f"{source}: the file is over the limit of {MAX_FILE_BYTES >> 20} MB. Split it."
        )


def decode(content: bytes, source: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, less any byte-order mark."""
    # Almost any short text is valid UTF-16, so it is offered without a mark only given zeros.
    wide = b"\0" in content[:_SAMPLE]
    encodings = ["utf_16", *(("utf_16_le", "utf_16_be") if wide else ("utf_8", "cp1252"))]
    # Tables and contents pages look like noise to the library, hence no threshold.
    matches = from_bytes(
        content, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda one: one.encoding == "cp1252", default=None)
    text = "\0" if match is None else str(match).removeprefix("\ufeff")
    if match is None or _CONTROL.search(text, 0, _SAMPLE) or (wide and _is_noise(text, match.bom)):
        raise OntosegError(
            f"{source}: it holds binary data, so it is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as such, or as a PDF or Word file."
        )
    if match.encoding == "cp1252" and (garbled := _GARBLED.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise OntosegError(
            f"{source}: the text is UTF-8 at line {line} but not throughout. Save it all as UTF-8."
        )
    return text


def _is_noise(text: str, marked: bool) -> bool:
    """Binary data read as UTF-16 lands mostly beyond the alphabets."""
    sample = text[:_SAMPLE]
    return not marked and 2 * sum(character > "\u2bff" for character in sample) > len(sample)

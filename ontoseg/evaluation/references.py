"""Texts whose true boundaries are known."""

import re
from pathlib import Path
from typing import NamedTuple

from ontoseg.documents.document import Document
from ontoseg.documents.reading import decode, list_files, read_bytes
from ontoseg.errors import OntosegError

_SEPARATOR = re.compile("={10,}")


class Reference(NamedTuple):
    source: str
    units: tuple[str, ...]
    boundaries: tuple[int, ...]

    @property
    def document(self) -> Document:
        """A unit a line, with nothing that gives the boundaries away."""
        return Document("\n".join(self.units), self.source)


def read_corpus(path: str | Path) -> list[Reference]:
    references = [read_choi(file) for file in list_files([path])]
    if not references:
        raise OntosegError(f"{path}: this folder has no files. Name one with reference texts.")
    return references


def read_choi(path: Path) -> Reference:
    """A unit a line, and a line of ten equals signs around each segment."""
    units: list[str] = []
    cuts: set[int] = set()
    for line in _lines(path):
        if _SEPARATOR.fullmatch(line):
            cuts.add(len(units))
        else:
            units.append(line)
    if not cuts or not units:
        raise OntosegError(
            f"{path}: not in Choi's format. Put a unit on each line and ========== between topics."
        )
    return Reference(str(path), tuple(units), tuple(sorted(cuts - {0, len(units)})))


def read_with_borders(path: Path, borders: Path) -> Reference:
    """A unit a line, and a list of borders in a file of its own."""
    boundaries = map(int, " ".join(_lines(borders)).replace(",", " ").split())
    return Reference(str(path), tuple(_lines(path)), tuple(boundaries))


def _lines(path: Path) -> list[str]:
    lines = re.split("[\r\n]", decode(read_bytes(path), str(path)))
    return [line.strip() for line in lines if line.strip()]

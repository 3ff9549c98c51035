"""Texts whose true boundaries are known, and the forms in which they are written down."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints, offsets_of
from ontoseg.documents.document import Document
from ontoseg.documents.units import split_units
from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.tokens import SPACES

CHOI_SEPARATOR = "=" * 10
_LIKE_A_SEPARATOR = re.compile(r"={3}|=+$")
_WIKI_HEADING = re.compile(r"={8},([1-9]\d?),.*")
_WIKI_PLACEHOLDER = re.compile(r"\*\*\*(?:LIST|formula|codice)\*\*\*")
_LINE_END = re.compile(r"\r\n|[\r\n]")
_BORDER = re.compile(r"[^\s,;\[\]()]+")


class Reference(NamedTuple):
    source: str
    units: tuple[str, ...]
    boundaries: tuple[int, ...]

    @property
    def document(self) -> Document:
        """A unit a line, with no layout that could give the boundaries away."""
        return Document("\n".join(self.units), self.source)

    @property
    def spans(self) -> Ints:
        """Where each unit is in `document`."""
        starts = offsets_of([len(unit) + 1 for unit in self.units])
        return np.column_stack([starts[:-1], starts[1:] - 1])


def lines_of(text: str) -> list[str]:
    return [line.strip(SPACES) for line in _LINE_END.split(text)]


def from_choi(text: str, source: str) -> Reference:
    """A unit a line, and a line of ten equals signs around each segment."""
    units: list[str] = []
    cuts = []
    for number, line in _numbered(text):
        if line == CHOI_SEPARATOR:
            cuts.append(len(units))
        elif _LIKE_A_SEPARATOR.match(line) or CHOI_SEPARATOR in line:
            raise _malformed(source, number, line, "is not a separator", _CHOI_ADVICE)
        else:
            units.append(line)
    if not cuts or not units:
        lacking = "separator" if units else "text"
        raise OntosegError(f"{source}, line 1: there is no {lacking} from here on. {_CHOI_ADVICE}.")
    return _reference(source, units, cuts)


_CHOI_ADVICE = f"Put a unit on each line, and {CHOI_SEPARATOR} on a line of its own between topics"


def from_wiki(text: str, source: str, level: int | None = None) -> Reference:
    """Wiki-727K's form: a sentence a line, and `========,LEVEL,TITLE.` before each section."""
    units: list[str] = []
    cuts = []
    for number, line in _numbered(text):
        if heading := _WIKI_HEADING.fullmatch(line):
            cuts += [len(units)] if level is None or int(heading[1]) <= level else []
        elif line.startswith("====="):
            raise _malformed(source, number, line, "is not a heading", "Write ========,2,Title")
        elif (unit := _WIKI_PLACEHOLDER.sub("", line)).strip(f".{SPACES}"):
            units.append(unit.strip(SPACES))
    if not units:
        raise OntosegError(f"{source}, line 1: there are only headings. Add their text.")
    return _reference(source, units, cuts)


def from_borders(units: Iterable[str], source: str, borders: str, borders_source: str) -> Reference:
    """The OntoC99 paper's form: beside the text, the number of units before each cut."""
    texts, cuts = list(units), [-1]
    for number, line in _numbered(borders):
        for border in _BORDER.findall(line.partition("#")[0].rstrip(". ")):
            if not (border.isdecimal() and len(border) < 10):
                cause, advice = "is not a border", "Write whole numbers, such as 3, 6, 9"
            elif int(border) <= cuts[-1]:
                cause, advice = f"follows {cuts[-1]}", "List each border once, in rising order"
            elif int(border) > len(texts):
                cause = f"is past the {len(texts):,} units of {source}"
                advice = "Check the borders, or say with --unit what they count"
            else:
                cuts.append(int(border))
                continue
            raise _malformed(borders_source, number, border, cause, advice)
    if len(cuts) == 1 or not texts:
        lacking = "border" if texts else f"text in {source}"
        raise OntosegError(
            f"{borders_source}, line 1: there is no {lacking}. Give a text, and borders: 3, 6."
        )
    return _reference(source, texts, cuts)


def from_headings(
    document: Document, unit: str, language: Language, level: int | None = None
) -> Reference:
    """Headings down to `level` are the boundaries. All headings leave the text, and so do tables
    and contents pages, which would list them.
    """
    characters = list(document.text)
    for start, end in (*(heading[:2] for heading in document.headings), *document.asides):
        characters[start:end] = " " * (end - start)
    spans = split_units(document, unit, language)
    texts = texts_at("".join(characters), spans)
    ends = [end for end, text in zip(spans[:, 1].tolist(), texts, strict=True) if text]
    cuts = [
        bisect_right(ends, heading.start)
        for heading in document.headings
        if level is None or heading.level <= level
    ]
    return _reference(document.source, list(filter(None, texts)), cuts)


def texts_at(text: str, spans: Ints) -> list[str]:
    """Each unit's text, on one line."""
    return [" ".join(filter(None, lines_of(text[start:end]))) for start, end in spans.tolist()]


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines_of(text), 1) if line)


def _reference(source: str, units: list[str], cuts: Iterable[int]) -> Reference:
    inside = {cut for cut in cuts if 0 < cut < len(units)}
    return Reference(source, tuple(units), tuple(sorted(inside)))


def _malformed(source: str, number: int, text: str, cause: str, advice: str) -> OntosegError:
    shown = text if len(text) <= 40 else f"{text[:40]}…"
    return OntosegError(f"{source}, line {number}: {shown!r} {cause}. {advice}.")

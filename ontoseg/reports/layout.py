"""A document as readers see it: paragraphs of units, cut into pieces where highlights change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.wording import flowing
from ontoseg.segments.segmented import Segment, SegmentedText

_LINE_END = re.compile("\r\n|[\n\v\f\r\x85\u2028\u2029]")


class Piece(NamedTuple):
    #: Safe to show.
    text: str
    #: The numbers of the spans that cover it, the last to start first.
    spans: tuple[int, ...]


class Paragraph(NamedTuple):
    units: range
    is_heading: bool
    #: A table, a contents page or the like, which has no say in the boundaries.
    is_aside: bool


def pieces_by_unit(annotated: AnnotatedText, spans: Sequence[tuple[int, int]]) -> list[list[Piece]]:
    """Spans may nest, cross each other and cross units."""
    changes: defaultdict[int, list[int]] = defaultdict(list)
    for number, (start, end) in sorted(enumerate(spans), key=lambda each: -each[1][1]):
        changes[start].append(number)
        changes[end].append(number)
    text, edges = annotated.document.text, sorted(changes, reverse=True)
    covering: tuple[int, ...] = ()
    units = []
    for at, end in annotated.units.tolist():
        pieces = []
        while edges and edges[-1] < end:
            if (edge := edges.pop()) > at:
                pieces.append(Piece(flowing(text[at:edge]), covering))
                at = edge
            for number in changes[edge]:
                others = tuple(other for other in covering if other != number)
                covering = others if number in covering else (number, *others)
        units.append([*pieces, Piece(flowing(text[at:end]), covering)])
    return units


class Layout:
    def __init__(self, annotated: AnnotatedText) -> None:
        document = annotated.document
        self._text, self._units = document.text, annotated.units.tolist()
        self._in_heading = self._inside([heading[:2] for heading in document.headings])
        self._in_aside = self._inside(sorted(document.asides))

    def paragraphs(self, units: range) -> Iterator[Paragraph]:
        starts = [units.start, *filter(self._opens_paragraph, units[1:])] if units else []
        for first, stop in pairwise([*starts, units.stop]):
            yield Paragraph(range(first, stop), self._in_heading[first], self._in_aside[first])

    def body(self, segment: Segment) -> list[Paragraph]:
        """A segment's paragraphs, less a heading that only repeats its title."""
        paragraphs = list(self.paragraphs(segment.units))
        first = paragraphs[0]
        opening = self.text_of(first.units).strip("# ") if first.is_heading else None
        return paragraphs[1:] if opening == flowing(segment.title) else paragraphs

    def text_of(self, units: range) -> str:
        return flowing(self._text[self._units[units[0]][0] : self._units[units[-1]][1]])

    def _opens_paragraph(self, unit: int) -> bool:
        (before, gap), (start, _) = self._units[unit - 1 : unit + 1]
        breaks = len(_LINE_END.findall(self._text, gap, start))
        if breaks != 1:
            return breaks > 1
        # In hard-wrapped text, a sentence may end with its line by chance.
        wrapped = _LINE_END.search(self._text, before, gap)
        return not wrapped or not self._text[start].isalpha() or self._in_heading[unit]

    def _inside(self, spans: Sequence[tuple[int, int]]) -> list[bool]:
        remaining, inside = list(reversed(spans)), []
        for start, end in self._units:
            while remaining and remaining[-1][1] <= start:
                remaining.pop()
            inside.append(bool(remaining) and remaining[-1][0] < end)
        return inside


def returns_in(result: SegmentedText) -> list[list[int]]:
    """For each segment, the others that share one of the method's clusters, but for neighbours."""
    owner = [number for number, segment in enumerate(result) for _ in segment.units]
    clusters = result.segmentation.details.get("clusters", ())
    others: list[set[int]] = [set() for _ in result]
    for topic in {frozenset(owner[unit] for unit in cluster) for cluster in clusters}:
        for number in topic:
            others[number] |= topic
    return [
        sorted(other for other in each if abs(other - number) > 1)
        for number, each in enumerate(others)
    ]


def units_at(annotated: AnnotatedText, offsets: Sequence[int]) -> list[int]:
    """The number of the unit in which each offset falls."""
    return list(annotated.units[1:, 0].searchsorted(offsets, side="right").tolist())

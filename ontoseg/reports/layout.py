"""A document as readers see it: paragraphs of units, cut into pieces where highlights change."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.wording import flowing
from ontoseg.segments.segmented import Segment, SegmentedText


class Piece(NamedTuple):
    #: Safe to show.
    text: str
    #: The numbers of the highlights that cover it, the last to start first.
    spans: tuple[int, ...]


class Paragraph(NamedTuple):
    units: range
    #: Its title, if it is a heading.
    heading: str | None
    #: A table, a contents page or the like, which has no say in the boundaries.
    is_aside: bool


class Arrangement(NamedTuple):
    """A segment's paragraphs, around its title."""

    #: The headings stacked over its own, such as a chapter's over its first article's.
    above: list[Paragraph]
    #: The units of the heading that is its title, if there is one.
    title: range
    body: list[Paragraph]


def highlighted(annotated: AnnotatedText) -> list[tuple[int, int]]:
    """The spans of the mentions, and then of what written rules made."""
    found = annotated.mentions, annotated.annotations
    return [(each.start, each.end) for some in found for each in some]


def pieces_by_unit(annotated: AnnotatedText, typeset: str | None = None) -> list[list[Piece]]:
    """Highlights may nest, cross each other and cross units.

    `typeset` stands in for the text, and is as long.
    """
    spans = highlighted(annotated)
    changes: defaultdict[int, list[int]] = defaultdict(list)
    for number, (start, end) in sorted(enumerate(spans), key=lambda each: -each[1][1]):
        changes[start].append(number)
        changes[end].append(number)
    text, edges = typeset or annotated.document.text, sorted(changes, reverse=True)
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
        document, units = annotated.document, annotated.units
        self._text, self._units = document.text, units.tolist()
        self._section_at = document.section_at
        self._titles = {heading.start: heading.title for heading in document.headings}
        blocks = units if document.blocks is None else document.blocks
        self._block = blocks[:, 0].searchsorted(units[:, 0], "right").tolist()
        self._in_aside = annotated.asides.tolist()

    def paragraphs(self, units: range) -> Iterator[Paragraph]:
        for _, group in groupby(units, self._block.__getitem__):
            first, *others = group
            heading = self._titles.get(self._units[first][0])
            yield Paragraph(range(first, first + len(others) + 1), heading, self._in_aside[first])

    def arrange(self, segment: Segment) -> Arrangement:
        paragraphs = list(self.paragraphs(segment.units))
        stacked = list(takewhile(lambda paragraph: paragraph.heading, paragraphs))
        if not stacked or stacked[-1].heading != segment.title:
            return Arrangement([], range(0), paragraphs)
        return Arrangement(stacked[:-1], stacked[-1].units, paragraphs[len(stacked) :])

    def depth_of(self, heading: Paragraph) -> int:
        """1 for the outermost."""
        return len(self._section_at(self._units[heading.units.start][0]))

    def text_of(self, units: range) -> str:
        return flowing(self._text[self._units[units[0]][0] : self._units[units[-1]][1]])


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


def highlight_units(annotated: AnnotatedText) -> list[int]:
    """The number of the unit in which each highlight starts."""
    offsets = [start for start, _ in highlighted(annotated)]
    return list(annotated.units[1:, 0].searchsorted(offsets, side="right").tolist())

"""A text with its structure. All later stages hold offsets into `Document.text`."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ontoseg.arrays import Ints

Span = tuple[int, int]


class Heading(NamedTuple):
    start: int
    end: int
    #: 1 is the outermost.
    level: int
    title: str


@dataclass(frozen=True)
class Document:
    text: str
    source: str = "<text>"
    headings: tuple[Heading, ...] = ()
    #: The offset at which each page starts.
    pages: tuple[int, ...] = ()
    #: Spans that stay in the text but do not vote on boundaries, such as tables.
    asides: tuple[Span, ...] = ()
    #: The lists that have a lead-in, each from its first item to the end of its last.
    lists: tuple[Span, ...] = ()
    #: A row `(start, end)` for each paragraph, heading, list item and table row: what no
    #: sentence crosses. Without it, they are found from the text's lines when needed.
    blocks: Ints | None = field(default=None, compare=False, repr=False)

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None

    def section_at(self, offset: int) -> tuple[str, ...]:
        """The titles of the headings in force, outermost first."""
        return self._paths[bisect_right(self._heading_starts, offset)]

    @cached_property
    def _heading_starts(self) -> list[int]:
        return [heading.start for heading in self.headings]

    @cached_property
    def _paths(self) -> list[tuple[str, ...]]:
        paths: list[tuple[str, ...]] = [()]
        above: list[Heading] = []
        for heading in self.headings:
            above = [*(outer for outer in above if outer.level < heading.level), heading]
            paths.append(tuple(outer.title for outer in above))
        return paths

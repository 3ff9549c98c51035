"""A text cut into segments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple, overload

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.documents.document import Document, Heading
from ontoseg.segmenters.segmentation import Segmentation
from ontoseg.segments.outline import parts_by_headings, parts_by_topic
from ontoseg.segments.sizes import tile_offsets
from ontoseg.segments.topics import Concept, Reason, Topics


class Segment(NamedTuple):
    start: int
    end: int
    text: str
    title: str
    #: The ontology elements that it mentions, most telling first.
    concepts: tuple[Concept, ...]
    #: The probability of a topic change at its start; None if the method gives no probabilities.
    confidence: float | None
    #: Why it starts where it does; None for the first segment.
    reason: Reason | None
    #: The numbers of its units, from 0.
    units: range
    section: tuple[str, ...]
    page: int | None


class Part(NamedTuple):
    title: str
    start: int
    end: int
    #: The numbers of its segments, from 0.
    segments: range


@dataclass(frozen=True, eq=False, repr=False)
class SegmentedText(Sequence[Segment]):
    """The segments, in order. Put end to end, their texts give the document's back."""

    annotated: AnnotatedText
    segmentation: Segmentation
    method: str
    #: The representation that the method read.
    terms: str

    @property
    def document(self) -> Document:
        return self.annotated.document

    @property
    def boundaries(self) -> list[int]:
        """For each cut, the number of units before it."""
        return list(self.segmentation.boundaries)

    @cached_property
    def segments(self) -> list[Segment]:
        document, units = self.document, self.annotated.units
        if not len(units):
            return []
        edges, topics = self._edges, self._topics
        offsets = tile_offsets(document.text, units[edges[:-1]])
        starts = units[edges[:-1], 0].tolist()
        return [
            Segment(
                start=offsets[number],
                end=offsets[number + 1],
                text=document.text[offsets[number] : offsets[number + 1]],
                title=headings[-1].title if headings else topics.title(number),
                concepts=topics.concepts(number),
                confidence=self._confidence(edges[number]),
                reason=topics.reason(number) if number else None,
                units=range(edges[number], edges[number + 1]),
                section=document.section_at(headings[-1].start if headings else start),
                page=document.page_at(start),
            )
            for number, (start, headings) in enumerate(zip(starts, self._opening, strict=True))
        ]

    @cached_property
    def outline(self) -> list[Part]:
        """The segments in groups: by the document's own headings, or else by topic."""
        if not self.segments:
            return []
        titles = parts_by_headings(self._opening)
        cuts = sorted(titles.keys() - {0})
        cuts = cuts or parts_by_topic([*map(self._topics.vector, range(len(self)))])
        numbers = [0, *cuts, len(self)]
        topics = Topics(self.annotated, [self._edges[number] for number in numbers])
        return [
            Part(
                titles.get(first) or topics.title(part),
                self[first].start,
                self[stop - 1].end,
                range(first, stop),
            )
            for part, (first, stop) in enumerate(pairwise(numbers))
        ]

    @cached_property
    def _edges(self) -> list[int]:
        return [0, *self.segmentation.boundaries, len(self.annotated.units)]

    @cached_property
    def _opening(self) -> list[list[Heading]]:
        """For each segment, the headings that it has before any other text."""
        heading_at = {heading.start: heading for heading in self.document.headings}
        starts = self.annotated.units[:, 0].tolist()
        return [
            [heading_at[start] for start in takewhile(heading_at.__contains__, starts[first:stop])]
            for first, stop in pairwise(self._edges)
        ]

    @cached_property
    def _topics(self) -> Topics:
        return Topics(self.annotated, self._edges)

    def _confidence(self, boundary: int) -> float | None:
        if not self.segmentation.calibrated:
            return None
        return round(float(self.segmentation.scores[boundary - 1]), 3) if boundary else 1.0

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> list[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | list[Segment]:
        return self.segments[index]

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def __len__(self) -> int:
        return len(self.segments)

    def _repr_html_(self) -> str:
        # Notebooks ask the result itself, so this one import goes against the layers.
        from ontoseg.reports.html import framed, page

        return framed(page(self))

    def __repr__(self) -> str:
        source = self.document.source
        return f"<SegmentedText {source}: {self.method} on {self.terms}, cuts {self.boundaries}>"

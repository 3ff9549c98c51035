"""The upper level of the outline: runs of segments that belong together."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isqrt, sqrt

from ontoseg.documents.document import Heading


def parts_by_headings(opening: Sequence[Sequence[Heading]]) -> dict[int, str]:
    """The segments that open at the outermost level that divides the text, with their titles."""
    outermost = min((heading.level for stack in opening[1:] for heading in stack), default=0)
    return {
        segment: heading.title
        for segment, stack in enumerate(opening)
        for heading in stack
        if heading.level <= outermost
    }


@dataclass
class _Run:
    """Neighbouring segments, and the sum of their unit vectors."""

    start: int
    end: int
    total: dict[int, float]
    square: float

    def dot(self, other: "_Run") -> float:
        few, many = sorted((self.total, other.total), key=len)
        return sum(few[term] * many[term] for term in few if term in many)


def parts_by_topic(vectors: Sequence[Mapping[int, float]]) -> list[int]:
    """Ward's merging of neighbours, until a part has about as many segments as there are parts."""
    starting, ending = {}, {}
    for number, vector in enumerate(vectors):
        norm = sqrt(sum(weight * weight for weight in vector.values())) or 1
        total = {term: weight / norm for term, weight in vector.items()}
        starting[number] = ending[number + 1] = _Run(number, number + 1, total, float(bool(vector)))
    merges: list[tuple[float, int, int, int, float]] = []

    def offer(cut: int) -> None:
        if cut in starting and cut in ending:
            left, right = ending[cut], starting[cut]
            square = left.square + right.square + 2 * left.dot(right)
            apart = sum(run.square / (run.end - run.start) for run in (left, right))
            cost = apart - square / (right.end - left.start)
            heapq.heappush(merges, (cost, left.start, cut, right.end, square))

    for cut in range(1, len(vectors)):
        offer(cut)
    while len(starting) > isqrt(len(vectors)):
        _, start, cut, end, square = heapq.heappop(merges)
        if cut in starting and (ending[cut].start, starting[cut].end) == (start, end):
            few, many = sorted((ending.pop(cut).total, starting.pop(cut).total), key=len)
            for term, weight in few.items():
                many[term] = many.get(term, 0) + weight
            starting[start] = ending[end] = _Run(start, end, many, square)
            offer(start)
            offer(end)
    return sorted(starting)[1:]

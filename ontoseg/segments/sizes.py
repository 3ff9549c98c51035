"""How big a stretch of units is, and the splitting of units that are too big alone."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.errors import OntosegError, check_whole_number, choose

Measure = Callable[[str], int]


def count_words(text: str) -> int:
    return len(text.split())


MEASURES: dict[str, Measure | None] = {"words": count_words, "characters": len, "units": None}

# Where to split a unit, best first: after a clause, after a comma, after any space.
_BREAKS = [re.compile(rf"{mark}\s+") for mark in ("[.;:!?]", ",", "")]


@dataclass(frozen=True)
class SizeLimits:
    minimum: int | None = None
    maximum: int | None = None
    #: A name from `MEASURES`, or a function that counts a model's tokens, say.
    size_in: str | Measure = "words"

    def __post_init__(self) -> None:
        check_whole_number("min_size", self.minimum)
        check_whole_number("max_size", self.maximum)
        if isinstance(self.size_in, str):
            choose("measure of size", self.size_in, MEASURES)
        elif not callable(self.size_in) or not isinstance(self.size_in("a word"), Integral):
            raise OntosegError(
                "size_in must give a whole number, as `lambda text: len(tokenize(text))` does."
            )
        if self.maximum is not None and self.maximum < 1:
            raise OntosegError(f"The maximum size is {self.maximum}. Give 1 or more.")
        if self.minimum is not None and self.minimum < 0:
            raise OntosegError(f"The minimum size is {self.minimum}. Give 0 or more.")

    def __bool__(self) -> bool:
        return bool(self.minimum or self.maximum)

    @property
    def measure(self) -> Measure | None:
        """None where units are counted."""
        return MEASURES[self.size_in] if isinstance(self.size_in, str) else self.size_in


def tile_offsets(text: str, units: Ints) -> list[int]:
    """Unit `i` with the space after it is `text[offsets[i] : offsets[i + 1]]`."""
    return [0, *units[1:, 0].tolist(), len(text)]


def split_oversized(text: str, units: Ints, limits: SizeLimits) -> Ints:
    """The same units, with any that is over the maximum split into pieces that are not."""
    measure, maximum = limits.measure, limits.maximum
    if measure is None or maximum is None or not len(units):
        return units
    spans = []
    tiles = pairwise(tile_offsets(text, units))
    for (start, end), (tile_start, tile_end) in zip(units.tolist(), tiles, strict=True):
        if measure(text[tile_start:tile_end]) <= maximum:
            spans.append((start, end))
            continue
        cuts = [tile_start, *_cuts(text, tile_start, tile_end, measure, maximum), tile_end]
        spans += [(low, low + len(text[low:high].rstrip())) for low, high in pairwise(cuts)]
    return np.array(spans, np.int64)


def _cuts(text: str, start: int, end: int, measure: Measure, maximum: int) -> Iterator[int]:
    def size(stop: int) -> int:
        return measure(text[start:stop])

    while True:
        # Doubling first keeps the search local in a very long unit.
        reach = maximum
        while start + reach < end and size(start + reach) <= maximum:
            reach *= 2
        if start + reach >= end and size(end) <= maximum:
            return
        stops = range(start + 1, min(start + reach, end) + 1)
        farthest = start + bisect_right(stops, maximum, key=size)
        # A tokenizer may count more for a shorter text, so a break is measured again.
        fitting = (cut for cut in _breaks(text, start, farthest) if size(cut) <= maximum)
        if (cut := next(fitting, start)) == start:
            raise OntosegError(
                f"{text[start]!r} alone is over the maximum size of {maximum}. Raise the maximum."
            )
        yield (start := cut)


def _breaks(text: str, start: int, farthest: int) -> Iterator[int]:
    """Places up to `farthest` to cut at, best first. Punctuation must lie in the second half."""
    for pattern, earliest in zip(_BREAKS, [(start + farthest) // 2] * 2 + [start], strict=True):
        yield from reversed([gap.end() for gap in pattern.finditer(text, earliest, farthest)])
    yield farthest

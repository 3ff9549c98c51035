"""C99 (Choi 2000), as his program does it. On ontology vectors it is OntoC99."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Floats, Ints
from ontoseg.errors import OntosegError
from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import (
    NO_GAPS,
    Segmentation,
    check_count,
    check_length,
    check_range,
)
from ontoseg.segmenters.similarity import Cosines

MAX_UNITS = 20_000
MAX_MASK = 255
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1])
_BLOCK_CELLS = 1 << 18
_RUN = 1 << 17
#: Below this share of non-zero cells, it is quicker to pick them out.
_SPARSE = 0.12


@dataclass(frozen=True)
class C99:
    #: The side of the square within which a similarity is ranked.
    mask: int = 11
    #: How many standard deviations above the mean a gain must be for its cut to stay.
    deviations: float = 1.2

    def __post_init__(self) -> None:
        if not 3 <= self.mask <= MAX_MASK or self.mask % 2 == 0:
            raise OntosegError(f"The mask is {self.mask}. Give an odd size from 3 to {MAX_MASK}.")
        check_range("deviations", self.deviations, -10, 10)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        check_count(count, len(evidence))
        check_length("C99", len(evidence), MAX_UNITS)
        if len(evidence) < 2:
            return NO_GAPS
        steps = divisive_clustering(rank_matrix(Cosines(evidence), self.mask))
        cuts, gains = map(np.array, zip(*steps, strict=True))
        kept = number_of_cuts(gains, self.deviations) if count is None else count - 1
        # The sooner a cut is made, the better it is.
        scores = 1 - np.argsort(cuts) / len(cuts)
        return Segmentation(tuple(sorted(islice(cuts.tolist(), kept))), scores)


class Ranks:
    """The rank matrix, kept as counts in one triangle: a tenth of the memory of its floats."""

    def __init__(self, lower_neighbours: Ints, mask: int) -> None:
        self._lower = lower_neighbours
        unit, radius = np.arange(len(lower_neighbours)), mask // 2
        self._radius = radius
        extent = np.minimum(unit, radius) + np.minimum(unit[::-1], radius) + 1
        extents, self._extent = np.unique(extent, return_inverse=True)
        #: Ranks are read as whole multiples of 1 / scale, so that sums and ties are exact.
        self.scale = (mask * mask - 1) * ((1 << 24) // (mask * mask))
        self._steps = np.rint(self.scale / np.maximum(np.outer(extents, extents) - 1, 1))[
            :, self._extent
        ]

    def __len__(self) -> int:
        return len(self._lower)

    def __getitem__(self, block: tuple[slice, slice]) -> Floats:
        """Zero below the diagonal."""
        rows, columns = block
        steps: Floats = self._steps[self._extent[rows], columns]
        steps *= self._lower[rows, columns]
        return steps

    def diagonal(self) -> Floats:
        steps: Floats = self._steps[self._extent, np.arange(len(self))]
        return steps * self._lower.diagonal()

    def sums(self, rows: range, columns: range) -> tuple[Floats, Floats]:
        """The sums of a block's rows, and of its columns."""
        across, down = np.empty(len(rows)), np.zeros(len(columns))
        height = max(1, _BLOCK_CELLS // len(columns))
        for top in range(0, len(rows), height):
            part = rows[top : top + height]
            skipped = max(0, part.start - columns.start)
            sums = self._sums(slice(part.start, part.stop), slice(columns[skipped], columns.stop))
            across[top : top + height] = sums[0]
            down[skipped:] += sums[1]
        return across, down

    def _sums(self, rows: slice, columns: slice) -> tuple[Floats, Floats]:
        if rows.start < self._radius or rows.stop > len(self) - self._radius:
            block = self[rows, columns]
            return block.sum(axis=1), block.sum(axis=0)
        # Away from the edges every row has the same steps, which can be applied after summing.
        counts, steps = self._lower[rows, columns].astype(np.float64), self._steps[-1, columns]
        return counts @ steps, counts.sum(axis=0) * steps

    def to_array(self) -> Floats:
        upper = self[:, :] / self.scale
        return upper + np.triu(upper, 1).T


def rank_matrix(similarity: Cosines, mask: int) -> Ranks:
    """Replace each similarity by the share of its neighbours that are strictly lower."""
    size, radius = len(similarity), mask // 2
    lower = np.zeros((size, size), np.min_scalar_type(mask * mask - 1))
    height = max(2 * mask, 4 * _BLOCK_CELLS // size)
    for top in range(0, size, height):
        rows, before = min(height, size - top), min(top, radius)
        known = similarity[top - before : top + rows + radius, top - before :]
        # Cells beyond the edge are never lower than anything.
        padded = np.full((rows + mask, size - top + 2 * radius), np.inf, np.float32)
        padded[radius - before :, radius - before :][: len(known), : known.shape[1]] = known
        counts = _count_lower(padded, rows, mask, lower.dtype)
        counts[:, :rows] = np.triu(counts[:, :rows])
        lower[top : top + rows, top:] = counts[:, : size - top]
    return Ranks(lower, mask)


def _count_lower(padded: Floats, rows: int, mask: int, dtype: np.dtype) -> Ints:
    """Flat and in short runs, so that each comparison is contiguous and stays in the cache."""
    width, flat = padded.shape[1], padded.ravel()
    shifts = [down * width + across for down in range(mask) for across in range(mask)]
    centre = shifts.pop(len(shifts) // 2)
    counts = np.zeros(rows * width, dtype)
    for start in range(0, len(counts), _RUN):
        run = counts[start : start + _RUN]
        cells = flat[start + centre :][: len(run)]
        # Nothing is lower than zero, and most sentences share no term.
        similar = np.flatnonzero(cells > 0)
        if len(similar) < _SPARSE * len(run):
            around = (flat[start + shift :].take(similar) for shift in shifts)
            run[similar] = _count_below(cells[similar], around, dtype)
        else:
            around = (flat[start + shift : start + shift + len(run)] for shift in shifts)
            run[:] = _count_below(cells, around, dtype)
    return counts.reshape(rows, width)


def _count_below(cells: Floats, neighbours: Iterable[Floats], dtype: np.dtype) -> Ints:
    counts, is_lower = np.zeros(len(cells), dtype), np.empty(len(cells), np.bool_)
    ones = is_lower.view(np.uint8)
    for neighbour in neighbours:
        np.less(neighbour, cells, is_lower)
        counts += ones
    return counts


class Step(NamedTuple):
    cut: int
    #: The rise in inside density.
    gain: float


def divisive_clustering(ranks: Ranks) -> Iterator[Step]:
    """Split down to single units. Each segment proposes the cut that suits its own two halves,
    and the proposal that gives the whole text the best inside density is applied.
    """
    size = len(ranks)
    diagonal = ranks.diagonal()
    # What a unit adds to the square of the units after it in its segment, and of those before.
    after, before = (2 * sums - diagonal for sums in ranks.sums(range(size), range(size)))
    squares = np.arange(size + 1.0) ** 2
    # Each proposal is filed under its cut, last first, so that `argmax` sends ties to the right.
    lost_rank, lost_area = np.full(size + 1, np.inf), np.zeros(size + 1)
    segment_at: dict[int, tuple[int, int]] = {}

    def propose(start: int, end: int) -> None:
        if (length := end - start) > 1:
            left, right = before[start:end].cumsum(), after[start:end][::-1].cumsum()
            inside = right[:-1] + left[-2::-1]
            area = squares[1:length] + squares[length - 1 : 0 : -1]
            best = int((inside / area).argmax())
            cut = end - 1 - best
            segment_at[cut] = start, end
            lost_rank[size - cut] = left[-1] - inside[best]
            lost_area[size - cut] = squares[length] - area[best]

    inside, area = before.sum(), squares[size]
    propose(0, size)
    while segment_at:
        best = int(((inside - lost_rank) / (area - lost_area)).argmax())
        density = inside / area
        inside, area = inside - lost_rank[best], area - lost_area[best]
        lost_rank[best], lost_area[best] = np.inf, 0
        cut = size - best
        yield Step(cut, (inside / area - density) / ranks.scale)
        start, end = segment_at.pop(cut)
        across, down = ranks.sums(range(start, cut), range(cut, end))
        after[start:cut] -= 2 * across
        before[cut:end] -= 2 * down
        propose(start, cut)
        propose(cut, end)


def number_of_cuts(gains: Floats, deviations: float) -> int:
    """Cuts stay until the first smoothed gain that is not unusually large."""
    middle = slice(len(_SMOOTHING) // 2, len(_SMOOTHING) // 2 + len(gains))
    weights = np.convolve(np.ones(len(gains)), _SMOOTHING)[middle]
    smoothed = np.convolve(gains, _SMOOTHING)[middle] / weights
    large = smoothed > smoothed.mean() + deviations * smoothed.std()
    return int(np.argmin(np.append(large, [False])))

"""Array types, and the index arithmetic that columns of ragged data need."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets_of(lengths: Ints | Sequence[int]) -> Ints:
    """Where each of several runs starts when they are put end to end, and where the last ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.asarray(lengths).cumsum(out=offsets[1:])
    return offsets


def owners(offsets: Ints) -> Ints:
    """For each item, the number of the run that holds it."""
    return np.arange(len(offsets) - 1, dtype=np.int32).repeat(offsets[1:] - offsets[:-1])


def ranges(starts: Ints, ends: Ints) -> Ints:
    """Every `range(start, end)`, put end to end."""
    lengths = ends - starts
    offsets = offsets_of(lengths)
    joined: Ints = (starts - offsets[:-1]).repeat(lengths)
    joined += np.arange(len(joined))
    return joined


def items_of(offsets: Ints, runs: Ints) -> tuple[Ints, Ints]:
    """Where the items of these runs are, and for each, the place of its run in `runs`."""
    starts, ends = offsets[runs], offsets[runs + 1]
    return ranges(starts, ends), np.repeat(np.arange(len(runs)), ends - starts)

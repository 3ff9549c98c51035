"""ClustSeg (Abella Pérez and Medina Pagola): segments from overlapping clusters of units."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.arrays import Floats, Ints
from ontoseg.errors import choose
from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import (
    Segmentation,
    check_length,
    check_range,
    refuse_count,
)
from ontoseg.segmenters.similarity import WEIGHTINGS, Cosines, cohesion_curve, gap_scores

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_UNITS = 20_000
_BLOCK_CELLS = 1 << 20

#: The paper's <I, F>: a first and a last unit, both included.
Span = tuple[int, int]


@dataclass(frozen=True)
class ClustSeg:
    #: How far apart two units of a cluster may be and still share a segment.
    window: int = 10
    #: The cosine from which two units are similar.
    threshold: float = 0.35
    #: `counts`, as in the paper, or `tfidf`.
    weighting: str = "counts"

    def __post_init__(self) -> None:
        check_range("window", self.window, 1, MAX_UNITS)
        check_range("threshold", self.threshold, 0.01, 1)
        choose("weighting", self.weighting, WEIGHTINGS)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        refuse_count("ClustSeg", count)
        check_length("ClustSeg", len(evidence), MAX_UNITS)
        if len(evidence) < 2:
            return Segmentation((), np.empty(0), details={"clusters": []})
        cosines = Cosines(evidence, self.weighting)
        clusters = static_icsd(similarity_graph(cosines, self.threshold))
        spans = document_segmentation(topic_segmentation(clusters, self.window))
        boundaries = attach_loose_units(spans, cosines.vectors)
        scores = gap_scores(boundaries, cohesion_curve(cosines.vectors))
        return Segmentation(boundaries, scores, details={"clusters": clusters})


def similarity_graph(cosines: Cosines, threshold: float) -> list[Ints]:
    """Each unit's neighbours: the other units whose cosine with it reaches the threshold."""
    size, graph = len(cosines), []
    height = max(1, _BLOCK_CELLS // size)
    for top in range(0, size, height):
        joined = cosines[top : top + height, :] >= threshold
        np.fill_diagonal(joined[:, top:], False)
        graph += [np.flatnonzero(row).astype(np.min_scalar_type(size)) for row in joined]
    return graph


def static_icsd(graph: Sequence[Ints]) -> list[list[int]]:
    """Stage 1, reconstructed: cover the graph with stars, those with the strongest centres first.
    A cluster is a centre with its neighbours, so clusters overlap. Each comes sorted.
    """
    degree = np.array([len(neighbours) for neighbours in graph])
    strength = _neighbours_not_above(graph, _neighbours_not_above(graph, degree))
    covers = np.zeros(len(graph), np.int64)
    stars = {}
    for vertex in np.lexsort((-degree, -strength))[: np.count_nonzero(strength)].tolist():
        if not (covers[vertex] and covers[graph[vertex]].all()):
            stars[vertex] = np.append(graph[vertex], [vertex])
            covers[stars[vertex]] += 1
    for centre in sorted(stars, key=lambda centre: len(stars[centre])):
        if covers[stars[centre]].min() > 1:
            covers[stars.pop(centre)] -= 1
    return sorted(np.sort(star).tolist() for star in stars.values())


def _neighbours_not_above(graph: Sequence[Ints], values: Ints) -> Ints:
    pairs = zip(graph, values, strict=True)
    return np.array([np.count_nonzero(values[neighbours] <= own) for neighbours, own in pairs])


def topic_segmentation(clusters: Iterable[Sequence[int]], window: int) -> Iterator[Span]:
    """Stage 2 (figure 1): each cluster's runs of two or more units, no step over the window."""
    for cluster in clusters:
        first = cluster[0]
        for unit, following in pairwise([*cluster, cluster[-1] + window + 1]):
            if following - unit > window:
                if unit > first:
                    yield first, unit
                first = following


def document_segmentation(topic_segments: Iterable[Span]) -> list[Span]:
    """Stage 3 (figure 2): merge spans that share a unit. Those that only touch stay apart."""
    merged: list[Span] = []
    for first, last in sorted(topic_segments):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        else:
            merged.append((first, last))
    return merged


def attach_loose_units(spans: Sequence[Span], vectors: "csr_array") -> tuple[int, ...]:
    """The paper leaves units between spans in no segment. Cut each such stretch where its units
    best side with the span before it and the span after.
    """
    boundaries = []
    for before, after in pairwise(spans):
        cut = before[1] + 1
        if cut < after[0]:
            loose = vectors[cut : after[0]]
            lean = loose @ (_direction(vectors, before) - _direction(vectors, after))
            lean /= np.maximum(np.sqrt(loose.multiply(loose).sum(axis=1)), 1e-12)
            cut += int(np.append([0], lean.cumsum()).round(9).argmax())
        boundaries.append(cut)
    return tuple(boundaries)


def _direction(vectors: "csr_array", span: Span) -> Floats:
    total: Floats = vectors[span[0] : span[1] + 1].sum(axis=0)
    total /= np.sqrt(np.square(total).sum())
    return total

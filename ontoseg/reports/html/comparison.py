"""The page for `compare`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import Comparison, Outcome, compare
from ontoseg.evaluation.measures import MEASURES
from ontoseg.evaluation.railway import MASKS
from ontoseg.reports.html import tracks
from ontoseg.reports.html.matrices import matrices
from ontoseg.reports.html.templates import TAIL, page_head, render
from ontoseg.reports.html.tracks import Track
from ontoseg.reports.score_tables import ScoreTable
from ontoseg.reports.scores import describe_corpus, score_tables
from ontoseg.segmenters.c99 import C99

_MOST_ALIGNED = 40
_MOST_WITH_MATRICES = 4
_MOST_CURVES = 6
#: With more units than these in all or in one document, masks are swept only on request.
_MOST_UNITS_SWEPT, _LONGEST_SWEPT = 3000, 1000
_CHARTED = ("f", "window_diff")


class Chart(NamedTuple):
    measure: str
    masks: list[int]
    top: float
    #: For each method, its score at each of its masks.
    curves: dict[str, dict[int, float]]


def comparison_page(comparison: Comparison) -> str:
    charts = _mask_charts(comparison)
    shown = range(min(len(comparison.references), _MOST_ALIGNED))
    body = render(
        "comparison.html",
        corpus=describe_corpus(comparison),
        tables=score_tables(comparison),
        charts=charts,
        mask_table=_mask_table(charts) if charts else None,
        documents=[_document(comparison, number) for number in shown],
        left_out=len(comparison.references) - len(shown),
        measure=MEASURES[comparison.measure],
    )
    return page_head("Comparison", styles=("comparison.css",), scripts=()) + body + TAIL


def _document(comparison: Comparison, number: int) -> dict[str, Any]:
    reference = comparison.references[number]
    size, true = len(reference.units), reference.boundaries
    reach = range(-comparison.tolerance, comparison.tolerance + 1)
    near_true = {cut + shift for cut in true for shift in reach}
    rows = []
    for outcome in _aligned(comparison):
        cuts = outcome.boundaries[number]
        right = near_true.intersection(cuts)
        figure = f"{comparison.column(outcome)[number]:.3f}"
        track = Track(outcome.label, tracks.ticks(right, size), figure)
        rows.append((track, tracks.ticks(set(cuts) - right, size)))
    return {
        "source": reference.source,
        "size": size,
        "segments": len(true) + 1,
        "bands": tracks.bands([0, *true, size]),
        "reference": Track("reference", tracks.ticks(true, size)),
        "rows": rows,
        "squares": _squares([0, *true, size]),
        "pictures": _pictures(comparison, number) if number < _MOST_WITH_MATRICES else [],
    }


def _aligned(comparison: Comparison) -> list[Outcome]:
    """Where a sweep has a tuned row, that stands for it."""
    if not comparison.tuned:
        return list(comparison.outcomes)
    return [*(sweep[0] for sweep in comparison.sweeps if len(sweep) == 1), *comparison.tuned]


def _squares(edges: Sequence[int]) -> str:
    return "".join(f"M{start} {start}H{end}V{end}H{start}Z" for start, end in pairwise(edges))


def _c99_kinds(comparison: Comparison) -> list[tuple[str, str, str]]:
    """The name, method and terms of each."""
    onto = [("OntoC99", "ontoc99", "ontology")] if comparison.pipeline.ontology else []
    return [("C99", "c99", "stems"), *onto]


def _pictures(comparison: Comparison, number: int) -> list[dict[str, Any]]:
    masks = {each.candidate.parameters.get("mask") for each in comparison.outcomes} - {None}
    mask = (masks.pop() if len(masks) == 1 else None) or C99.mask
    annotated = comparison.annotated[number]
    return [
        {"name": name, "mask": mask, **matrices(evidence, mask)._asdict()}
        for name, _, terms in _c99_kinds(comparison)
        for evidence in [comparison.pipeline.evidence(annotated, terms)]
    ]


def _mask_charts(comparison: Comparison) -> list[Chart]:
    swept = _by_mask(comparison)
    sizes = [len(each.units) for each in comparison.references]
    if not swept and sum(sizes) <= _MOST_UNITS_SWEPT and max(sizes) <= _LONGEST_SWEPT:
        comparison = _sweep_masks(comparison)
        swept = _by_mask(comparison)
    charts = []
    for measure in _CHARTED if swept else ():
        curves = {
            name: {mask: getattr(comparison.scores(sweep[mask]), measure) for mask in sorted(sweep)}
            for name, sweep in list(swept.items())[:_MOST_CURVES]
        }
        masks = sorted({mask for curve in curves.values() for mask in curve})
        highest = max(max(curve.values()) for curve in curves.values())
        charts.append(Chart(MEASURES[measure], masks, max(ceil(highest * 5), 1) / 5, curves))
    return charts


def _by_mask(comparison: Comparison) -> dict[str, dict[int, Outcome]]:
    sweeps: defaultdict[str, dict[int, Outcome]] = defaultdict(dict)
    for outcome in comparison.outcomes:
        candidate, others = outcome.candidate, dict(outcome.candidate.parameters)
        if mask := others.pop("mask", None):
            sweeps[Candidate(candidate.method, candidate.terms, others).label][mask] = outcome
    return {name: sweep for name, sweep in sweeps.items() if len(sweep) > 1}


def _sweep_masks(comparison: Comparison) -> Comparison:
    return compare(
        comparison.references,
        comparison.pipeline,
        [
            Candidate(method, terms, {"mask": mask})
            for _, method, terms in _c99_kinds(comparison)
            for mask in MASKS
        ],
        give_count=comparison.give_count,
        k=comparison.k,
        tolerance=comparison.tolerance,
    )


def _mask_table(charts: Sequence[Chart]) -> ScoreTable:
    masks = charts[0].masks
    rows = [
        [chart.measure, name, *(f"{curve[mask]:.3f}" if mask in curve else "" for mask in masks)]
        for chart in charts
        for name, curve in chart.curves.items()
    ]
    return ScoreTable("", ["Measure", "Method", *map(str, masks)], rows)

"""A comparison, for people and for programs."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ontoseg.evaluation.comparison import Comparison, Outcome
from ontoseg.evaluation.measures import ERROR_RATES, MEASURES
from ontoseg.evaluation.uncertainty import FEWEST_DOCUMENTS, Interval
from ontoseg.reports.records import json_line
from ontoseg.reports.score_tables import ScoreTable, as_markdown, as_text
from ontoseg.reports.sheets import Cell, local_sheet
from ontoseg.reports.wording import counted


def score_tables(comparison: Comparison) -> list[ScoreTable]:
    """The scores, and then their differences if there are documents enough."""
    if len(comparison.references) < FEWEST_DOCUMENTS:
        return [score_table(comparison)]
    return [score_table(comparison), difference_table(comparison)]


def score_table(comparison: Comparison) -> ScoreTable:
    names, rows = _names(comparison)
    for row, outcome in zip(rows, comparison.rows, strict=True):
        time = "" if outcome in comparison.baselines else f"{outcome.seconds:.2f}"
        scores = (f"{figure:.3f}" for figure in comparison.scores(outcome))
        row += [f"{outcome.segments:.1f}", *scores, time]
    columns = [*names, "Segments", "P", "R", "F", "WD", "Pk", "B", "Time"]
    return ScoreTable(describe_corpus(comparison), columns, rows, _notes(comparison))


def difference_table(comparison: Comparison) -> ScoreTable:
    names, rows = _names(comparison)
    against = comparison.yardstick.label
    return ScoreTable(
        f"{MEASURES[comparison.measure]} against {against} (paired bootstrap over documents)",
        [*names, "Difference", "95 % interval", "Verdict"],
        [
            [*row, *interval_cells(interval, lower_is_better=comparison.measure in ERROR_RATES)]
            for row, outcome in zip(rows, comparison.rows, strict=True)
            if (interval := comparison.difference(outcome))
        ],
    )


def describe_corpus(comparison: Comparison) -> str:
    documents, sizes = len(comparison.references), comparison.window_sizes
    units = sum(len(reference.units) for reference in comparison.references) / documents
    k = f"{min(sizes)} to {max(sizes)}" if len(set(sizes)) > 1 else sizes[0]
    segments = f"{round(comparison.true_segments, 1):,g} true segments"
    mean = " on average" if documents > 1 else ""
    return f"{counted(documents, 'document')} of {units:,.0f} units and {segments}{mean}; k = {k}"


def interval_cells(interval: Interval, *, lower_is_better: bool = False) -> list[str]:
    merit = -interval.sign if lower_is_better else interval.sign
    verdict = {1: "better", 0: "not shown", -1: "worse"}[merit]
    return [f"{interval.mean:+z.3f}", f"{interval.low:+z.3f} to {interval.high:+z.3f}", verdict]


def describe_picks(outcome: Outcome) -> str:
    settings, times = Counter(pick.settings for pick in outcome.picks).most_common(1)[0]
    return f"{settings} in {times} of {len(outcome.picks)} documents"


def _names(comparison: Comparison) -> tuple[list[str], list[list[str]]]:
    rows = [each.names for each in comparison.rows]
    kept = 3 if any(row[2] for row in rows) else 2
    return ["Method", "Terms", "Settings"][:kept], [row[:kept] for row in rows]


def _notes(comparison: Comparison) -> list[str]:
    tolerance = comparison.tolerance
    place = f"within {counted(tolerance, 'unit')}" if tolerance else "at the exact place"
    notes = [
        f"Higher is better: precision (P), recall (R) and F {place}, and boundary similarity (B). "
        "Lower is better: WindowDiff (WD), Pk, and the segmenter's time in seconds.",
        "Every method was told the true number of segments."
        if comparison.give_count
        else "Only the baseline 'even cuts' was told the true number of segments.",
    ]
    if comparison.tuned:
        notes.append(
            "'tuned' scores each document with the setting whose "
            f"{MEASURES[comparison.measure]} is best on the other documents. "
            "Quote it rather than the best row, which flatters."
        )
        notes += [
            f"{each.candidate.label} took {describe_picks(each)}." for each in comparison.tuned
        ]
    elif any(len(sweep) > 1 for sweep in comparison.sweeps):
        notes.append("No setting is picked as best: that takes a second document to test it on.")
    if len(comparison.references) < FEWEST_DOCUMENTS:
        notes.append(f"Confidence intervals need at least {FEWEST_DOCUMENTS} documents.")
    return notes


def score_records(comparison: Comparison) -> list[dict[str, Any]]:
    return [_record(comparison, outcome) for outcome in comparison.rows]


def _record(comparison: Comparison, outcome: Outcome) -> dict[str, Any]:
    candidate, interval = outcome.candidate, comparison.difference(outcome)
    kind = "baseline" if outcome in comparison.baselines else "tuned" if outcome.picks else "method"
    documents = zip(
        comparison.references,
        comparison.window_sizes,
        outcome.boundaries,
        comparison.per_document(outcome),
        outcome.picks or [candidate] * len(comparison.references),
        strict=True,
    )
    return {
        "method": candidate.method,
        "terms": candidate.terms,
        "parameters": dict(candidate.parameters),
        "kind": kind,
        **comparison.scores(outcome)._asdict(),
        "segments": outcome.segments,
        "true_segments": comparison.true_segments,
        "seconds": outcome.seconds,
        "k": sorted(set(comparison.window_sizes)),
        "tolerance": comparison.tolerance,
        "count_given": comparison.give_count,
        "difference": interval
        and {
            "measure": comparison.measure,
            "against": comparison.yardstick.candidate.label,
            **interval._asdict(),
        },
        "documents": [
            {"source": true.source, "k": k, "boundaries": list(cuts), **scores._asdict()}
            | ({"parameters": dict(pick.parameters)} if outcome.picks else {})
            for true, k, cuts, scores, pick in documents
        ],
    }


def comparison_csv(comparison: Comparison) -> str:
    columns = ["method", "terms", "settings", *MEASURES, "segments", "true_segments", "seconds"]
    columns += ["k_min", "k_max", f"{comparison.measure}_difference", "low", "high"]
    rows: list[list[Cell]] = [
        [
            *outcome.names,
            *comparison.scores(outcome),
            outcome.segments,
            comparison.true_segments,
            outcome.seconds,
            min(comparison.window_sizes),
            max(comparison.window_sizes),
            *(comparison.difference(outcome) or [None] * 3),
        ]
        for outcome in comparison.rows
    ]
    return local_sheet().table(columns, rows)


COMPARISON_FORMATS: dict[str, Callable[[Comparison], str]] = {
    "text": lambda comparison: as_text(score_tables(comparison)),
    "markdown": lambda comparison: as_markdown(score_tables(comparison)),
    "csv": comparison_csv,
    "json": lambda comparison: json_line(score_records(comparison)),
    "jsonl": lambda comparison: "".join(map(json_line, score_records(comparison))),
}

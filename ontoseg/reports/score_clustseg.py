"""The ClustSeg paper's Table 1 and sweep beside ours."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ontoseg.evaluation.clustseg import PUBLISHED, THRESHOLDS, WINDOWS, ClustSegResult, is_claimed
from ontoseg.evaluation.comparison import Outcome
from ontoseg.reports.score_tables import ScoreTable
from ontoseg.reports.scores import describe_corpus, describe_picks


def clustseg_tables(result: ClustSegResult, corpus: str) -> list[ScoreTable]:
    departures = [
        f"Corpus: {corpus}. The paper's (14 ICPR articles, 305 paragraphs) is not public.",
        "ClustSeg's clustering step and all of TextLec are reconstructions. ClustSeg gives the "
        "units that the paper leaves in no segment to the more similar side.",
        "The paper states settings for ClustSeg only. TextLec takes the same ones here, and the "
        "others their authors' own. A row with settings is not in the paper; Heinonen's is told "
        "the true mean length of a segment, in words.",
        f"Tagger: {result.table.pipeline.tagger}. The paper ran TreeTagger.",
    ]
    return [
        table_1(result),
        sweep_table(result),
        ScoreTable("Departures from the paper", (), (), departures),
    ]


def table_1(result: ClustSegResult) -> ScoreTable:
    comparison = result.table
    rows = [
        [
            *outcome.names,
            f"{published:.2f}" if (published := _published(outcome)) else "",
            f"{comparison.scores(outcome).window_diff:.3f}",
            f"{outcome.segments:.1f}",
        ]
        for outcome in (*comparison.outcomes, *comparison.baselines)
    ]
    return ScoreTable(
        "The paper's Table 1 beside ours: WindowDiff, lower is better",
        ["Method", "Terms", "Settings", "Paper", "Ours", "Segments"],
        rows,
        [f"{describe_corpus(comparison)}.", "'even cuts' is told the true number of segments."],
    )


def sweep_table(result: ClustSegResult) -> ScoreTable:
    sweep, table = result.sweep, result.table
    errors = {outcome: sweep.scores(outcome).window_diff for outcome in sweep.outcomes}
    cells = (f"{error:.3f}" for error in errors.values())
    rival = min(table.scores(each).window_diff for each in table.outcomes[1 : len(PUBLISHED)])
    claimed = [error for outcome, error in errors.items() if is_claimed(outcome.candidate)]
    best = min(errors, key=errors.__getitem__)
    notes = [
        "The paper has ClustSeg ahead of the other four for windows of 9 to 11 and thresholds of "
        f"0.25 to 0.38. Here it is ahead at {sum(error < rival for error in claimed)} of those "
        f"{len(claimed)} settings.",
        "The paper's best is 0.11, at a window of 11 and a threshold of 0.27 or 0.28. Ours is "
        f"{errors[best]:.3f}, at {best.candidate.settings}. Both were picked on the texts scored.",
        *(
            f"Picked on the other documents, the best setting scores "
            f"{sweep.scores(tuned).window_diff:.3f} ({describe_picks(tuned)})."
            for tuned in sweep.tuned
        ),
    ]
    return ScoreTable(
        f"ClustSeg by window and threshold: WindowDiff on {best.candidate.parameters['weighting']}",
        ["Window", *(f"{threshold:.2f}" for threshold in THRESHOLDS)],
        [[str(window), *islice(cells, len(THRESHOLDS))] for window in WINDOWS],
        notes,
        ["", *["Threshold"] * len(THRESHOLDS)],
    )


def clustseg_records(result: ClustSegResult) -> Iterator[dict[str, Any]]:
    for part, comparison in result._asdict().items():
        for outcome in (*comparison.outcomes, *(comparison.baselines if part == "table" else ())):
            yield {
                "part": part,
                "method": outcome.candidate.method,
                "terms": outcome.candidate.terms,
                "parameters": dict(outcome.candidate.parameters),
                "published": _published(outcome),
                **comparison.scores(outcome)._asdict(),
            }


def _published(outcome: Outcome) -> float | None:
    return None if outcome.candidate.parameters else PUBLISHED.get(outcome.candidate.method)

"""Tables of scores."""

from collections.abc import Iterable, Sequence

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table

from ontoseg.evaluation.comparison import Comparison
from ontoseg.evaluation.railway import MASKS, PUBLISHED
from ontoseg.reports.records import json_line


def comparison_lines(comparison: Comparison, k: int | None) -> str:
    sizes = sorted(set(comparison.window_sizes(k)))
    return "".join(
        json_line(
            {"method": outcome.candidate.method, "terms": outcome.candidate.terms, "k": sizes}
            | comparison.scores(outcome, k)._asdict()
        )
        for outcome in (*comparison.outcomes, *comparison.baselines)
    )


def comparison_table(comparison: Comparison, k: int | None) -> str:
    sizes = ", ".join(map(str, sorted(set(comparison.window_sizes(k)))))
    return _table(
        f"Means over {len(comparison.references)} document(s), k = {sizes}",
        ["method", "terms", "precision", "recall", "F", "WindowDiff", "Pk"],
        (
            [outcome.candidate.method, outcome.candidate.terms, *comparison.scores(outcome, k)]
            for outcome in (*comparison.outcomes, *comparison.baselines)
        ),
    )


def railway_table(title: str, comparison: Comparison) -> str:
    rows: list[list[str | float]] = []
    for terms in ("stems", "nouns-verbs", "ontology"):
        by_mask = [
            [at_2.recall, at_2.precision, at_2.f, at_2.window_diff, at_3.window_diff]
            for outcome in comparison.outcomes
            if outcome.candidate.terms == terms
            for at_2, at_3 in [(comparison.scores(outcome, 2), comparison.scores(outcome, 3))]
        ]
        rows += [[terms, str(mask), *row] for mask, row in zip(MASKS, by_mask, strict=True)]
        rows.append([terms, "mean", *np.mean(by_mask, axis=0).tolist()])
        rows.append([terms, "best", *max(by_mask, key=lambda row: row[2])])
        if terms in PUBLISHED:
            rows.append([terms, "published", *PUBLISHED[terms]])
    return _table(title, ["terms", "mask", "recall", "precision", "F", "WD k=2", "WD k=3"], rows)


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, str) else f"{cell:.3f}" for cell in row))
    console = Console(width=100, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return f"{title}\n{captured.get()}"

"""Measures again every table of docs/evaluation.md and docs/methods.md, and writes it in place.

python -m benchmarks.method_tables [TABLE]...
"""

import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from benchmarks.common import data_folder
from benchmarks.segmenter_costs import cost_table
from ontoseg.errors import choose
from ontoseg.evaluation.candidates import cross
from ontoseg.evaluation.clustseg import reproduce_clustseg
from ontoseg.evaluation.comparison import compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evaluation.railway import METHODS as RAILWAY_METHODS
from ontoseg.evaluation.railway import PUBLIC_SETS, railway_corpora, reproduce_railway
from ontoseg.evaluation.references import Reference
from ontoseg.pipeline import Pipeline
from ontoseg.reports.score_clustseg import sweep_table, table_1
from ontoseg.reports.score_railway import gains_table, table_2
from ontoseg.reports.score_tables import ScoreTable, as_markdown, markdown_grid
from ontoseg.segmenters import METHODS

DOCS = Path(__file__).parent.parent / "docs"
PAGES = ("evaluation.md", "methods.md")
CHOI_SETS = ("choi-3-11", "choi-3-5", "choi-6-8", "choi-9-11")
SETS = (*PUBLIC_SETS, "papers-joined", *CHOI_SETS, "wikipedia", "clinical")
SHORT_SEGMENTS = {"weighting": "tfidf", "window": 3, "threshold": 0.15}


@cache
def corpus(name: str) -> list[Reference]:
    return read_corpus(data_folder() / "segmentation" / name)


def every_method() -> str:
    plain, railway = Pipeline(), Pipeline("railway")
    wordy = [method for method in METHODS if method != "ontoc99"]
    rows: dict[str, list[str]] = {method: [] for method in METHODS}
    for name in SETS:
        result = compare(corpus(name), plain, cross(plain, wordy))
        with_ontology = compare(corpus(name), railway, cross(railway, ["ontoc99"]))
        for outcome in (*result.rows, *with_ontology.outcomes):
            cell = f"{result.scores(outcome).window_diff:.3f} ({outcome.segments:.0f})"
            rows.setdefault(outcome.candidate.method, []).append(cell)
        sizes = sorted({min(result.window_sizes), max(result.window_sizes)})
        rows.setdefault("true segments", []).append(f"({result.true_segments:.0f})")
        rows.setdefault("k", []).append(" to ".join(map(str, sizes)))
    body = [[name, *cells] for name, cells in rows.items()]
    return markdown_grid(ScoreTable("", ["Method", *SETS], body))


def clustseg_on_railway() -> str:
    pipeline = Pipeline("railway")
    candidates = [
        candidate
        for settings in ({}, SHORT_SEGMENTS)
        for candidate in cross(pipeline, ["clustseg"], ["lemmas", "ontology"], settings)
    ]
    rows = [[each.settings or "the paper's", each.terms] for each in candidates]
    for name in PUBLIC_SETS:
        result = compare(corpus(name), pipeline, candidates)
        for row, outcome in zip(rows, result.outcomes, strict=True):
            row.append(f"{result.scores(outcome).window_diff:.3f}")
    return markdown_grid(ScoreTable("", ["Settings", "Terms", *PUBLIC_SETS], rows))


def railway_experiment() -> str:
    pipeline = Pipeline("railway", strict=True)
    stand_in, *public = reproduce_railway(railway_corpora(data_folder()), pipeline)
    rows = [
        [name, method, *(f"{figure:.3f}" for figure in result.mean(method)[:5])]
        for name, result in zip(PUBLIC_SETS, public, strict=True)
        for method in RAILWAY_METHODS
    ]
    columns = ["Set", "Method", "Recall", "Precision", "F", "WD k=2", "WD k=3"]
    means = ScoreTable("Means over the masks on Canadian railway law", columns, rows)
    return as_markdown(filter(None, [table_2(stand_in), means, gains_table(public)]))


def clustseg_experiment() -> str:
    result = reproduce_clustseg(corpus("papers-joined"), Pipeline())
    return as_markdown([table_1(result), sweep_table(result)])


TABLES: dict[str, Callable[[], str]] = {
    "every-method": every_method,
    "clustseg-railway": clustseg_on_railway,
    "railway": railway_experiment,
    "clustseg": clustseg_experiment,
    "costs": cost_table,
}


def rewrite(name: str) -> None:
    table = choose("table", name, TABLES)().strip()
    place = re.compile(rf"(?s)(<!-- table {name} -->\n).*?(<!-- end -->)")
    for page in (DOCS / page for page in PAGES):
        text = place.sub(lambda old: f"{old[1]}\n{table}\n\n{old[2]}", page.read_text("utf-8"))
        page.write_text(text, "utf-8")
    print(f"{name}\n\n{table}\n", flush=True)


if __name__ == "__main__":
    for table_name in sys.argv[1:] or TABLES:
        rewrite(table_name)

"""Prints the tables of docs/default-method.md.

python -m benchmarks.default_method [accuracy|ontology|reliability|embeddings|peers]...
"""

import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from benchmarks.common import data_folder
from benchmarks.default.encoding import CachingEncoder
from benchmarks.default.peers import peers
from benchmarks.default.sets import (
    COHESION,
    LAW,
    PUBLIC,
    RULES,
    WRITTEN,
    ontology_for,
    references,
    run,
)
from ontoseg.errors import choose
from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import Comparison, compare
from ontoseg.evaluation.uncertainty import paired_bootstrap
from ontoseg.ontology.model import Ontology
from ontoseg.pipeline import Pipeline
from ontoseg.reports.score_tables import ScoreTable, markdown_grid

#: Embedding is slow, so one document in so many stands for this set.
_EMBEDDED = {"papers-joined": 5}
_LINKS = ["parents", "relations", "domain", "range"]
_PARTS = {"links": _LINKS, "definitions": ["definitions"], "either": [*_LINKS, "definitions"]}
_CONFIDENCES = (0, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 1)


def accuracy() -> ScoreTable:
    rows = []
    for name in *PUBLIC, *WRITTEN:
        pipeline = Pipeline(ontology_for(name))
        result = compare(references(name), pipeline, [COHESION, Candidate("c99", "stems")])
        own, c99, no_cuts = map(result.scores, result.rows[:3])
        ratio = result.outcomes[0].segments / result.true_segments
        errors = (f"{scores.window_diff:.3f}" for scores in (own, c99, no_cuts))
        others = (f"{figure:.2f}" for figure in (ratio, own.f, c99.f))
        rows.append([name, str(len(result.references)), *errors, *others])
    columns = ["Set", "Documents", "WindowDiff", "C99", "No cuts", "Found / true", "F", "C99's F"]
    return ScoreTable("", columns, rows)


def ontology() -> ScoreTable:
    plain, railway = Pipeline(), Pipeline("railway")
    phenotypes = Pipeline(data_folder() / "ontologies" / "large" / "hp.obo.gz")
    elsewhere = "manuals", "clinical", "wikipedia"
    trials = [(name, "railway", railway) for name in (*RULES, *LAW, *elsewhere)]
    trials += [
        (RULES[1], f"railway, without {title}", _stripped(railway, fields))
        for title, fields in _PARTS.items()
    ]
    trials += [(name, "HPO", phenotypes) for name in (LAW[1], LAW[3], *elsewhere)]
    rows = [
        [name, title, *_change(run(references(name), plain), run(references(name), pipeline))]
        for name, title, pipeline in trials
    ]
    return ScoreTable("", ["Set", "Ontology", "Without", "With", "Change (95 % interval)"], rows)


def _stripped(pipeline: Pipeline, fields: list[str]) -> Pipeline:
    assert pipeline.ontology
    emptied: dict[str, Any] = dict.fromkeys(fields, ())
    elements = {iri: one._replace(**emptied) for iri, one in pipeline.ontology.elements.items()}
    return Pipeline(Ontology(elements))


def embeddings() -> ScoreTable:
    rows = []
    for name in *WRITTEN, *PUBLIC:
        texts, source = references(name)[:: _EMBEDDED.get(name, 1)], ontology_for(name)
        without = run(texts, Pipeline(source))
        result = run(texts, Pipeline(source, embeddings=CachingEncoder()))
        ratio = result.outcomes[0].segments / result.true_segments
        rows.append([name, str(len(texts)), *_change(without, result), f"{ratio:.2f}"])
    columns = ["Set", "Documents", "Without", "With", "Change (95 % interval)", "Found / true"]
    return ScoreTable("", columns, rows)


def reliability() -> ScoreTable:
    rows = [[f"{low} to {high}"] for low, high in pairwise(_CONFIDENCES)]
    groups = {
        "Joined": [name for name in PUBLIC if "joined" in name or "choi" in name],
        "Railway, natural": LAW[2:],
        "Rules, held out": RULES[1:],
        "Wikipedia": ["wikipedia"],
        "Clinical": ["clinical"],
    }
    for names in groups.values():
        stated, true = np.array([gap for name in names for gap in _gaps(name)]).T
        bins = np.digitize(stated, _CONFIDENCES[1:-1])
        for number, row in enumerate(rows):
            gaps = bins == number
            means = (f"{column[gaps].mean():.2f}" for column in (stated, true) if gaps.any())
            row.append(f"{' → '.join(means)} ({gaps.sum():,})")
    return ScoreTable("", ["Confidence", *groups], rows)


def _gaps(name: str) -> list[tuple[float, bool]]:
    """Each gap's probability, and whether it is a boundary."""
    pipeline, gaps = Pipeline(ontology_for(name)), []
    for text in references(name):
        scores = pipeline.segment(pipeline.annotate(text.document, text.spans)).segmentation.scores
        gaps += [(score, cut in text.boundaries) for cut, score in enumerate(scores.tolist(), 1)]
    return gaps


def _change(before: Comparison, after: Comparison) -> list[str]:
    old, new = (result.column(result.outcomes[0]) for result in (before, after))
    interval = paired_bootstrap(new, old)
    spread = f"{interval.low:+.3f} to {interval.high:+.3f}" if interval else "too few documents"
    return [f"{old.mean():.3f}", f"{new.mean():.3f}", f"{(new - old).mean():+.3f} ({spread})"]


TABLES: dict[str, Callable[[], ScoreTable]] = {
    table.__name__: table for table in (accuracy, ontology, reliability, embeddings, peers)
}

if __name__ == "__main__":
    for table_name in sys.argv[1:] or TABLES:
        print(f"{markdown_grid(choose('table', table_name, TABLES)())}\n", flush=True)

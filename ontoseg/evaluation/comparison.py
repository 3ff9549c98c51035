"""Several methods on one corpus, beside the trivial baselines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.evaluation.measures import Boundaries, Scores, score, window_size
from ontoseg.evaluation.references import Reference
from ontoseg.pipeline import Pipeline
from ontoseg.segmenters import make_segmenter


@dataclass(frozen=True)
class Candidate:
    """A method, the representation that it reads, and its settings."""

    method: str
    terms: str
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    candidate: Candidate
    #: What it found in each document.
    boundaries: Sequence[Boundaries]


@dataclass(frozen=True)
class Comparison:
    references: Sequence[Reference]
    annotated: Sequence[AnnotatedText]
    outcomes: Sequence[Outcome]
    baselines: Sequence[Outcome]

    def window_sizes(self, k: int | None = None) -> list[int]:
        return [k or window_size(true.boundaries, len(true.units)) for true in self.references]

    def scores(self, outcome: Outcome, k: int | None = None) -> Scores:
        """The mean over the documents."""
        documents = zip(self.references, outcome.boundaries, self.window_sizes(k), strict=True)
        rows = [score(true.boundaries, found, len(true.units), k) for true, found, k in documents]
        return Scores(*np.mean(rows, axis=0).tolist())


def _evenly(reference: Reference) -> list[int]:
    segments = len(reference.boundaries) + 1
    return [cut * len(reference.units) // segments for cut in range(1, segments)]


TRIVIAL_BASELINES: dict[str, Callable[[Reference], Boundaries]] = {
    "no cuts": lambda reference: (),
    "every gap": lambda reference: range(1, len(reference.units)),
    "even cuts": _evenly,
}


def default_candidates(pipeline: Pipeline) -> list[Candidate]:
    """With an ontology, also nouns and verbs alone, which show what the ontology itself adds."""
    candidates = [Candidate("c99", "stems"), Candidate("c99", "nouns-verbs")]
    return [*candidates, Candidate("ontoc99", "ontology")] if pipeline.ontology else candidates


def compare(
    references: Sequence[Reference],
    pipeline: Pipeline,
    candidates: Sequence[Candidate],
    *,
    give_count: bool = False,
) -> Comparison:
    """`pipeline` must take lines as its units."""
    segmenters = [make_segmenter(each.method, each.parameters) for each in candidates]
    found: list[list[Boundaries]] = [[] for _ in candidates]
    texts = [pipeline.annotate(reference.document) for reference in references]
    for reference, annotated in zip(references, texts, strict=True):
        count = len(reference.boundaries) + 1 if give_count else None
        evidence = {each.terms: pipeline.evidence(annotated, each.terms) for each in candidates}
        for candidate, segmenter, results in zip(candidates, segmenters, found, strict=True):
            results.append(segmenter(evidence[candidate.terms], count).boundaries)
    baselines = [
        Outcome(Candidate(name, ""), list(map(baseline, references)))
        for name, baseline in TRIVIAL_BASELINES.items()
    ]
    return Comparison(references, texts, list(map(Outcome, candidates, found)), baselines)

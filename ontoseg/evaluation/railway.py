"""The OntoC99 paper's experiment: stemmed C99 against OntoC99, over a range of masks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.bundled import BUNDLED
from ontoseg.evaluation.candidates import cross
from ontoseg.evaluation.comparison import Comparison, Outcome, compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evaluation.references import Reference
from ontoseg.evaluation.uncertainty import Interval, paired_bootstrap
from ontoseg.pipeline import Pipeline

MASKS = range(3, 22, 2)
METHODS = ("c99", "c99-nouns-verbs", "ontoc99")
STAND_IN = "the stand-in text (model-written and model-labelled)"
PUBLIC_SETS = {
    "railway-fr-joined": "Canadian railway law, French, sections joined",
    "railway-en-joined": "Canadian railway law, English, sections joined",
    "railway-fr-natural": "Canadian railway law, French, whole regulations",
    "railway-en-natural": "Canadian railway law, English, whole regulations",
}


class Published(NamedTuple):
    recall: float
    precision: float
    f: float
    #: At a k that the paper does not state.
    window_diff: float


#: Table 2 of the paper.
PUBLISHED = {"c99": Published(0.33, 0.59, 0.42, 0.35), "ontoc99": Published(0.46, 0.63, 0.53, 0.27)}


class Figures(NamedTuple):
    recall: float
    precision: float
    f: float
    window_diff_2: float
    window_diff_3: float
    cuts: float


@dataclass(frozen=True)
class RailwayResult:
    """The experiment on one corpus."""

    corpus: str
    #: Scored at k = 2.
    comparison: Comparison

    def figures(self, outcomes: Sequence[Outcome]) -> Figures:
        """The mean over the documents, and over the outcomes."""
        return Figures(*self._per_document(outcomes).mean(axis=0).tolist())

    def masks(self, method: str) -> list[Outcome]:
        return [each for each in self.comparison.outcomes if each.candidate.method == method]

    def mean(self, method: str) -> Figures:
        return self.figures(self.masks(method))

    def best(self, method: str) -> Outcome:
        """The mask with the highest F on this very corpus: the paper's "optimal parameters"."""
        return max(self.masks(method), key=lambda outcome: self.figures([outcome]).f)

    def gain(self, over: str, figure: str) -> Interval | None:
        """OntoC99's figure less another method's, each the mean over the masks."""
        ours, theirs = (self._per_document(self.masks(method)) for method in ("ontoc99", over))
        column = Figures._fields.index(figure)
        return paired_bootstrap(ours[:, column], theirs[:, column])

    @cached_property
    def _at_3(self) -> Comparison:
        return replace(self.comparison, k=3)

    def _per_document(self, outcomes: Sequence[Outcome]) -> Floats:
        table = [
            [
                (at_2.recall, at_2.precision, at_2.f, at_2.window_diff, at_3.window_diff, len(cuts))
                for at_2, at_3, cuts in zip(
                    self.comparison.per_document(outcome),
                    self._at_3.per_document(outcome),
                    outcome.boundaries,
                    strict=True,
                )
            ]
            for outcome in outcomes
        ]
        means: Floats = np.mean(table, axis=0)
        return means


def railway_corpora(data: Path | None) -> dict[str, list[Reference]]:
    """The stand-in, and the public sets if their folder is given."""
    corpora = {STAND_IN: read_corpus(BUNDLED / "corpora" / "railway-fr.txt", lang="fr")}
    if data:
        for name, title in PUBLIC_SETS.items():
            corpora[title] = read_corpus(data / "segmentation" / name)
    return corpora


def reproduce_railway(
    corpora: dict[str, list[Reference]],
    pipeline: Pipeline,
    after_document: Callable[[], None] = lambda: None,
) -> Iterator[RailwayResult]:
    candidates = cross(pipeline, METHODS, parameters={"mask": MASKS})
    for title, references in corpora.items():
        comparison = compare(references, pipeline, candidates, k=2, after_document=after_document)
        yield RailwayResult(title, comparison)

"""Several methods on one corpus, beside the trivial baselines."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from time import process_time

import numpy as np

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.arrays import Floats
from ontoseg.errors import OntosegError, blaming, choose
from ontoseg.evaluation.candidates import Candidate, cross
from ontoseg.evaluation.measures import (
    ERROR_RATES,
    MEASURES,
    Boundaries,
    Scores,
    score,
    window_size,
)
from ontoseg.evaluation.references import Reference
from ontoseg.evaluation.uncertainty import Interval, held_out_picks, paired_bootstrap
from ontoseg.evidence import Evidence
from ontoseg.pipeline import Pipeline
from ontoseg.segmenters import METHODS, make_segmenter


@dataclass(frozen=True, eq=False)
class Outcome:
    candidate: Candidate
    #: What it found in each document.
    boundaries: Sequence[Boundaries]
    #: The segmenter's processor time over all documents, tagging and matching aside.
    seconds: float = 0.0
    #: For a tuned method, the setting that each document was scored with.
    picks: Sequence[Candidate] = ()

    @property
    def label(self) -> str:
        return f"{self.candidate.label}, tuned" if self.picks else self.candidate.label

    @property
    def names(self) -> list[str]:
        """Its method, terms and settings, as tables show them."""
        settings = "tuned" if self.picks else self.candidate.settings
        return [self.candidate.method, self.candidate.terms, settings]

    @property
    def segments(self) -> float:
        """The mean number in a document."""
        return float(np.mean([len(cuts) + 1 for cuts in self.boundaries]))


def _evenly(reference: Reference) -> list[int]:
    segments = len(reference.boundaries) + 1
    return [cut * len(reference.units) // segments for cut in range(1, segments)]


TRIVIAL_BASELINES: dict[str, Callable[[Reference], Boundaries]] = {
    "no cuts": lambda reference: (),
    "every gap": lambda reference: range(1, len(reference.units)),
    "even cuts": _evenly,
}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`dataclasses.replace` scores the same boundaries with another k, tolerance or measure."""

    references: Sequence[Reference]
    annotated: Sequence[AnnotatedText]
    #: Without its embeddings, so that any method can be run on it again.
    pipeline: Pipeline
    outcomes: Sequence[Outcome]
    give_count: bool = False
    #: The window of WindowDiff and Pk; by default each document has its own.
    k: int | None = None
    tolerance: int = 0
    #: The measure that intervals are of, and that settings are picked by.
    measure: str = "window_diff"

    @cached_property
    def baselines(self) -> list[Outcome]:
        return [
            Outcome(Candidate(name, ""), list(map(baseline, self.references)))
            for name, baseline in TRIVIAL_BASELINES.items()
        ]

    @cached_property
    def sweeps(self) -> list[list[Outcome]]:
        """The outcomes, grouped by method and representation."""
        groups: dict[tuple[str, str], list[Outcome]] = {}
        for each in self.outcomes:
            groups.setdefault((each.candidate.method, each.candidate.terms), []).append(each)
        return list(groups.values())

    @cached_property
    def tuned(self) -> list[Outcome]:
        """For each sweep: every document with the setting that is best on the other documents."""
        enough = len(self.references) > 1
        return [self._tune(sweep) for sweep in self.sweeps if len(sweep) > 1 and enough]

    @property
    def rows(self) -> list[Outcome]:
        return [*self.outcomes, *self.tuned, *self.baselines]

    @property
    def yardstick(self) -> Outcome:
        """What the others are set against: the first method, tuned if it was swept."""
        return self.tuned[0] if self.tuned and len(self.sweeps[0]) > 1 else self.outcomes[0]

    @cached_property
    def window_sizes(self) -> list[int]:
        return [self.k or window_size(true.boundaries, len(true.units)) for true in self.references]

    @property
    def true_segments(self) -> float:
        return float(np.mean([len(true.boundaries) + 1 for true in self.references]))

    def per_document(self, outcome: Outcome) -> list[Scores]:
        if outcome not in self._scored:
            documents = zip(self.references, outcome.boundaries, self.window_sizes, strict=True)
            self._scored[outcome] = [
                score(true.boundaries, found, len(true.units), k, self.tolerance)
                for true, found, k in documents
            ]
        return self._scored[outcome]

    def scores(self, outcome: Outcome) -> Scores:
        """The mean over the documents."""
        return Scores(*np.mean(self.per_document(outcome), axis=0).tolist())

    def column(self, outcome: Outcome) -> Floats:
        """The chosen measure in each document."""
        return np.array([getattr(scores, self.measure) for scores in self.per_document(outcome)])

    def difference(self, outcome: Outcome) -> Interval | None:
        """In the chosen measure, less the yardstick's. None for itself, or with few documents."""
        if outcome is self.yardstick:
            return None
        return paired_bootstrap(self.column(outcome), self.column(self.yardstick))

    @cached_property
    def _scored(self) -> dict[Outcome, list[Scores]]:
        return {}

    def _tune(self, sweep: Sequence[Outcome]) -> Outcome:
        merits = np.array([self.column(outcome) for outcome in sweep])
        picks = held_out_picks(-merits if self.measure in ERROR_RATES else merits)
        return Outcome(
            Candidate(sweep[0].candidate.method, sweep[0].candidate.terms),
            [sweep[pick].boundaries[document] for document, pick in enumerate(picks.tolist())],
            sum(outcome.seconds for outcome in sweep),
            [sweep[pick].candidate for pick in picks.tolist()],
        )


def compare(
    references: Sequence[Reference],
    pipeline: Pipeline,
    candidates: Sequence[Candidate] | None = None,
    *,
    give_count: bool = False,
    k: int | None = None,
    tolerance: int = 0,
    measure: str = "window_diff",
    after_document: Callable[[], None] = lambda: None,
) -> Comparison:
    """The pipeline lends its ontology, language and tagger. The units are the references' own."""
    choose("measure", measure, MEASURES)
    if not references:
        raise OntosegError("There is no reference to compare with. Give at least one.")
    candidates = candidates or cross(pipeline)
    segmenters = [make_segmenter(each.method, each.parameters) for each in candidates]
    for segmenter in segmenters:
        # Refuses a count before any work is done, and keeps imports out of the timings.
        segmenter(Evidence.of(["ab", "bc"]), 2 if give_count else None)
    makers = _evidence_makers(pipeline, candidates)
    found: list[list[Boundaries]] = [[] for _ in candidates]
    seconds, texts = [0.0] * len(candidates), []
    for reference in references:
        texts.append(pipeline.annotate(reference.document, reference.spans))
        count = len(reference.boundaries) + 1 if give_count else None
        evidence = {terms: maker.evidence(texts[-1], terms) for terms, maker in makers.items()}
        for number, (candidate, segmenter) in enumerate(zip(candidates, segmenters, strict=True)):
            started = process_time()
            with blaming(reference.source):
                found[number].append(segmenter(evidence[candidate.terms], count).boundaries)
            seconds[number] += process_time() - started
        after_document()
    outcomes = list(map(Outcome, candidates, found, seconds))
    words_only = _without_embeddings(pipeline)
    return Comparison(references, texts, words_only, outcomes, give_count, k, tolerance, measure)


def _evidence_makers(pipeline: Pipeline, candidates: Sequence[Candidate]) -> dict[str, Pipeline]:
    """A pipeline for each kind of terms. Embeddings are slow, and few methods read them."""
    embedded = {each.terms for each in candidates if METHODS[each.method].reads_embeddings}
    if pipeline.encoder and not embedded:
        readers = " or ".join(name for name, method in METHODS.items() if method.reads_embeddings)
        raise OntosegError(f"Only {readers} reads embeddings. Add it with --method.")
    words_only = _without_embeddings(pipeline)
    return {each.terms: pipeline if each.terms in embedded else words_only for each in candidates}


def _without_embeddings(pipeline: Pipeline) -> Pipeline:
    words_only = copy(pipeline)
    words_only.encoder = None
    return words_only

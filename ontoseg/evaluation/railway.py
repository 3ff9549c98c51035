"""The OntoC99 paper's experiment: stemmed C99 against OntoC99, over a range of masks."""

from collections.abc import Iterator
from pathlib import Path

from ontoseg.bundled import BUNDLED
from ontoseg.evaluation.comparison import Candidate, Comparison, compare, default_candidates
from ontoseg.evaluation.references import read_corpus, read_with_borders
from ontoseg.pipeline import Pipeline

MASKS = range(3, 22, 2)
#: Table 2 of the paper: recall, precision, F and WindowDiff.
PUBLISHED = {"stems": (0.33, 0.59, 0.42, 0.35), "ontology": (0.46, 0.63, 0.53, 0.27)}
PUBLIC_SETS = ("fr-joined", "en-joined", "fr-natural", "en-natural")


def reproduce_railway(pipeline: Pipeline, data: Path | None) -> Iterator[tuple[str, Comparison]]:
    candidates = [
        Candidate(candidate.method, candidate.terms, {"mask": mask})
        for candidate in default_candidates(pipeline)
        for mask in MASKS
    ]
    text = BUNDLED / "corpora" / "railway-fr.txt"
    stand_in = [read_with_borders(text, text.with_suffix(".borders"))]
    title = "The stand-in text (model-written and model-labelled: a demonstration)"
    yield title, compare(stand_in, pipeline, candidates)
    for name in PUBLIC_SETS if data else ():
        corpus = read_corpus(Path(data or "", "segmentation", f"railway-{name}"))
        yield f"Canadian railway law, {name}", compare(corpus, pipeline, candidates)

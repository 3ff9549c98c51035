"""The sets that the default method is measured on."""

from functools import cache
from pathlib import Path

from benchmarks.common import data_folder
from ontoseg.bundled import BUNDLED
from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import Comparison, compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evaluation.references import Reference
from ontoseg.pipeline import Pipeline

LAW = ("railway-fr-joined", "railway-en-joined", "railway-fr-natural", "railway-en-natural")
PUBLIC = (*LAW, "choi-3-11", "clinical", "wikipedia", "papers-joined")
#: Model-written operating rules in French. Only the first set served to choose any setting.
RULES = ("rules-tuning", "rules-held-out", "railway-fr.txt")
#: With model-written manuals from other fields.
WRITTEN = (*RULES, "manuals")
COHESION = Candidate("cohesion", "topical")


@cache
def references(name: str) -> list[Reference]:
    if name not in WRITTEN:
        return read_corpus(data_folder() / "segmentation" / name)
    is_bundled = name.endswith(".txt")
    return read_corpus(
        (BUNDLED / "corpora" if is_bundled else Path(__file__).with_name("written")) / name
    )


def ontology_for(name: str) -> str | None:
    return "railway" if name in LAW or name in RULES else None


def run(texts: list[Reference], pipeline: Pipeline) -> Comparison:
    return compare(texts, pipeline, [COHESION])

"""The training corpora, read into units that can be joined, split and regrouped."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.common import data_folder
from ontoseg import Pipeline
from ontoseg.annotation.embeddings import Encoder
from ontoseg.annotation.topical import stated_terms
from ontoseg.arrays import Floats, Ints
from ontoseg.evaluation.corpus import read_corpus

ENGLISH = "wikipedia-en"
LANGUAGES = {ENGLISH: "en", "laws-en": "en", "laws-fr": "fr"}
#: Embedding is slow, so it is done for one document in so many.
_EMBEDDED = {ENGLISH: 2, "laws-en": 1, "laws-fr": 2}
#: One document in so many is never fitted on. A law is held out in both its languages.
_HELD_OUT = 9


class Unit(NamedTuple):
    terms: Ints
    size: int
    cues: Ints
    dense: Floats | None


Segment = list[Unit]
Text = list[Segment]
Corpora = Mapping[str, list[Text]]


class Sources(NamedTuple):
    fitting: Corpora
    held_out: Corpora
    #: The language and the stem of each term id.
    terms: Sequence[tuple[str, str]]


def read_sources(encoder: Encoder | None = None) -> Sources:
    ids: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    fitting: dict[str, list[Text]] = {name: [] for name in LANGUAGES}
    held_out: dict[str, list[Text]] = {name: [] for name in LANGUAGES}
    for name, language in LANGUAGES.items():
        pipeline = Pipeline(lang=language)
        for number, reference in enumerate(read_corpus(data_folder() / "training" / name)):
            annotated = pipeline.annotate(reference.document, reference.spans)
            evidence = stated_terms(annotated)
            assert evidence.cues is not None
            shared = np.array([ids[language, term] for term in evidence.vocabulary], np.int64)
            terms = np.split(shared[evidence.terms], evidence.offsets[1:-1])
            dense: Sequence[Floats | None] = [None] * len(terms)
            if encoder and number % _EMBEDDED[name] == 0:
                dense = list(encoder(reference.units, annotated.language))
            units = list(map(Unit, terms, evidence.sizes.tolist(), evidence.cues, dense))
            edges = pairwise([0, *reference.boundaries, len(units)])
            text = [units[low:high] for low, high in edges]
            (fitting if number % _HELD_OUT else held_out)[name].append(text)
    return Sources(fitting, held_out, list(ids))


def terms_of(units: Sequence[Unit]) -> Ints:
    return np.concatenate([unit.terms for unit in units])

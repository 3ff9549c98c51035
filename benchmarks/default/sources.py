"""The training corpora, read into units that can be joined, split and regrouped."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from math import log10
from typing import NamedTuple

import numpy as np

from benchmarks.common import data_folder
from ontoseg import Pipeline
from ontoseg.annotation.embeddings import Encoder
from ontoseg.annotation.topical import stated_terms
from ontoseg.arrays import Floats, Ints
from ontoseg.evaluation.corpus import read_corpus

LANGUAGES = {"wikipedia-en": "en", "laws-en": "en", "laws-fr": "fr"}
#: Embedding is slow, so it is done for one document in so many.
_EMBEDDED = {"wikipedia-en": 4, "laws-en": 7, "laws-fr": 14}
#: One document in so many is never fitted on. A law is held out in both its languages.
_HELD_OUT = 9


class Unit(NamedTuple):
    terms: Ints
    size: int
    cues: Ints
    dense: Floats | None


Segment = list[Unit]
Text = list[Segment]


class Sources(NamedTuple):
    fitting: Mapping[str, list[Text]]
    held_out: Mapping[str, list[Text]]
    #: The language and the stem of each term id.
    terms: Sequence[tuple[str, str]]


def read_sources(encoder: Encoder | None = None) -> Sources:
    ids: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    fitting: dict[str, list[Text]] = {name: [] for name in LANGUAGES}
    held_out: dict[str, list[Text]] = {name: [] for name in LANGUAGES}
    for name, language in LANGUAGES.items():
        pipeline = Pipeline(lang=language)
        references = list(enumerate(read_corpus(data_folder() / "training" / name)))
        for number, reference in references[:: _EMBEDDED[name] if encoder else 1]:
            annotated = pipeline.annotate(reference.document, reference.spans)
            evidence = stated_terms(annotated)
            assert evidence.cues is not None
            shared = np.array([ids[language, term] for term in evidence.vocabulary], np.int64)
            terms = np.split(shared[evidence.terms], evidence.offsets[1:-1])
            dense = encoder(reference.units, annotated.language) if encoder else [None] * len(terms)
            units = list(map(Unit, terms, evidence.sizes.tolist(), evidence.cues, dense))
            edges = pairwise([0, *reference.boundaries, len(units)])
            text = [units[low:high] for low, high in edges]
            (fitting if number % _HELD_OUT else held_out)[name].append(text)
    return Sources(fitting, held_out, list(ids))


def count_common_words(sources: Sources) -> dict[str, dict[str, str]]:
    """For each language and weight, its stems. One that a tenth of the texts use has weight 1."""
    tables: dict[str, dict[str, str]] = {}
    for name in "wikipedia-en", "laws-fr":
        texts, groups = sources.fitting[name], defaultdict(list)
        used = (np.concatenate([unit.terms for part in text for unit in part]) for text in texts)
        spread = Counter(term for terms in used for term in set(terms.tolist()))
        for term, users in spread.items():
            weight = max(0.1, round(log10(len(texts) / users), 1))
            if weight < 1:
                groups[str(weight)].append(sources.terms[term][1])
        tables[LANGUAGES[name]] = {key: " ".join(sorted(groups[key])) for key in sorted(groups)}
    return tables

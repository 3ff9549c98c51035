"""What the training corpora say of words: how common each is, and which go together."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log10

import numpy as np
from scipy.sparse import csr_array

from benchmarks.default.sources import ENGLISH, LANGUAGES, Sources, Text, terms_of
from ontoseg.annotation.spaces import ENGLISH_SPACE, latent_vectors, packed, weighed
from ontoseg.annotation.topical import COMMON_WORDS
from ontoseg.arrays import Floats, offsets_of

#: Words go together if they share passages of at most this many units.
_PASSAGE = 12
#: A word in fewer passages than this has no vector.
_FEWEST_PASSAGES = 5


def write_common_words(sources: Sources) -> None:
    """For each language and weight, its stems. One that a tenth of the texts use has weight 1."""
    tables: dict[str, dict[str, str]] = {}
    for name in ENGLISH, "laws-fr":
        texts, groups = sources.fitting[name], defaultdict(list)
        used = (terms_of([unit for part in text for unit in part]) for text in texts)
        spread = Counter(term for terms in used for term in set(terms.tolist()))
        for term, users in spread.items():
            weight = max(0.1, round(log10(len(texts) / users), 1))
            if weight < 1:
                groups[str(weight)].append(sources.terms[term][1])
        tables[LANGUAGES[name]] = {key: " ".join(sorted(groups[key])) for key in sorted(groups)}
    COMMON_WORDS.write_text(f"{json.dumps(tables, ensure_ascii=False, indent=1)}\n", "utf-8")


def write_english_space(sources: Sources) -> None:
    """French has none: one made from its laws alone made its cuts no better."""
    vectors = term_vectors(sources.fitting[ENGLISH], len(sources.terms))
    known = np.flatnonzero(vectors.any(axis=1))
    terms = [sources.terms[term][1] for term in known]
    np.savez_compressed(ENGLISH_SPACE, terms=terms, vectors=packed(vectors[known]))


def term_vectors(texts: Iterable[Text], terms: int) -> Floats:
    """A row for each term id, of zeros if these texts say too little of it."""
    passages = [
        np.unique(terms_of(part[start : start + _PASSAGE]))
        for text in texts
        for part in text
        for start in range(0, len(part), _PASSAGE)
    ]
    used, offsets = np.concatenate(passages), offsets_of(list(map(len, passages)))
    uses = csr_array((np.ones(len(used), np.float32), used, offsets), (len(passages), terms))
    known = np.flatnonzero(np.bincount(used) >= _FEWEST_PASSAGES)
    _, found = latent_vectors(weighed(uses[:, known]))
    vectors = np.zeros((terms, found.shape[1]), np.float32)
    vectors[known] = found
    return vectors

"""From chosen tokens to Evidence, and the paper's semantic vectors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from Stemmer import Stemmer

from ontoseg.arrays import Bools, Ints, ranges
from ontoseg.evidence import Evidence
from ontoseg.language.language import Language
from ontoseg.language.tokens import Word, fold

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText


def ontology_vectors(annotated: "AnnotatedText") -> Evidence:
    """The paper's semantic vectors: ontology elements, and the significant terms around them."""
    lookups, kept = annotated.lookups, annotated.significant.copy()
    if not annotated.count_inside:
        kept[ranges(lookups.first, lookups.stop)] = False
    elements = lookups.first, [element.iri for element in lookups.elements]
    return of_words(annotated, kept, lemmas_of(annotated), elements, annotated.rule_terms)


def sentence_vectors(evidence: Evidence) -> Iterator[dict[str, int]]:
    terms = np.array(evidence.vocabulary, object)[evidence.terms].tolist()
    return (_counted(terms[low:high]) for low, high in pairwise(evidence.offsets.tolist()))


def _counted(terms: list[str]) -> dict[str, int]:
    """For so few terms, a `Counter` takes longer to set up than to fill."""
    counts = dict.fromkeys(terms, 0)
    for term in terms:
        counts[term] += 1
    return counts


def of_words(
    annotated: "AnnotatedText",
    kept: Bools,
    word_names: Iterable[str],
    *others: tuple[Ints, Sequence[str]],
) -> Evidence:
    """The kept tokens under their words' names, and any other terms as their tokens and names."""
    tokens, words = annotated.tokens, np.flatnonzero(kept)
    names = [*word_names, *(term for _, terms in others for term in terms)]
    # The token at `positions[i]` gives the term `names[choices[i]]`.
    positions = np.concatenate([words, *(first for first, _ in others)])
    choices = np.concatenate([tokens.word[words], np.arange(len(tokens.words), len(names))])
    order = np.argsort(positions, kind="stable")
    used = np.flatnonzero(np.bincount(choices, minlength=len(names)))
    vocabulary: dict[str, int] = {}
    term_of = np.zeros(len(names), np.int32)
    term_of[used] = [vocabulary.setdefault(names[name], len(vocabulary)) for name in used.tolist()]
    return Evidence(
        terms=term_of[choices[order]],
        offsets=np.searchsorted(positions[order], annotated.unit_offsets),
        vocabulary=list(vocabulary),
        sizes=annotated.sizes,
        prior=np.zeros(max(len(annotated.units) - 1, 0)),
    )


def lemmas_of(annotated: "AnnotatedText") -> list[str]:
    return [word.lemma for word in annotated.tokens.words]


def stemmer(language: Language) -> Callable[[Word], str]:
    try:
        # No cache: each word comes once, so it would only cost its upkeep.
        stem = Stemmer(language.stemmer or language.code, 0).stemWord
    except KeyError:  # Snowball lacks some of the languages that have lemmas
        return lambda word: word.lemma
    return lambda word: str(stem(fold(word.text).lower()))

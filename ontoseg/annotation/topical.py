"""The default method's representation: weighted stems, cue words, and the ontology's links."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.annotation.cues import NUMBER, cue_kinds, cue_rows
from ontoseg.annotation.representations import _stemmer as stemmer
from ontoseg.annotation.representations import build_evidence
from ontoseg.annotation.terms import is_content_word
from ontoseg.evidence import Evidence
from ontoseg.language.language import Language
from ontoseg.language.tokens import WORD_CACHE_SIZE, Word, fold

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText

COMMON_WORDS = Path(__file__).with_name("common_words.json")
#: Stems are cut to this length, which joins more of a family: "signal", "signalisation".
STEM_LENGTH = 6
#: Shorter numbers mostly count items or paragraphs. Longer ones name years, models and rules.
_NUMBER_LENGTH = 3
_SIGN = -1


def topical(annotated: "AnnotatedText") -> Evidence:
    return weighted(plain_terms(annotated), common_words(annotated.language.code))


def plain_terms(annotated: "AnnotatedText") -> Evidence:
    tokens, read = annotated.tokens, _reader(annotated.language)
    readings = list(map(read, tokens.words))
    names = [term for term, _ in readings]
    positions = np.flatnonzero(np.fromiter(map(bool, names), np.bool_, len(names))[tokens.word])
    evidence = build_evidence(annotated, positions, tokens.word[positions], names)
    kinds = np.array([kind for _, kind in readings], np.int8)[tokens.word]
    words = np.flatnonzero(kinds != _SIGN)
    cues = cue_rows(kinds[words], np.searchsorted(words, annotated.unit_offsets))
    return replace(evidence, cues=cues if cue_kinds(annotated.language.code) else None)


def weighted(evidence: Evidence, common: Mapping[str, float]) -> Evidence:
    weights = np.array([common.get(term, 1.0) for term in evidence.vocabulary])
    return replace(evidence, weights=weights)


@cache
def common_words(language: str) -> dict[str, float]:
    """Stems that texts on any subject use, each with a weight below 1."""
    groups = json.loads(COMMON_WORDS.read_bytes()).get(language, {})
    return {stem: float(weight) for weight, stems in groups.items() for stem in stems.split()}


@cache
def _reader(language: Language) -> Callable[[Word], tuple[str, int]]:
    stem, kinds = stemmer(language), cue_kinds(language.code)

    @lru_cache(WORD_CACHE_SIZE)
    def term_and_cue(word: Word) -> tuple[str, int]:
        form = fold(word.text).lower()
        if form[:1].isdigit():
            return form if len(form) >= _NUMBER_LENGTH else "", NUMBER
        if not any(map(str.isalpha, form)):
            return "", _SIGN
        term = stem(word)[:STEM_LENGTH] if is_content_word(word, language) else ""
        return term, kinds.get(form, 0)

    return term_and_cue

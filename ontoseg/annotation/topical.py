"""The default method's representation: weighted stems, cue words, and the ontology's links."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.annotation.cues import NUMBER, cue_kinds, cue_rows
from ontoseg.annotation.relatedness import implied_terms
from ontoseg.annotation.terms import is_content_word
from ontoseg.annotation.vectors import build_evidence, stemmer
from ontoseg.evidence import Evidence
from ontoseg.language.language import Language
from ontoseg.language.tokens import WORD_CACHE_SIZE, Word, fold, split_words

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText

COMMON_WORDS = Path(__file__).with_name("common_words.json")
#: Stems are cut to this length, which joins more of a family: "signal", "signalisation".
_STEM_LENGTH = 6
#: Shorter numbers mostly count items or paragraphs. Longer ones name years, models and rules.
_NUMBER_LENGTH = 3
_SIGN = -1
_NOUNS_AND_VERBS = "NOUN", "PROPN", "VERB"


def topical(annotated: "AnnotatedText") -> Evidence:
    evidence, common = stated_terms(annotated), common_words(annotated.language.code)
    return replace(
        evidence,
        weights=np.array([common.get(term, 1.0) for term in evidence.vocabulary]),
        implied=implied_terms(annotated, evidence, _terms_of),
    )


def stated_terms(annotated: "AnnotatedText") -> Evidence:
    tokens, language, made = annotated.tokens, annotated.language, annotated.rule_terms
    readings = list(map(_reader(language), tokens.words))
    names = [term for term, _, _ in readings]
    kinds = np.array([kind for _, kind, _ in readings], np.int8)[tokens.word]
    # The user's rules and lists decide which nouns and verbs count. Other words count anyway.
    unruled = np.array([free for _, _, free in readings], np.bool_)[tokens.word]
    has_term = np.fromiter(map(bool, names), np.bool_, len(names))[tokens.word]
    positions = np.flatnonzero(has_term & (unruled | annotated.significant))
    evidence = build_evidence(
        annotated,
        positions=np.concatenate([positions, made.first]),
        choices=np.concatenate([tokens.word[positions], len(names) + np.arange(len(made.names))]),
        names=[*names, *made.names],
    )
    if not cue_kinds(language.code):
        return evidence
    words = np.flatnonzero(kinds != _SIGN)
    return replace(
        evidence, cues=cue_rows(kinds[words], words.searchsorted(annotated.unit_offsets))
    )


@cache
def common_words(language: str) -> dict[str, float]:
    """Stems that texts on any subject use, each with a weight below 1."""
    groups = json.loads(COMMON_WORDS.read_bytes()).get(language, {})
    return {stem: float(weight) for weight, stems in groups.items() for stem in stems.split()}


@cache
def _reader(language: Language) -> Callable[[Word], tuple[str, int, bool]]:
    """Gives a word's term or none, its kind of cue, and whether it is neither noun nor verb."""
    stem, kinds = stemmer(language), cue_kinds(language.code)

    @lru_cache(WORD_CACHE_SIZE)
    def read(word: Word) -> tuple[str, int, bool]:
        form = fold(word.text).lower()
        if form[:1].isdigit():
            return form if len(form) >= _NUMBER_LENGTH else "", NUMBER, True
        if not any(map(str.isalpha, form)):
            return "", _SIGN, True
        term = stem(word)[:_STEM_LENGTH] if is_content_word(word, language) else ""
        return term, kinds.get(form, 0), word.pos not in _NOUNS_AND_VERBS

    return read


@lru_cache(1 << 12)
def _terms_of(text: str, language: Language) -> dict[str, float]:
    read, common = _reader(language), common_words(language.code)
    terms = (read(_untagged(found[0]))[0] for found in split_words(text, language))
    return {term: common.get(term, 1.0) for term in terms if term}


@lru_cache(1 << 14)
def _untagged(form: str) -> Word:
    return Word(form, form.lower(), (), "X", "")

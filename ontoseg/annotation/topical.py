"""The default method's representation: weighted stems, cue words, and what the words mean."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.annotation.cues import cue_kinds, cue_rows, kind_by_shape, voices
from ontoseg.annotation.relatedness import space_of
from ontoseg.annotation.spaces import Space, english_space
from ontoseg.annotation.terms import is_content_word
from ontoseg.annotation.vectors import of_words, stemmer
from ontoseg.evidence import Evidence, Meanings
from ontoseg.language.language import Language
from ontoseg.language.tokens import WORD_CACHE_SIZE, Word, fold

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText

COMMON_WORDS = Path(__file__).with_name("common_words.json")
#: Stems are cut to this length, which joins more of a family: "signal", "signalisation".
_STEM_LENGTH = 6
#: Shorter numbers mostly count items or paragraphs. Longer ones name years, models and rules.
_NUMBER_LENGTH = 3
#: With no more mentions than this for each word, an ontology is of another field, and misleads.
_FITTING = 0.015
_NOUNS_AND_VERBS = "NOUN", "PROPN", "VERB"


def topical(annotated: "AnnotatedText") -> Evidence:
    evidence, common = stated_terms(annotated), common_words(annotated.language.code)
    weights = np.array([common.get(term, 1.0) for term in evidence.vocabulary])
    is_english = annotated.language.code == "en"
    return replace(
        evidence,
        weights=weights,
        general=_word_meanings(evidence, english_space()) if is_english else None,
        ontology=_ontology_meanings(annotated, evidence),
    )


def stated_terms(annotated: "AnnotatedText") -> Evidence:
    tokens, language = annotated.tokens, annotated.language
    readings = list(map(_reader(language), tokens.words))
    names = [term for term, _, _ in readings]
    # The user's rules and lists decide which nouns and verbs count. Other words count anyway.
    unruled = np.array([free for _, _, free in readings], np.bool_)[tokens.word]
    has_term = np.fromiter(map(bool, names), np.bool_, len(names))[tokens.word]
    kept = has_term & (unruled | annotated.significant)
    evidence = of_words(annotated, kept, names, annotated.rule_terms)
    if not cue_kinds(language.code):
        return evidence
    kinds = np.array([kind for _, kind, _ in readings], np.int8)[tokens.word]
    return replace(evidence, cues=cue_rows(kinds, annotated.unit_offsets))


def _word_meanings(stated: Evidence, space: Space) -> Meanings:
    words = np.array([space.rows.get(term, -1) for term in stated.vocabulary], np.int32)
    rows = words[stated.terms]
    known = np.flatnonzero(rows >= 0)
    return Meanings(rows[known], known.searchsorted(stated.offsets), space.vectors)


def _ontology_meanings(annotated: "AnnotatedText", stated: Evidence) -> Meanings | None:
    ontology, lookups, language = annotated.ontology, annotated.lookups, annotated.language
    if ontology is None or len(lookups) <= _FITTING * annotated.sizes.sum():
        return None
    space = space_of(ontology, language, partial(_term_of, language))
    rows, offsets, vectors = _word_meanings(stated, space)
    # A unit's mentions follow its words.
    places = offsets[annotated.unit_offsets.searchsorted(lookups.first, "right")]
    rows = np.insert(rows, places, [space.rows[element.iri] for element in lookups.elements])
    return Meanings(rows, offsets + lookups.first.searchsorted(annotated.unit_offsets), vectors)


@cache
def common_words(language: str) -> dict[str, float]:
    """Stems that texts on any subject use, each with a weight below 1."""
    groups = json.loads(COMMON_WORDS.read_bytes()).get(language, {})
    return {stem: float(weight) for weight, stems in groups.items() for stem in stems.split()}


@cache
def _reader(language: Language) -> Callable[[Word], tuple[str, int, bool]]:
    """Gives a word's term or none, its kind of cue, and whether it is neither noun nor verb."""
    stem, kinds, voice = stemmer(language), cue_kinds(language.code), voices(language.code)

    @lru_cache(WORD_CACHE_SIZE)
    def read(word: Word) -> tuple[str, int, bool]:
        form = fold(word.text).lower()
        kind = kinds.get(form) or kind_by_shape(word)
        if form[:1].isdigit():
            return form if len(form) >= _NUMBER_LENGTH else "", kind, True
        term = stem(word)[:_STEM_LENGTH] if is_content_word(word, language) else voice.get(form, "")
        return term, kind, word.pos not in _NOUNS_AND_VERBS

    return read


def _term_of(language: Language, form: str) -> str:
    return _reader(language)(Word(form, form.lower(), (), "X", ""))[0]

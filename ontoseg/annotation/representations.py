"""Representations: the ways to turn an annotated text into Evidence."""

from collections.abc import Callable

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.terms import is_content_word
from ontoseg.annotation.topical import topical
from ontoseg.annotation.vectors import lemmas_of, of_words, stemmer
from ontoseg.arrays import Bools
from ontoseg.evidence import Evidence


def stems(annotated: AnnotatedText) -> Evidence:
    """Choi's preprocessing: stems, less stop words."""
    names = map(stemmer(annotated.language), annotated.tokens.words)
    return of_words(annotated, _content_words(annotated), names)


def lemmas(annotated: AnnotatedText) -> Evidence:
    """ClustSeg's preprocessing: lemmas, less stop words and numbers."""
    return of_words(annotated, _content_words(annotated), lemmas_of(annotated))


def nouns_and_verbs(annotated: AnnotatedText) -> Evidence:
    """The significant terms alone: what is left of OntoC99 without an ontology."""
    return of_words(annotated, annotated.significant, lemmas_of(annotated), annotated.rule_terms)


REPRESENTATIONS: dict[str, Callable[[AnnotatedText], Evidence]] = {
    "stems": stems,
    "lemmas": lemmas,
    "nouns-verbs": nouns_and_verbs,
    "ontology": lambda annotated: annotated.vectors,
    "topical": topical,
}


def _content_words(annotated: AnnotatedText) -> Bools:
    return annotated.tokens.where(lambda word: is_content_word(word, annotated.language))

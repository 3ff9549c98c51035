"""ontoseg and its peers, each set up as a function from raw text to finished results."""

from collections.abc import Callable
from typing import Any

from benchmarks.speed.inputs import large_ontology

Work = Callable[[Any], object]


def annotator(ontology: Any, **settings: Any) -> Work:
    from ontoseg import Pipeline

    pipeline = Pipeline(ontology, **settings)
    return lambda text: pipeline.annotate(text).mentions


def segmenter(ontology: Any, **settings: Any) -> Work:
    from ontoseg import Pipeline

    pipeline = Pipeline(ontology, **settings)
    return lambda text: pipeline.segment(text).segments


def iamsystem_with_lemmas() -> Work:
    from benchmarks.annotation import NORMALISERS, iamsystem
    from ontoseg import load_ontology

    return iamsystem(load_ontology(large_ontology("uberon")), NORMALISERS["lemmas"], nested=False)


def phrase_matcher() -> Work:
    import spacy
    from spacy.matcher import PhraseMatcher

    from ontoseg import load_ontology

    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for iri, element in load_ontology(large_ontology("uberon")).elements.items():
        matcher.add(iri, [nlp.make_doc(label.text) for label in element.labels])
    return lambda text: matcher(nlp.make_doc(text), as_spans=True)


def text_tiling() -> Work:
    from nltk.tokenize import TextTilingTokenizer

    from ontoseg.language.english import ENGLISH

    tokenizer = TextTilingTokenizer(stopwords=list(ENGLISH.function_words))
    # It refuses a text with no paragraph breaks.
    return lambda text: text.count("\n\n") > 1 and tokenizer.tokenize(text)

"""Mention F1 on four public corpora, beside iamsystem's on the same labels."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from iamsystem import Entity, Matcher, TokenizerImp, split_find_iter_closure
from simplemma import lemmatize
from Stemmer import Stemmer

from benchmarks.common import data_folder
from ontoseg import Pipeline
from ontoseg.ontology.loading import load_ontology
from ontoseg.ontology.model import Ontology
from ontoseg.ontology.vocabulary import OBO

Span = tuple[int, int, str]
Annotator = Callable[[str], set[Span]]


class Corpus(NamedTuple):
    name: str
    ontology: str
    #: Uberon's file also holds other ontologies' terms, which the corpus leaves out.
    prefix: str
    roots: tuple[str, ...] = ()
    nested: bool = False


CORPORA = (
    Corpus("anatomy", "uberon", "UBERON"),
    Corpus("diseases", "medic", "MEDIC"),
    Corpus("phenotypes", "hp", "HP", ("HP:0000118",), nested=True),
    Corpus("phenotypes-notes", "hp", "HP", ("HP:0000118",)),
)
NORMALISERS: dict[str, Callable[[str], str]] = {
    "lower case": str.lower,
    "lemmas": cache(lambda word: lemmatize(word.lower(), "en").lower()),
    "stems": cache(lambda word: Stemmer("english").stemWord(word.lower())),
}


def ontology_for(corpus: Corpus) -> Ontology:
    path = data_folder() / "ontologies" / "large" / f"{corpus.ontology}.obo.gz"
    elements = load_ontology(path, roots=corpus.roots).elements
    own = f"{OBO}{corpus.prefix}_"
    return Ontology({iri: element for iri, element in elements.items() if iri.startswith(own)})


def ontoseg(ontology: Ontology, *, nested: bool, strict: bool) -> Annotator:
    pipeline = Pipeline(ontology, lang="en", nested=nested, strict=strict)
    return lambda text: {(m.start, m.end, m.iri) for m in pipeline.annotate(text).mentions}


def iamsystem(ontology: Ontology, normalise: Callable[[str], str], *, nested: bool) -> Annotator:
    """Where a label is on several elements, the first that prefers it is taken."""

    def normalise_word(word: str) -> str:
        # Left to itself it would find the synonym "WAS" in every sentence.
        return word if len(word) <= 4 and word.isupper() else normalise(word)

    labels = [(label, iri) for iri, one in ontology.elements.items() for label in one.labels]
    labels.sort(key=lambda pair: not pair[0].preferred)
    matcher = Matcher.build(
        keywords=[Entity(label.text, iri) for label, iri in labels],
        tokenizer=TokenizerImp(split_find_iter_closure(r"\w+"), normalise_word),
        remove_nested_annots=not nested,
    )
    return lambda text: {(a.start, a.end, a.keywords[0].kb_id) for a in matcher.annot_text(text)}


def annotators(corpus: Corpus) -> Iterator[tuple[str, Annotator]]:
    ontology = ontology_for(corpus)
    yield "ontoseg", ontoseg(ontology, nested=corpus.nested, strict=False)
    yield "ontoseg --strict", ontoseg(ontology, nested=corpus.nested, strict=True)
    for name, normalise in NORMALISERS.items():
        yield f"iamsystem, {name}", iamsystem(ontology, normalise, nested=corpus.nested)


def read_corpus(corpus: Corpus) -> list[tuple[str, set[Span]]]:
    with (data_folder() / "annotation" / f"{corpus.name}.jsonl").open(encoding="utf-8") as lines:
        return [
            (one["text"], {(a, b, OBO + id_.replace(":", "_")) for a, b, id_ in one["mentions"]})
            for one in map(json.loads, lines)
        ]


def scores(pairs: list[tuple[set[Span], set[Span]]]) -> tuple[float, float, float]:
    """Precision, recall and F1 of `(found, wanted)` pairs. Span and concept must both agree."""
    right = sum(len(found & wanted) for found, wanted in pairs)
    found, wanted = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    return right / max(found, 1), right / wanted, 2 * right / (found + wanted)


def main() -> None:
    print("| Corpus | Annotator | Precision | Recall | F1 | F1, tuning half | F1, other half |")
    print("|---|---|---|---|---|---|---|")
    for corpus in CORPORA:
        documents = read_corpus(corpus)
        for name, annotate in annotators(corpus):
            pairs = [(annotate(text), wanted) for text, wanted in documents]
            figures = (*scores(pairs), scores(pairs[::2])[2], scores(pairs[1::2])[2])
            print(f"| {corpus.name} | {name} |", " | ".join(f"{one:.3f}" for one in figures), "|")


if __name__ == "__main__":
    main()

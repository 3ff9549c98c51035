"""What a mention says beyond its own words, so that "pantographe" and "caténaire" cohere."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ontoseg.arrays import offsets_of, owners
from ontoseg.evidence import Evidence, Implied
from ontoseg.language.language import Language
from ontoseg.ontology.model import Element, Ontology

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText

#: How much each kind of link counts, beside the concept itself. Siblings meet in their parent.
_PARENT, _RELATION, _DEFINITION = 0.6, 0.7, 0.4
#: A top class says little of the topic. Each class above a concept makes it more specific.
_TOP_CLASS, _PER_ANCESTOR = 0.6, 0.15
#: Bounds the work on a concept that is related to hundreds, or defined at length.
_MOST_LINKS = 40

#: Gives the terms of a label or a definition, each with its weight.
Analyser = Callable[[str, Language], Mapping[str, float]]


class _Links(NamedTuple):
    terms: tuple[str, ...]
    weights: tuple[float, ...]


_known: WeakKeyDictionary[Ontology, dict[tuple[str, str], _Links]] = WeakKeyDictionary()


def implied_terms(
    annotated: "AnnotatedText", stated: Evidence, analyse: Analyser
) -> Implied | None:
    """A term that the text never states gets an id past the end of the vocabulary."""
    ontology, lookups, language = annotated.ontology, annotated.lookups, annotated.language
    if ontology is None or not len(lookups):
        return None
    numbers: dict[str, int] = {}
    concepts = [numbers.setdefault(element.iri, len(numbers)) for element in lookups.elements]
    known, links = _known.setdefault(ontology, {}), []
    for iri in numbers:
        if (iri, language.code) not in known:
            known[iri, language.code] = _links(ontology, iri, language, analyse)
        links.append(known[iri, language.code])
    ids = dict(zip(stated.vocabulary, range(len(stated.vocabulary)), strict=True))
    terms = np.array([ids.setdefault(term, len(ids)) for one in links for term in one.terms])
    weights = np.fromiter(chain.from_iterable(one.weights for one in links), np.float64)
    offsets = offsets_of([len(one.terms) for one in links])
    # A link that leads to nothing else in this text would only blur the unit.
    useful = (terms < len(stated.vocabulary)) | (np.bincount(terms)[terms] > 1)
    useful[offsets[:-1]] = True
    return Implied(
        units=annotated.unit_offsets.searchsorted(lookups.first, "right") - 1,
        concepts=np.array(concepts),
        offsets=offsets_of(np.bincount(owners(offsets)[useful])),
        terms=terms[useful],
        weights=weights[useful],
    )


def _links(ontology: Ontology, iri: str, language: Language, analyse: Analyser) -> _Links:
    """The concept itself comes first."""
    element, found = ontology.elements[iri], dict[str, float]()

    def add(terms: Mapping[str, float], strength: float) -> None:
        for term, weight in terms.items():
            found[term] = max(found.get(term, 0), weight * strength)

    for other, strength in _neighbours(element):
        if other in ontology.elements:
            label = ontology.elements[other].label(language.code)
            add({other: 1, **analyse(label, language)}, strength * _specificity(ontology, other))
    for definition in element.definitions:
        if definition.serves(language.code):
            add(analyse(definition.text, language), _DEFINITION)
    terms = sorted(found, key=lambda term: (term != iri, -found[term]))[:_MOST_LINKS]
    own = _specificity(ontology, iri)
    return _Links(tuple(terms), tuple(own * found[term] for term in terms))


def _neighbours(element: Element) -> Iterator[tuple[str, float]]:
    yield element.iri, 1
    for parent in element.parents:
        yield parent, _PARENT
    for other in *(target for _, target in element.relations), *element.domain, *element.range:
        yield other, _RELATION


def _specificity(ontology: Ontology, iri: str) -> float:
    return min(1, _TOP_CLASS + _PER_ANCESTOR * len(ontology.ancestors(iri)))

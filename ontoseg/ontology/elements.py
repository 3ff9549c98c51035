"""Triples to elements, whatever syntax the triples came in."""

from collections import defaultdict
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode, Quad

from ontoseg.ontology.model import Element, Kind, Label

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"

_KINDS: dict[str, Kind] = {
    OWL + "Class": "class",
    RDFS + "Class": "class",
    SKOS + "Concept": "class",
    OWL + "ObjectProperty": "property",
    OWL + "DatatypeProperty": "property",
    RDF + "Property": "property",
    OWL + "NamedIndividual": "individual",
}
_LABELS = (SKOS + "prefLabel", RDFS + "label", SKOS + "altLabel")
_PARENTS = (RDFS + "subClassOf", RDFS + "subPropertyOf", SKOS + "broader", RDF + "type")


def build_elements(triples: Iterable[Quad]) -> dict[str, Element]:
    links: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    texts: defaultdict[tuple[str, str], list[Label]] = defaultdict(list)
    for triple in triples:
        key, value = (
            (str(getattr(triple.subject, "value", "")), triple.predicate.value),
            triple.object,
        )
        if isinstance(value, Literal):
            language = (value.language or "").partition("-")[0]
            texts[key].append(Label(value.value, language, key[1] != SKOS + "altLabel"))
        elif isinstance(value, NamedNode) or key[1] == RDFS + "subClassOf":
            links[key].append(str(getattr(value, "value", "")))

    def linked(node: str, *predicates: str) -> tuple[str, ...]:
        return tuple(iri for predicate in predicates for iri in links.get((node, predicate), ()))

    def said(node: str, *predicates: str) -> tuple[Label, ...]:
        found = (text for predicate in predicates for text in texts.get((node, predicate), ()))
        return tuple(dict.fromkeys(found))

    kinds = {
        iri: _KINDS[type_]
        for (iri, predicate), types in links.items()
        if predicate == RDF + "type" and ":" in iri
        for type_ in types
        if type_ in _KINDS
    }
    return {
        iri: Element(
            iri,
            kind,
            labels=said(iri, *_LABELS),
            parents=tuple(parent for parent in linked(iri, *_PARENTS) if parent in kinds),
            relations=tuple(
                (relation, target)
                for restriction in linked(iri, RDFS + "subClassOf")
                for relation in linked(restriction, OWL + "onProperty")
                for target in linked(restriction, OWL + "someValuesFrom")
            ),
            domain=linked(iri, RDFS + "domain"),
            range=linked(iri, RDFS + "range"),
            definitions=said(iri, SKOS + "definition"),
        )
        for iri, kind in sorted(kinds.items())
    }

"""Parts of an ontology: one branch, or all but some elements."""

from collections.abc import Mapping, Set
from dataclasses import replace

from ontoseg.errors import OntosegError, first_few
from ontoseg.ontology.model import Element, Ontology


def find_element(ontology: Ontology, name: str) -> str:
    """The IRI of the one element that `name` stands for."""
    found = ontology.lookup(name)
    if not found:
        advice = "Give the IRI, CURIE, name or label of one that is not deprecated."
        if near := " or ".join(map(repr, ontology.labels_near(name))):
            advice = f"Did you mean {near}?"
        raise OntosegError(f"{ontology.source} has no element {name!r}. {advice}")
    if len(found) > 1:
        raise OntosegError(
            f"{ontology.source} has {len(found)} elements called {name!r}. "
            f"Give an IRI: {first_few(found)}"
        )
    return found[0]


def within(ontology: Ontology, kept: Set[str]) -> Ontology:
    elements = {
        iri: element
        if all(above in kept for above in element.parents)
        else element._replace(parents=tuple(above for above in element.parents if above in kept))
        for iri, element in ontology.elements.items()
        if iri in kept
    }
    return replace(ontology, elements=elements)


def without(elements: Mapping[str, Element], dropped: Set[str]) -> dict[str, Element]:
    """What was below a dropped element moves up to its parents, so that branches stay whole."""

    def lifted(element: Element) -> Element:
        found, seen = list(element.parents), {element.iri, *element.parents}
        for parent in found:
            if parent in dropped:
                unseen = [above for above in elements[parent].parents if above not in seen]
                seen.update(unseen)
                found.extend(unseen)
        return element._replace(parents=tuple(sorted(set(found) - dropped)))

    return {
        iri: element if dropped.isdisjoint(element.parents) else lifted(element)
        for iri, element in elements.items()
        if iri not in dropped
    }

"""Triples from an rdflib Graph or an owlready2 Ontology that the caller already holds."""

import io
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ontoseg.errors import OntosegError
from ontoseg.ontology.graph import Graph, Triple
from ontoseg.ontology.syntaxes import turtle
from ontoseg.ontology.syntaxes.source import Source

if TYPE_CHECKING:
    import rdflib


def add_object(graph: Graph, held: Any) -> str:
    """Returns a name for messages. A library that is not yet imported has made no object."""
    if "rdflib" in sys.modules and isinstance(held, sys.modules["rdflib"].Graph):
        graph.add(_rdflib_triples(held))
        graph.prefixes.update((prefix, str(iri)) for prefix, iri in held.namespaces())
        return "<rdflib graph>"
    if "owlready2" in sys.modules and isinstance(held, sys.modules["owlready2"].Ontology):
        for ontology in held.indirectly_imported_ontologies():
            saved = io.BytesIO()
            ontology.save(saved, format="ntriples")
            graph.add(turtle.read(Source(held.base_iri, saved.getvalue().decode(), "urn:owlready")))
        return str(held.base_iri)
    raise OntosegError(
        f"An ontology cannot be of type {type(held).__name__}. "
        "Give a path, an rdflib Graph or an owlready2 Ontology."
    )


def _rdflib_triples(graph: "rdflib.Graph") -> Iterator[Triple]:
    from rdflib import BNode, Dataset, Literal

    def node(term: object) -> str:
        return str(term).replace(":", "") if isinstance(term, BNode) else str(term)

    rows = graph.quads() if isinstance(graph, Dataset) else graph.triples((None, None, None))
    for subject, predicate, value, *_ in rows:
        if isinstance(value, Literal):
            yield node(subject), str(predicate), (str(value), value.language or "")
        else:
            yield node(subject), str(predicate), node(value)

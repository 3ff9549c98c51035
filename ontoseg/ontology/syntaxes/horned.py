"""What the functional and Manchester syntaxes share: py-horned-owl turns both into RDF/XML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pyoxigraph import RdfFormat

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.rdf import read_rdf
from ontoseg.ontology.syntaxes.source import Source
from ontoseg.ontology.vocabulary import PREFIXES

_ANONYMOUS = re.compile(r"\bOntology\s*[(:](?=\s*Import\b)")
_OFFSET = re.compile(r"Byte(?:Position|Span)\((\d+)")
_CAUSE = re.compile(r'ValidityError\("([^"]*)"')


def read_owl(
    source: Source, syntax: str, code: Literal["ofn", "omn"], declaration: str
) -> Iterator[Triple]:
    """`declaration` is how the syntax declares a `{prefix}` for an `{iri}`."""
    from pyhornedowl import open_ontology_from_string

    # OWL takes the standard prefixes as given, and py-horned-owl does not.
    given = {"": source.base + "#", **PREFIXES}
    text = "".join(declaration.format(prefix=p, iri=iri) for p, iri in given.items())
    # It also loses the imports of an ontology that has no IRI.
    text += _ANONYMOUS.sub(lambda opening: f"{opening[0]} <{source.base}> ", source.text, 1)
    try:
        ontology = open_ontology_from_string(text, code)
        converted = ontology.save_to_string("rdf")
    except ValueError as error:
        offset, cause = _OFFSET.search(str(error)), _CAUSE.search(str(error))
        line = text.encode().count(b"\n", 0, int(offset[1])) + 1 if offset else None
        raise source.error(syntax, line, cause[1] if cause else "unexpected text") from error
    source.prefixes.update(pair for pair in ontology.prefix_mapping if pair not in given.items())
    return read_rdf(replace(source, text=converted), RdfFormat.RDF_XML)

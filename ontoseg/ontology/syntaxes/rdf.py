"""What the RDF syntaxes share: pyoxigraph reads them all, and has no way to reach the network."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, RdfFormat, parse
from pyoxigraph import Triple as QuotedTriple

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.source import Source

_POSITION = re.compile(r"^Parser error (?:at|between) .*?: ")


def read_rdf(source: Source, syntax: RdfFormat) -> Iterator[Triple]:
    try:
        yield from parse_rdf(source, syntax)
    except SyntaxError as error:
        raise source.error(syntax.name, error.lineno, _POSITION.sub("", error.msg)) from error


def parse_rdf(source: Source, syntax: RdfFormat) -> Iterator[Triple]:
    # Lenient, since published files hold IRIs with spaces and repeat an rdf:ID.
    quads = parse(source.text, syntax, base_iri=source.base, lenient=True, rename_blank_nodes=True)
    unused = source.unused
    for quad in quads:
        if (predicate := quad.predicate.value) in unused:
            continue
        subject, value = quad.subject.value, quad.object
        if type(value) is Literal:
            yield subject, predicate, (value.value, value.language or "")
        elif not isinstance(value, QuotedTriple):
            yield subject, predicate, value.value
    source.prefixes.update(quads.prefixes)

"""RDF/XML."""

import re
from collections.abc import Iterator

from pyoxigraph import RdfFormat

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.rdf import read_rdf
from ontoseg.ontology.syntaxes.source import Source

OPENING = re.compile(r"\s*<(\?xml|!|rdf)")


def read(source: Source) -> Iterator[Triple]:
    return read_rdf(source, RdfFormat.RDF_XML)

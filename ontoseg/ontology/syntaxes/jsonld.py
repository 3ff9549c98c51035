"""JSON-LD that holds its own context."""

import re
from collections.abc import Iterator

from pyoxigraph import RdfFormat

from ontoseg.errors import OntosegError
from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.rdf import read_rdf
from ontoseg.ontology.syntaxes.source import Source

SUFFIXES: tuple[str, ...] = (".jsonld",)
OPENING = re.compile(r'(?s)\s*(?:\[\s*)?\{.*?"@(?:context|id|graph|type)"')


def read(source: Source) -> Iterator[Triple]:
    try:
        yield from read_rdf(source, RdfFormat.JSON_LD)
    except OntosegError as error:
        if "LoadDocumentCallback" not in str(error):
            raise
        raise OntosegError(
            f"{source.name}: its @context is in another document, and those are never fetched. "
            "Paste the context into the file, or use another syntax."
        ) from error

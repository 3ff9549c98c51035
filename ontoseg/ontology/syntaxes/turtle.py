"""Turtle, and N-Triples, which is part of it."""

import re
from collections.abc import Iterator

from pyoxigraph import RdfFormat

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.rdf import read_rdf
from ontoseg.ontology.syntaxes.source import Source

OPENING = re.compile(
    r"(?:\s*#.*\n)*+\s*(?:@prefix|@base|(?i:prefix\s+\S*:|base\s+<)|<[^\s<>]*>\s*(?:<|a\s)|_:|\[\s*\]?\s*(?:<|a\s))"
)


def read(source: Source) -> Iterator[Triple]:
    return read_rdf(source, RdfFormat.TURTLE)

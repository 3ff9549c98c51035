"""Turtle, and N-Triples, which is part of it."""

import re
from collections.abc import Iterator

from pyoxigraph import RdfFormat

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.rdf import read_rdf
from ontoseg.ontology.syntaxes.source import COMMENTS, Source

SUFFIXES: tuple[str, ...] = (".ttl", ".nt", ".n3")
OPENING = re.compile(
    COMMENTS + r"(?i:@prefix|@base|prefix\s+\S*:|base\s+<|_:"
    r"|(?:<[^\s<>]*>|\[\s*\]?|[\w-]*:[\w-]+)\s*(?:<\w+:[^\s<>]*>|a\s+\S*:|rdf:type))"
)


def read(source: Source) -> Iterator[Triple]:
    return read_rdf(source, RdfFormat.TURTLE)

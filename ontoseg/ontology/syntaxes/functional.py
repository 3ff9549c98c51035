"""OWL's functional syntax."""

import re
from collections.abc import Iterator

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.horned import read_owl
from ontoseg.ontology.syntaxes.source import COMMENTS, Source

SUFFIXES: tuple[str, ...] = (".ofn",)
OPENING = re.compile(COMMENTS + r"(?:Prefix|Ontology)\s*\(")


def read(source: Source) -> Iterator[Triple]:
    return read_owl(source, "functional syntax", "ofn", "Prefix({prefix}:=<{iri}>) ")

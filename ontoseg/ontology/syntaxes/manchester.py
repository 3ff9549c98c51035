"""OWL's Manchester syntax."""

import re
from collections.abc import Iterator

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.horned import read_owl
from ontoseg.ontology.syntaxes.source import COMMENTS, Source

SUFFIXES: tuple[str, ...] = (".omn",)
OPENING = re.compile(COMMENTS + r"(?:Prefix|Ontology|Class):")


def read(source: Source) -> Iterator[Triple]:
    return read_owl(source, "Manchester syntax", "omn", "Prefix: {prefix}: <{iri}> ")

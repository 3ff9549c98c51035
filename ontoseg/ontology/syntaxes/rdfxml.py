"""RDF/XML, which is what Protégé saves by default."""

import io
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from pyoxigraph import RdfFormat, parse

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.markup import ROOT, check_well_formed, plain_xml, root_attributes
from ontoseg.ontology.syntaxes.rdf import parse_rdf
from ontoseg.ontology.syntaxes.source import Source

SUFFIXES: tuple[str, ...] = (".rdf", ".rdfs")
OPENING = re.compile(r"(?s)\s*<.*?(?:22-rdf-syntax-ns|rdf:RDF)")

#: Notes on a statement, with nothing nested and no synonym type, say nothing that ontoseg uses.
#: They are half of an OBO Foundry file, and far quicker to skip as text than as triples.
_NOTES = re.compile(
    r"<owl:Axiom(?:\s[^>]*+)?(?<!/)>"
    r"(?:\s*+<(?!/|(?:\w+:)?hasSynonymType)[^>]*+>(?:(?<=/>)|[^<]*+</[^>]*+>))*+"
    r"\s*+</owl:Axiom>"
)


def read(source: Source) -> Iterator[Triple]:
    source = plain_xml(source)
    # pyoxigraph takes a file that is cut short for a whole one.
    root = ROOT.match(source.text)
    if not root or root["tag"][-3:] != "RDF" or f"</{root['tag']}>" not in source.text[-4096:]:
        check_well_formed(source, "RDF/XML")
    try:
        yield from parse_rdf(replace(source, text=_NOTES.sub("", source.text)), RdfFormat.RDF_XML)
    except SyntaxError as error:
        check_well_formed(source, "RDF/XML")
        raise source.error("RDF/XML", _line_of_error(source), error.msg) from error
    for name, iri in root_attributes(source).items():
        if name.startswith("xmlns"):
            source.prefixes[name.partition(":")[2]] = iri


class _LineByLine(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        return self.readline(size)


def _line_of_error(source: Source) -> int | None:
    """pyoxigraph gives no position in XML, but shows how far it has read."""
    content = source.text.encode()
    file = _LineByLine(content)
    try:
        deque(parse(file, RdfFormat.RDF_XML, base_iri=source.base, lenient=True), maxlen=0)
    except SyntaxError:
        return content.count(b"\n", 0, file.tell() - 1) + 1
    return None

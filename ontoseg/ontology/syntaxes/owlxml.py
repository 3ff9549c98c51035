"""OWL/XML, through owlready2's converter, which does not follow imports."""

import io
import re
from collections.abc import Iterator
from html import escape

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.markup import (
    PROLOG,
    ROOT,
    check_well_formed,
    plain_xml,
    root_attributes,
)
from ontoseg.ontology.syntaxes.source import Source, blank_nodes
from ontoseg.ontology.vocabulary import OWL, PREFIXES, RDF

SUFFIXES: tuple[str, ...] = (".owx",)
OPENING = re.compile(PROLOG + r"<(?:\w+:)?Ontology\s(?![^>]*rdf:about)")

_IRI_ATTRIBUTE = re.compile(
    r"""(<(?:\w+:)?(?:Class|Datatype|NamedIndividual|\w+Property)\s+)IRI\s*=\s*(["'])(\w[\w+.-]*:)?"""
)
_IRI_ELEMENT = re.compile(r"<(\w+:|)IRI>\s*(\w[\w+.-]*:)?([^<]*?)\s*</\1IRI>")
_PREFIX = re.compile(r'Prefix\s+name="([^"]*)"\s+IRI="([^"]*)"')


def read(source: Source) -> Iterator[Triple]:
    from owlready2 import OwlReadyOntologyParsingError
    from owlready2.owlxml_2_ntriples import parse

    source = plain_xml(source)
    check_well_formed(source, "OWL/XML")
    triples: list[Triple] = []

    def add_text(subject: str, predicate: str, value: object, datatype: str) -> None:
        text, language = str(value), datatype[1:] if datatype.startswith("@") else ""
        if datatype == RDF + "PlainLiteral" and (tagged := re.fullmatch(r"(.*)@([\w-]*)", text)):
            text, language = tagged.groups()
        triples.append((subject, predicate, (text, language)))

    try:
        file = io.BytesIO(_with_abbreviated_iris(source).encode())
        parse(file, lambda *triple: triples.append(triple), add_text, blank_nodes().__next__)
    except OwlReadyOntologyParsingError as error:
        line = re.search(r"line (\d+)", str(error))
        cause = "an axiom is incomplete, or uses a prefix that is not declared"
        raise source.error("OWL/XML", int(line[1]) if line else None, cause) from error
    source.prefixes.update(_PREFIX.findall(source.text))
    return iter(triples)


def _with_abbreviated_iris(source: Source) -> str:
    """owlready2 ignores xml:base and alters some full IRIs, but never an abbreviated one."""

    def prefix(scheme: str | None) -> str:
        return f"no base:{scheme}" if scheme else "the base:"

    text = _IRI_ATTRIBUTE.sub(lambda m: f"{m[1]}abbreviatedIRI={m[2]}{prefix(m[3])}", source.text)
    text = _IRI_ELEMENT.sub(
        lambda m: f"<{m[1]}AbbreviatedIRI>{prefix(m[2])}{m[3]}</{m[1]}AbbreviatedIRI>", text
    )
    attributes = root_attributes(source)
    base = attributes.get("xml:base") or attributes.get("ontologyIRI") or escape(source.base)
    prefixes = "".join(
        f'<Prefix xmlns="{OWL}" name="{name}" IRI="{iri}"/>'
        for name, iri in {**PREFIXES, "no base": "", "the base": base}.items()
    )
    root = ROOT.match(text)
    if not root or root[0].endswith("/>"):
        return "<empty/>"
    name = "" if "ontologyIRI" in attributes else f' ontologyIRI="{base}"'
    return f"{root[0][:-1]}{name}>{prefixes}{text[root.end() :]}"

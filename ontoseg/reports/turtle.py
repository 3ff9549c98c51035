"""Segments and mentions as W3C Web Annotations, in Turtle."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.documents.document import Document
from ontoseg.reports.captions import describe
from ontoseg.reports.records import to_json
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import SegmentedText

PREFIXES = """\
@prefix oa: <http://www.w3.org/ns/oa#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
_CONTEXT = 32


def segments_turtle(result: SegmentedText, style: Style) -> str:
    target = _Target(result.annotated.document)
    return "".join(
        target.annotation(
            segment.start,
            segment.end,
            "describing",
            [_text_body(segment.title), *(_tag(concept.iri) for concept in segment.concepts)],
        )
        for segment in result
    )


def mentions_turtle(result: AnnotatedText, style: Style) -> str:
    target = _Target(result.document)
    mentions = (
        target.annotation(each.start, each.end, "identifying", [f"<{valid_iri(each.iri)}>"])
        for each in result.mentions
    )
    made_by_rules = (
        target.annotation(each.start, each.end, "tagging", [_text_body(describe(each))])
        for each in result.annotations
    )
    return "".join([*mentions, *made_by_rules])


class _Target:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._digest = sha256(document.text.encode(errors="surrogatepass")).hexdigest()
        is_file = document.source != "-" and not document.source.startswith("<")
        self._source = (
            Path(document.source).absolute().as_uri()
            if is_file
            else f"urn:uuid:{uuid5(NAMESPACE_URL, self._digest)}"
        )

    def annotation(self, start: int, end: int, motivation: str, bodies: Iterable[str]) -> str:
        """Its IRI comes from its content, so that another run gives the same one."""
        body, text = ",\n    ".join(bodies), self._text
        name = uuid5(NAMESPACE_URL, ascii((self._source, self._digest, start, end, body)))
        # JSON's strings are Turtle's too.
        return f"""
<urn:uuid:{name}> a oa:Annotation ;
  oa:motivatedBy oa:{motivation} ;
  oa:hasBody {body} ;
  oa:hasTarget [ a oa:SpecificResource ;
    oa:hasSource <{self._source}> ;
    oa:hasSelector [ a oa:TextPositionSelector ;
      oa:start "{start}"^^xsd:nonNegativeInteger ;
      oa:end "{end}"^^xsd:nonNegativeInteger ], [ a oa:TextQuoteSelector ;
      oa:prefix {to_json(text[max(start - _CONTEXT, 0) : start])} ;
      oa:exact {to_json(text[start:end])} ;
      oa:suffix {to_json(text[end : end + _CONTEXT])} ] ] .
"""


def _text_body(text: str) -> str:
    return f"[ a oa:TextualBody ; rdf:value {to_json(text)} ]"


def _tag(iri: str) -> str:
    return f"[ a oa:SpecificResource ; oa:hasPurpose oa:tagging ; oa:hasSource <{valid_iri(iri)}> ]"


@lru_cache(maxsize=1 << 14)
def valid_iri(iri: str) -> str:
    """Ontologies are read leniently, so an element's IRI may not be one that Turtle allows."""
    from pyoxigraph import NamedNode

    for spelling in (iri, quote(iri, safe="%/:?#@!$&'()*+,;=", errors="replace")):
        with suppress(ValueError):
            return NamedNode(spelling).value
    return f"urn:ontoseg:element:{quote(iri, safe='', errors='replace')}"

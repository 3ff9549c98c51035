"""The terms that an ontology lacks, as an OWL file to review in Protégé."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from ontoseg.exploration.coverage import Coverage
from ontoseg.ontology.vocabulary import PREFIXES, expand
from ontoseg.reports.turtle import valid_iri
from ontoseg.reports.wording import counted, one_line

_BASE = "https://example.org/ontoseg/candidates"
_PREFIXES = {prefix: PREFIXES[prefix] for prefix in ("owl", "rdf", "rdfs", "skos")}
_SYNTAXES = {"owl": RdfFormat.RDF_XML, "turtle": RdfFormat.TURTLE}
_EXPORTED = 200


def proposals(coverages: Sequence[Coverage], top: int | None, syntax: str) -> str:
    triples = _triples(coverages, top or _EXPORTED)
    return (serialize(triples, format=_SYNTAXES[syntax], prefixes=_PREFIXES) or b"").decode()


def _name(curie: str) -> NamedNode:
    return NamedNode(expand(curie, _PREFIXES))


def _triples(coverages: Sequence[Coverage], top: int) -> Iterator[Triple]:
    is_a = _name("rdf:type")
    yield Triple(NamedNode(_BASE), is_a, _name("owl:Ontology"))
    yield Triple(_name("skos:example"), is_a, _name("owl:AnnotationProperty"))
    for coverage in coverages:
        for rank, candidate in enumerate(coverage.candidates[:top], 1):
            term, code = one_line(candidate.term), coverage.language
            own = NamedNode(f"{_BASE}#{code}_{quote(term.replace(' ', '_'), safe='')}")
            documents = counted(candidate.documents, "document")
            note = f"Candidate {rank}: {candidate.occurrences:,} times in {documents}."
            yield Triple(own, is_a, _name("owl:Class"))
            yield Triple(own, _name("rdfs:label"), Literal(term, language=code))
            yield Triple(own, _name("rdfs:comment"), Literal(note, language="en"))
            for example in candidate.examples:
                quotation = Literal(one_line(example.quotation), language=code)
                yield Triple(own, _name("skos:example"), quotation)
            if candidate.broader:
                yield Triple(own, _name("rdfs:subClassOf"), NamedNode(valid_iri(candidate.broader)))

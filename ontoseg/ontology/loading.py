"""From what the user names to an Ontology."""

import gzip
from collections.abc import Sequence
from pathlib import Path

from ontoseg.bundled import BUNDLED
from ontoseg.documents.reading import read_bytes
from ontoseg.ontology.elements import build_elements
from ontoseg.ontology.graph import Graph
from ontoseg.ontology.labels import LabelChoice
from ontoseg.ontology.model import Ontology
from ontoseg.ontology.selection import find_element, within
from ontoseg.ontology.syntaxes import obo, rdfxml, turtle
from ontoseg.ontology.syntaxes.source import Source
from ontoseg.ontology.vocabulary import SYNONYMS

OntologySource = str | Path | Ontology | Sequence[str | Path]


def load_ontology(
    source: OntologySource,
    *,
    roots: Sequence[str] = (),
    synonyms: Sequence[str] = ("exact",),
    label_properties: Sequence[str] = (),
    corrections: str | Path | None = None,
) -> Ontology:
    if isinstance(source, Ontology):
        return source
    names = [source] if isinstance(source, str | Path) else source
    graph = Graph()
    for name in names:
        path = BUNDLED / "ontologies" / "railway.owl" if name == "railway" else Path(name)
        content = read_bytes(path)
        text = (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode(
            "utf-8-sig"
        )
        syntax = (
            obo if obo.OPENING.match(text) else rdfxml if rdfxml.OPENING.match(text) else turtle
        )
        graph.add(syntax.read(Source(str(name), text, path.resolve().as_uri(), graph.prefixes)))
    scopes = [scope for scope in SYNONYMS if scope in synonyms or "all" in synonyms]
    elements = build_elements(graph, LabelChoice(scopes, label_properties))
    ontology = Ontology(elements, ", ".join(map(str, names)), prefixes=graph.prefixes)
    return within(ontology, [find_element(ontology, root) for root in roots]) if roots else ontology

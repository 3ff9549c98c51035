"""From what the user names to an Ontology."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse

from ontoseg.bundled import BUNDLED
from ontoseg.documents.reading import read_bytes
from ontoseg.errors import OntosegError
from ontoseg.ontology.elements import build_elements
from ontoseg.ontology.model import Ontology

OntologySource = str | Path | Ontology | Sequence[str | Path]


def load_ontology(source: OntologySource) -> Ontology:
    if isinstance(source, Ontology):
        return source
    names = [source] if isinstance(source, str | Path) else source
    elements = build_elements(triple for name in names for triple in _read_triples(name))
    return Ontology(elements, ", ".join(map(str, names)))


def _read_triples(name: str | Path) -> Iterator[Quad]:
    path = BUNDLED / "ontologies" / "railway.owl" if name == "railway" else Path(name)
    content = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    is_xml = content.lstrip().startswith((b"<?xml", b"<rdf", b"<!"))
    syntax = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
    try:
        yield from parse(content, syntax, base_iri=path.resolve().as_uri(), lenient=True)
    except SyntaxError as error:
        raise OntosegError(
            f"{name}: not valid {syntax.name}: {error.msg}. Mend it, or save it again in Protégé."
        ) from error

"""Where on this computer an imported ontology is. Nothing is ever fetched."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

from ontoseg.documents.files import suffix_of
from ontoseg.documents.folders import CATALOG
from ontoseg.ontology.files import read_file
from ontoseg.ontology.syntaxes import SUFFIXES
from ontoseg.ontology.syntaxes.markup import check_well_formed, plain_xml

_OWN_IRI = re.compile(
    r"""(?:Ontology\s+rdf:about=|ontologyIRI=|xml:base=|Ontology\s*[(:]|versionIRI(?:\s+rdf:resource)?=?)"""
    r"""\s*["'<]([^"'<>\s]+)|<([^<>\s]+)>\s+(?:a|\S+type>?)\s+\S*Ontology\b"""
)
_HEAD = 1 << 16


class Locator:
    def __init__(self) -> None:
        self._catalogs: dict[Path, list[ElementTree.Element]] = {}
        self._declared: dict[Path, dict[str, Path]] = {}

    def locate(self, iri: str, importer: Path, origin: Path) -> Path | None:
        """`origin` is the file that the user named, whose catalog serves all that it imports."""
        folders = list(dict.fromkeys([origin.parent, importer.parent]))
        candidates = (
            path
            for way in (self._in_catalog, self._by_declared_iri, _by_name)
            for folder in folders
            for path in way(iri, folder)
        )
        # os.path answers False where Path would raise: an IRI can be too long to be a file name.
        existing = (path.resolve() for path in candidates if os.path.isfile(path))  # noqa: PTH113
        return next((path for path in existing if path != importer), None)

    def _in_catalog(self, iri: str, folder: Path) -> Iterator[Path]:
        catalog = folder / CATALOG
        if folder not in self._catalogs:
            self._catalogs[folder] = _read_catalog(catalog) if catalog.is_file() else []
        for entry in self._catalogs[folder]:
            start = entry.get("uriStartString")
            if iri_key(entry.get("name", "")) == iri_key(iri):
                yield from _local_path(entry.get("uri", ""), catalog)
            elif start and iri.startswith(start):
                yield from _local_path(entry.get("rewritePrefix", "") + iri[len(start) :], catalog)

    def _by_declared_iri(self, iri: str, folder: Path) -> Iterator[Path]:
        if folder not in self._declared:
            neighbours = sorted([*folder.glob("*"), *folder.glob("imports/*")], reverse=True)
            self._declared[folder] = {own: path for path in neighbours for own in _own_iris(path)}
        if path := self._declared[folder].get(iri_key(iri)):
            yield path


def iri_key(iri: str) -> str:
    """Imports often differ from the ontology's own IRI by these details."""
    return iri.strip().rstrip("#/").replace("https://", "http://")


def _by_name(iri: str, folder: Path) -> Iterator[Path]:
    if iri.startswith("file:") or ":" not in iri:
        exact = _local_path(iri, folder / CATALOG)
        yield from (path for path in exact if suffix_of(path) in SUFFIXES)
    name = re.split(r"[/\\:]", unquote(iri_key(iri)))[-1]
    stem = name.rpartition(".")[0] if suffix_of(Path(name)) in SUFFIXES else name
    names = [name] if stem != name else []
    for file_name in names + [stem + suffix for suffix in SUFFIXES]:
        for place in (folder, folder / "imports"):
            yield from (place / file_name, place / f"{file_name}.gz")


def _local_path(reference: str, beside: Path) -> Iterator[Path]:
    """Nothing for a reference to a server, a network share included."""
    from urllib.request import url2pathname

    with suppress(ValueError, OSError):
        url = urlsplit(urljoin(beside.as_uri(), reference.replace("\\", "/")))
        path = url2pathname(url.path)
        if url.scheme == "file" and not url.netloc and not re.match(r"[/\\]{2}", path):
            yield Path(path)


def _read_catalog(path: Path) -> list[ElementTree.Element]:
    source = plain_xml(read_file(path).source())
    check_well_formed(source, "XML")
    return list(ElementTree.fromstring(source.text).iter())


def _own_iris(path: Path) -> list[str]:
    """The IRIs that the head of a file gives for its own ontology."""
    with suppress(OSError):
        if path.suffix.lower() in SUFFIXES and path.is_file():
            with path.open(encoding="utf-8", errors="replace") as file:
                return [iri_key("".join(found)) for found in _OWN_IRI.findall(file.read(_HEAD))]
    return []

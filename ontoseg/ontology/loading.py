"""From what the user names to an Ontology."""

import json
import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeGuard, Union

from ontoseg.cache import digest
from ontoseg.collector import collector_paused
from ontoseg.documents.folders import CATALOG
from ontoseg.errors import OntosegError, choose
from ontoseg.ontology import caching
from ontoseg.ontology.caching import Import, Loaded
from ontoseg.ontology.corrections import Correction, correct, parse_corrections
from ontoseg.ontology.elements import build_elements
from ontoseg.ontology.files import File, read_file, read_named
from ontoseg.ontology.graph import Graph
from ontoseg.ontology.imports import Locator, iri_key
from ontoseg.ontology.labels import LabelChoice
from ontoseg.ontology.model import Ontology
from ontoseg.ontology.objects import add_object
from ontoseg.ontology.selection import find_element, within
from ontoseg.ontology.syntaxes import read_triples
from ontoseg.ontology.vocabulary import BUILT_IN, OWL, SYNONYMS, TYPE, Scope

if TYPE_CHECKING:
    import owlready2
    import rdflib

_One: TypeAlias = Union[str, os.PathLike[str], "rdflib.Graph", "owlready2.Ontology"]
OntologySource: TypeAlias = _One | Ontology | Sequence[_One]

_SCOPES: dict[str, tuple[Scope, ...]] = {scope: (scope,) for scope in SYNONYMS}
_SCOPES |= {"all": tuple(SYNONYMS), "none": ()}
_logger = logging.getLogger(__name__)


class _Settings(NamedTuple):
    labels: LabelChoice
    roots: list[str]
    corrections: list[Correction]


def load_ontology(
    source: OntologySource,
    *,
    roots: str | Sequence[str] = (),
    synonyms: str | Sequence[str] = ("exact",),
    label_properties: str | Sequence[str] = (),
    corrections: str | Path | None = None,
) -> Ontology:
    """Read files, folders, `"railway"`, rdflib graphs or owlready2 ontologies as one ontology."""
    if corrections and not _is_path(corrections):
        raise OntosegError("corrections takes one file's path. Save them in a file, one a line.")
    scopes = {one for name in _listed(synonyms) for one in choose("synonym scope", name, _SCOPES)}
    settings = _Settings(
        LabelChoice(sorted(scopes), _listed(label_properties)),
        _listed(roots),
        parse_corrections(read_file(Path(corrections)).source()) if corrections else [],
    )
    with collector_paused():
        if isinstance(source, Ontology):
            loaded = _reuse(source, settings)
        else:
            loaded = _load(source if isinstance(source, list | tuple) else [source], settings)
    for warning in loaded.warnings:
        _logger.warning("%s", warning)
    return loaded.ontology


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else sorted(names)


def _reuse(ontology: Ontology, settings: _Settings) -> Loaded:
    if settings.labels != (["exact"], []):
        raise OntosegError(
            f"{ontology.source} is already loaded, with its labels. "
            "Give synonyms and label properties where it is loaded."
        )
    return _narrow(Loaded(ontology, [], []), settings)


def _load(sources: Sequence[_One], settings: _Settings) -> Loaded:
    if not sources:
        raise OntosegError("The list of ontologies is empty. Give a file, a folder or 'railway'.")
    names = [one if isinstance(one, str) else Path(one) for one in sources if _is_path(one)]
    files = list({file.path: file for name in names for file in read_named(name)}.values())
    graph = Graph()
    held = [add_object(graph, one) for one in sources if not _is_path(one)]
    source = ", ".join([*map(str, names), *held])
    parts = (part for file in files for part in (file.name, str(file.path), file.content))
    key = digest("ontology", source, json.dumps(settings), *parts)
    if not held and (loaded := caching.load(key)):
        return loaded

    imports = _read_with_imports(graph, files, settings.labels.unused)
    elements = build_elements(graph, settings.labels)
    if not elements:
        raise OntosegError(
            f"{source} holds no class, concept, property or individual that is in use. "
            + (_missing_imports(source, graph, imports) or ["Check that it is the right file."])[0]
        )
    ontology = Ontology(elements, source, prefixes=graph.prefixes)
    loaded = _narrow(Loaded(ontology, _missing_imports(source, graph, imports), imports), settings)
    if not held:
        caching.store(key, loaded)
    return loaded


def _is_path(source: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike)


def _read_with_imports(graph: Graph, files: Sequence[File], unused: frozenset[str]) -> list[Import]:
    """The named files come first, since they may be what the others import."""
    wanted: list[tuple[str, Path, Path]] = []

    def read(file: File, origin: Path) -> None:
        source = replace(file.source(), unused=unused)
        before = len(graph.links[OWL + "imports"])
        graph.add(read_triples(source))
        graph.prefixes = source.prefixes | graph.prefixes
        iris = sorted(iri for _, iri in graph.links[OWL + "imports"][before:])
        wanted.extend((iri, file.path, origin) for iri in iris)

    for file in files:
        read(file, file.path)
    seen, imports, locator = {file.path for file in files}, [], Locator()
    present = _present(graph) if wanted else set()
    for iri, importer, origin in wanted:
        if iri_key(iri) in present:
            continue
        path = locator.locate(iri, importer, origin)
        found = read_file(path) if path else None
        fingerprint = digest(found.content) if found else ""
        imports.append(Import(iri, str(importer), str(origin), str(path or ""), fingerprint))
        if found and found.path not in seen:
            seen.add(found.path)
            read(found, origin)
    return imports


def _present(graph: Graph) -> set[str]:
    """The ontologies that need no importing."""
    own = [iri for iri, type_ in graph.links[TYPE] if type_ == OWL + "Ontology"]
    versions = [version for _, version in graph.links[OWL + "versionIRI"]]
    return set(map(iri_key, (*own, *versions, *BUILT_IN)))


def _missing_imports(source: str, graph: Graph, imports: Sequence[Import]) -> list[str]:
    """One warning, or none."""
    wanted = {iri for _, iri in graph.links[OWL + "imports"]}
    wanted -= {known.iri for known in imports if known.path}
    present = _present(graph) if wanted else set()
    if missing := sorted(iri for iri in wanted if iri_key(iri) not in present):
        return [
            f"{source}: imports not found on this computer, and left out: {', '.join(missing)}. "
            f"Put the files beside it, or list them in {CATALOG}."
        ]
    return []


def _narrow(loaded: Loaded, settings: _Settings) -> Loaded:
    ontology = loaded.ontology
    roots = [find_element(ontology, name) for name in settings.roots]
    kept = ontology.branches(roots) if roots else None
    if settings.corrections:
        ontology = correct(ontology, settings.corrections, loaded.warnings)
    if kept:
        ontology = within(ontology, kept)
    if not ontology.elements and settings.corrections:
        raise OntosegError(f"{ontology.source}: the corrections drop every element. Keep some.")
    return loaded._replace(ontology=ontology)

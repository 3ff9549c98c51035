"""A loaded ontology as plain data, with all that is needed to tell whether it is still true."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ontoseg import cache
from ontoseg.ontology.files import read_file
from ontoseg.ontology.imports import Locator
from ontoseg.ontology.model import Element, Label, Ontology


class Import(NamedTuple):
    iri: str
    importer: str
    origin: str
    #: Both are empty if it was not found.
    path: str
    digest: str


class Loaded(NamedTuple):
    ontology: Ontology
    warnings: list[str]
    imports: list[Import]


def store(key: str, loaded: Loaded) -> None:
    """Columns of strings, which JSON reads far more quickly than many small lists."""
    ontology = loaded.ontology
    elements = ontology.elements.values()
    entry = {
        "source": ontology.source,
        "blocked": ontology.blocked,
        "prefixes": dict(ontology.prefixes),
        "warnings": loaded.warnings,
        "imports": loaded.imports,
        "iri": list(ontology.elements),
        "kind": [element.kind for element in elements],
    }
    for position, field in enumerate(Element._fields[2:], 2):
        groups = [element[position] for element in elements]
        items = [item for group in groups for item in group]
        entry[f"{field} sizes"] = list(map(len, groups))  # type: ignore[arg-type]
        entry[field] = list(zip(*items, strict=True)) if field in _RECORDS else items
    cache.store(key, entry)
    _seal(key, loaded)


def load(key: str) -> Loaded | None:
    entry = cache.load(key)
    if entry is None:
        return None
    imports = [Import(*fields) for fields in entry["imports"]]
    if not _still_true(imports):
        return None
    columns = [_groups(entry, field) for field in Element._fields[2:]]
    elements = map(Element, entry["iri"], entry["kind"], *columns)
    ontology = Ontology(
        dict(zip(entry["iri"], elements, strict=True)),
        entry["source"],
        tuple(Label(*fields) for fields in entry["blocked"]),
        entry["prefixes"],
    )
    return _seal(key, Loaded(ontology, entry["warnings"], imports))


#: The fields whose items are tuples themselves.
_RECORDS: dict[str, type[Any]] = {"labels": Label, "definitions": Label, "relations": tuple}


def _groups(entry: dict[str, Any], field: str) -> list[tuple[Any, ...]]:
    items: Iterable[Any] = iter(entry[field])
    if field in _RECORDS:
        items = map(partial(tuple.__new__, _RECORDS[field]), zip(*entry[field], strict=True))
    return [tuple(islice(items, size)) if size else () for size in entry[f"{field} sizes"]]


def _still_true(imports: Sequence[Import]) -> bool:
    """Looking again notices a changed catalog, and an import that is no longer missing."""
    locator = Locator()
    for known in imports:
        path = locator.locate(known.iri, Path(known.importer), Path(known.origin))
        if str(path or "") != known.path:
            return False
        if path and cache.digest(read_file(path).content) != known.digest:
            return False
    return True


def _seal(key: str, loaded: Loaded) -> Loaded:
    """What was read settles the content, so the elements need not be hashed for a fingerprint."""
    parts = (part for known in loaded.imports for part in known)
    vars(loaded.ontology)["fingerprint"] = cache.digest(key, *parts)
    return loaded

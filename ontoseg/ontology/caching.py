"""A loaded ontology as plain data, with all that is needed to tell whether it is still true."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ontoseg import cache
from ontoseg.arrays import Ints, offsets_of
from ontoseg.ontology.files import read_file
from ontoseg.ontology.imports import Locator
from ontoseg.ontology.model import Element, Label, Ontology

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().raw_decode
_label = partial(tuple.__new__, Label)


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


class _Elements(Mapping[str, Element]):
    """Each is decoded when it is first wanted, since a text mentions few of a large ontology's."""

    def __init__(self, iris: list[str], records: bytes, offsets: Ints) -> None:
        self._numbers = dict(zip(iris, count()))
        self._records, self._offsets = records, offsets
        self._decoded: dict[str, Element] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __contains__(self, iri: object) -> bool:
        return iri in self._numbers

    def __getitem__(self, iri: str) -> Element:
        # Elements are compared by identity, so two threads must end up with the same one.
        return self._decoded.get(iri) or self._decoded.setdefault(iri, self._decode(iri))

    def __repr__(self) -> str:
        return repr(dict(self))

    def _decode(self, iri: str) -> Element:
        number, offset = self._numbers[iri], self._offsets.item
        record = self._records[offset(number) : offset(number + 1)].decode()
        kind, labels, parents, relations, domain, range_, definitions = _from_json(record)[0]
        return Element(
            iri,
            kind,
            tuple(map(_label, labels)),
            tuple(parents),
            tuple(map(tuple, relations)),
            tuple(domain),
            tuple(range_),
            tuple(map(_label, definitions)),
        )


def store(key: str, loaded: Loaded) -> None:
    ontology = loaded.ontology
    records = [_to_json(element[1:]) for element in ontology.elements.values()]
    entry = {
        "source": ontology.source,
        "blocked": ontology.blocked,
        "prefixes": dict(ontology.prefixes),
        "warnings": loaded.warnings,
        "imports": loaded.imports,
        "iris": list(ontology.elements),
        "records": "".join(records).encode("ascii"),
        "offsets": offsets_of(list(map(len, records))),
    }
    cache.store(key, entry)
    _seal(key, loaded)


def load(key: str) -> Loaded | None:
    entry = cache.load(key)
    if entry is None:
        return None
    imports = [Import(*fields) for fields in entry["imports"]]
    if not _still_true(imports):
        return None
    ontology = Ontology(
        _Elements(entry["iris"], entry["records"], entry["offsets"]),
        entry["source"],
        tuple(Label(*fields) for fields in entry["blocked"]),
        entry["prefixes"],
    )
    return _seal(key, Loaded(ontology, entry["warnings"], imports))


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

"""An ontology as users store it, inside a saved spaCy pipeline.

Unlike the cache, this must open in every later release. Fields go by name, so that one can be
added with a default; any other change needs a new `FORMAT` and a migration.
"""

import json
from typing import Any

from ontoseg.errors import OntosegError
from ontoseg.ontology.model import Element, Label, Ontology

FORMAT = 1


def dump_ontology(ontology: Ontology) -> bytes:
    elements = [
        element._asdict()
        | {"labels": _plain(element.labels), "definitions": _plain(element.definitions)}
        for element in ontology.elements.values()
    ]
    return json.dumps(
        {
            "format": FORMAT,
            "source": ontology.source,
            "prefixes": dict(ontology.prefixes),
            "blocked": _plain(ontology.blocked),
            "elements": elements,
        }
    ).encode()


def parse_ontology(content: bytes) -> Ontology:
    try:
        stored = json.loads(content)
        if stored["format"] == FORMAT:
            elements = {record["iri"]: _element(record) for record in stored["elements"]}
            blocked = _labels(stored["blocked"])
            return Ontology(elements, stored["source"], blocked, stored["prefixes"])
    except (ValueError, KeyError, TypeError) as error:
        raise OntosegError("The stored ontology is damaged. Save the pipeline again.") from error
    raise OntosegError(f"The stored ontology has format {stored['format']}. Upgrade ontoseg.")


def _element(record: dict[str, Any]) -> Element:
    return Element(
        record["iri"],
        record["kind"],
        labels=_labels(record["labels"]),
        parents=tuple(record["parents"]),
        relations=tuple(map(tuple, record["relations"])),
        domain=tuple(record["domain"]),
        range=tuple(record["range"]),
        definitions=_labels(record["definitions"]),
    )


def _plain(labels: tuple[Label, ...]) -> list[dict[str, Any]]:
    return [label._asdict() for label in labels]


def _labels(records: list[dict[str, Any]]) -> tuple[Label, ...]:
    return tuple(Label(**record) for record in records)

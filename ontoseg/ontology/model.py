"""An ontology as ontoseg sees it: named elements with labels and links."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["class", "property", "individual"]


class Label(NamedTuple):
    text: str
    #: A lower-case language code without its region; empty if the file gives none.
    language: str = ""
    preferred: bool = False


class Element(NamedTuple):
    iri: str
    kind: Kind
    labels: tuple[Label, ...] = ()
    #: Superclasses, broader concepts, superproperties, or an individual's classes.
    parents: tuple[str, ...] = ()
    #: `(property, target)`, from restrictions and assertions; part-of is among them.
    relations: tuple[tuple[str, str], ...] = ()
    domain: tuple[str, ...] = ()
    range: tuple[str, ...] = ()
    definitions: tuple[Label, ...] = ()

    @property
    def name(self) -> str:
        """The last part of the IRI."""
        return re.split("[#/]", self.iri.rstrip("#/"))[-1]

    def labels_in(self, language: str) -> list[Label]:
        return [label for label in self.labels if label.language in (language, "")]

    def label(self, language: str) -> str:
        return _best(self.labels, language) or self.name

    def definition(self, language: str) -> str:
        return _best(self.definitions, language)


def _best(labels: tuple[Label, ...], language: str) -> str:
    def rank(label: Label) -> tuple[bool, bool]:
        return label.language not in (language, ""), not label.preferred

    return min(labels, key=rank).text if labels else ""


@dataclass(frozen=True, eq=False)
class Ontology:
    elements: Mapping[str, Element]
    #: The files that it came from, for messages.
    source: str = "<ontology>"

    def ancestors(self, iri: str) -> list[str]:
        """The elements above `iri`, nearest first. Cycles are harmless."""
        found, seen = [iri], {iri}
        for below in found:
            for parent in self.elements[below].parents:
                if parent in self.elements and parent not in seen:
                    seen.add(parent)
                    found.append(parent)
        return found[1:]

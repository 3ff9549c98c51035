"""An ontology as ontoseg sees it: named elements with labels and links."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ontoseg.cache import digest
from ontoseg.ontology.vocabulary import OBO, Scope, expand, local_name, name_key

Kind = Literal["class", "property", "individual"]
#: `name`: an identifier split into words. `trimmed`: a label less its code or its qualifier.
Origin = Literal["stated", "name", "trimmed", "correction"]


class Label(NamedTuple):
    text: str
    #: A lower-case language code without its region; empty if the file gives none.
    language: str = ""
    preferred: bool = False
    scope: Scope = "exact"
    #: The ontology says so; capitals alone do not set it.
    abbreviation: bool = False
    origin: Origin = "stated"

    def serves(self, language: str) -> bool:
        return self.language in (language, "")


class Element(NamedTuple):
    iri: str
    kind: Kind
    labels: tuple[Label, ...] = ()
    #: Superclasses, broader concepts, superproperties, or an individual's classes.
    parents: tuple[str, ...] = ()
    #: `(property, target)`, from restrictions and assertions; part-of is among them.
    #: Unlike parents, these IRIs and those of `domain` and `range` need not be elements.
    relations: tuple[tuple[str, str], ...] = ()
    domain: tuple[str, ...] = ()
    range: tuple[str, ...] = ()
    definitions: tuple[Label, ...] = ()

    @property
    def name(self) -> str:
        """The last part of the IRI."""
        return local_name(self.iri)

    def labels_in(self, language: str) -> list[Label]:
        return [label for label in self.labels if label.serves(language)]

    def label(self, language: str) -> str:
        return _best(self.labels, language) or self.name

    def definition(self, language: str) -> str:
        return _best(self.definitions, language)


def _best(labels: tuple[Label, ...], language: str) -> str:
    """The first of those that serve the language, and are preferred, as far as there are any."""
    if labels and labels[0].preferred and labels[0].serves(language):
        return labels[0].text

    def rank(label: Label) -> tuple[bool, bool]:
        return not label.serves(language), not label.preferred

    return min(labels, key=rank).text if labels else ""


@dataclass(frozen=True, eq=False)
class Ontology:
    elements: Mapping[str, Element]
    #: The files that it came from, for messages.
    source: str = "<ontology>"
    #: Phrases inside which no label counts, from the corrections file.
    blocked: tuple[Label, ...] = ()
    prefixes: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def fingerprint(self) -> str:
        """Two ontologies that share it have the same content."""
        return digest(json.dumps([list(self.elements.values()), self.blocked]))

    def ancestors(self, iri: str) -> list[str]:
        """The elements above `iri`, nearest first. Cycles are harmless."""
        found, seen = [iri], {iri}
        for below in found:
            for parent in self.elements[below].parents:
                if parent in self.elements and parent not in seen:
                    seen.add(parent)
                    found.append(parent)
        return found[1:]

    def branches(self, roots: Iterable[str]) -> set[str]:
        """The roots and all the elements below them."""
        children = defaultdict(list)
        for element in self.elements.values():
            for parent in element.parents:
                children[parent].append(element.iri)
        found = list(roots)
        seen = set(found)
        for above in found:
            unseen = [child for child in children[above] if child not in seen]
            seen.update(unseen)
            found.extend(unseen)
        return seen

    def lookup(self, name: str) -> list[str]:
        """The IRIs that a user may mean by an IRI, a CURIE, an IRI's last part or a label."""
        name = name.strip().removeprefix("<").removesuffix(">")
        for iri in (name, expand(name, self.prefixes), OBO + name.upper().replace(":", "_")):
            if iri in self.elements:
                return [iri]
        short = name.lstrip(":#")
        if named := [iri for iri in self.elements if short in iri and local_name(iri) == short]:
            return named
        like = self.labels_like(name)
        preferred = [pair for pair in like if pair[1].preferred]
        for pairs in ([pair for pair in preferred if pair[1].text == name], preferred, like):
            if pairs:
                return list(dict.fromkeys(iri for iri, _ in pairs))
        wanted = name_key(name)
        return [iri for iri in self.elements if name_key(local_name(iri)) == wanted]

    def labels_like(self, text: str) -> list[tuple[str, Label]]:
        """The labels that are `text` but for case, accents and spacing, each after its IRI."""
        return self._labels_by_key.get(name_key(text), [])

    def labels_near(self, text: str) -> list[str]:
        """A few labels of which `text` may be a misspelling."""
        from difflib import get_close_matches

        wanted = name_key(text)
        # The first letter is seldom wrong, and spares most of a large ontology.
        keys = [key for key in self._labels_by_key if key[:1] == wanted[:1]]
        near = get_close_matches(wanted, keys, cutoff=0.8)
        return [self._labels_by_key[key][0][1].text for key in near]

    @cached_property
    def _labels_by_key(self) -> dict[str, list[tuple[str, Label]]]:
        labels = defaultdict(list)
        for iri, element in self.elements.items():
            for label in element.labels:
                labels[name_key(label.text)].append((iri, label))
        return labels

"""Triples, as every syntax yields them, and a table of them by predicate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontoseg.ontology.vocabulary import RDF

#: A literal: its text, and its language tag or "".
Text = tuple[str, str]
#: Subject, predicate, object. A node is an IRI, or a blank node's id, which holds no colon.
Triple = tuple[str, str, str | Text]


def is_named(node: str) -> bool:
    return ":" in node


class Graph:
    """Flat lists of pairs, since most predicates are only ever read from end to end, or never."""

    def __init__(self) -> None:
        self.links: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self.texts: defaultdict[str, list[tuple[str, Text]]] = defaultdict(list)
        self.prefixes: dict[str, str] = {}
        self._objects: dict[str, dict[str, str]] = {}

    def add(self, triples: Iterable[Triple]) -> None:
        links, texts = self.links, self.texts
        for subject, predicate, value in triples:
            if isinstance(value, str):
                links[predicate].append((subject, value))
            else:
                texts[predicate].append((subject, value))
        self._objects.clear()

    def single(self, predicate: str) -> dict[str, str]:
        """Each subject's object, for a predicate that should have only one."""
        if predicate not in self._objects:
            pairs = self.links[predicate]
            objects = dict(pairs)
            # If it has several, the one that is kept must not depend on their order.
            self._objects[predicate] = (
                objects if len(objects) == len(pairs) else dict(sorted(pairs))
            )
        return self._objects[predicate]

    def members(self, cell: str | None) -> Iterator[str]:
        """The items of an RDF list."""
        firsts, rests = self.single(RDF + "first"), self.single(RDF + "rest")
        seen = set()
        while cell is not None and cell in firsts and cell not in seen:
            seen.add(cell)
            yield firsts[cell]
            cell = rests.get(cell)

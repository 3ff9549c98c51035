"""Each element's labels and definitions, from the properties that hold them."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ontoseg.errors import OntosegError
from ontoseg.ontology.graph import Graph, Text
from ontoseg.ontology.model import Label
from ontoseg.ontology.vocabulary import (
    ABBREVIATION,
    DC,
    DCTERMS,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDFS,
    SKOS,
    SKOSXL,
    SYNONYMS,
    Scope,
    expand,
    local_name,
    name_key,
)

_PREFERRED = (SKOS + "prefLabel", SKOSXL + "prefLabel", RDFS + "label")
_ALTERNATIVE = (
    SKOS + "altLabel",
    SKOSXL + "altLabel",
    SKOS + "hiddenLabel",
    SKOSXL + "hiddenLabel",
    OBO + "IAO_0000118",  # "alternative label"
    OBO + "OMO_0003000",  # "abbreviation"
)
_DEFINITIONS = (
    SKOS + "definition",
    OBO + "IAO_0000115",
    DCTERMS + "description",
    DC + "description",
    RDFS + "comment",
    SKOS + "scopeNote",
)
_BOOKKEEPING = ("id", "hasDbXref", "hasOBONamespace", "inSubset", "created_by", "creation_date")
_IRI = "iri"
_THREE_LETTER_CODES = {"fra": "fr", "fre": "fr", "eng": "en", "und": "", "mul": ""}


class LabelChoice(NamedTuple):
    synonyms: Sequence[Scope] = ("exact",)
    properties: Sequence[str] = ()

    @property
    def spells_names(self) -> bool:
        """Whether elements that have labels get one from their IRI too."""
        return _IRI in self.properties

    @property
    def unused(self) -> frozenset[str]:
        """Predicates that are common in large ontologies, and of no use under this choice."""
        if self.properties:
            return frozenset()
        other_scopes = (iri for scope, iri in SYNONYMS.items() if scope not in self.synonyms)
        return frozenset((*other_scopes, *(OBO_IN_OWL + name for name in _BOOKKEEPING)))


def gather_labels(graph: Graph, choice: LabelChoice) -> dict[str, list[Label]]:
    """Preferred labels come first. A label stated twice keeps its better standing."""
    labels = _first_stated(graph, _PREFERRED, preferred=True)
    for iri, found in labels.items():
        if len(found) > 1 and len({label.language for label in found}) < len(found):
            _lead_with_name(iri, found)
    abbreviations = _abbreviations(graph)
    names = (name for name in choice.properties if name != _IRI)
    chosen = sorted(iri for name in names for iri in _find_property(graph, name))
    # An rdfs:label that differs from the SKOS one is an alternative.
    preferring = [iri for iri in _PREFERRED if graph.texts[iri] or graph.links[iri]]
    exact = (*preferring[1:], *_ALTERNATIVE, *chosen)
    sources: list[tuple[str, Scope]] = [(predicate, "exact") for predicate in exact]
    sources += [(iri, scope) for scope, iri in SYNONYMS.items() if scope in choice.synonyms]
    seen = {(iri, label[0], label[1]) for iri, found in labels.items() for label in found}
    for predicate, scope in sources:
        abbreviates = bool(ABBREVIATION.search(predicate))
        for statement in _statements(graph, predicate):
            if statement not in seen:
                seen.add(statement)
                iri, text, language = statement
                is_short = abbreviates or statement in abbreviations
                labels[iri].append(Label(text, language, False, scope, is_short))
    return labels


def gather_definitions(graph: Graph) -> dict[str, list[Label]]:
    return _first_stated(graph, _DEFINITIONS, preferred=False)


def tidy(text: str) -> str:
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    return unicodedata.normalize("NFC", " ".join(text.split()))


@cache
def language_of(tag: str) -> str:
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return _THREE_LETTER_CODES.get(code, code)


def _first_stated(
    graph: Graph, predicates: Sequence[str], preferred: bool
) -> defaultdict[str, list[Label]]:
    """For each element and language, the values of the first predicate that has any."""
    found = defaultdict(list)
    taken: dict[tuple[str, str], str] = {}
    for predicate in predicates:
        for iri, text, language in _statements(graph, predicate):
            if taken.setdefault((iri, language), predicate) == predicate:
                found[iri].append(Label(text, language, preferred))
    return found


def _lead_with_name(iri: str, labels: list[Label]) -> None:
    """Among equals, the one to show is the one that the IRI spells, and an acronym is last."""
    name = name_key(local_name(iri))
    labels.sort(key=lambda label: (name_key(label.text) != name, label.text.isupper()))


def _statements(graph: Graph, predicate: str) -> list[tuple[str, str, str]]:
    """Subject, text and language, sorted so that the order of the triples plays no part."""
    found = [
        (iri, tidy(text), language_of(tag)) for iri, (text, tag) in _literals(graph, predicate)
    ]
    found.sort()
    return [statement for statement, _ in groupby(found) if statement[1]]


def _literals(graph: Graph, predicate: str) -> Iterator[tuple[str, Text]]:
    yield from graph.texts[predicate]
    if not graph.links[predicate]:
        return
    # SKOS-XL puts a node between the concept and the text.
    forms = defaultdict(list)
    for node, text in graph.texts[SKOSXL + "literalForm"]:
        forms[node].append(text)
    yield from ((iri, text) for iri, node in graph.links[predicate] for text in forms[node])


def _abbreviations(graph: Graph) -> Collection[tuple[str, str, str]]:
    types = graph.links[OBO_IN_OWL + "hasSynonymType"]
    axioms = {axiom for axiom, synonym_type in types if ABBREVIATION.search(synonym_type)}
    owners = {axiom: iri for axiom, iri in graph.links[OWL + "annotatedSource"] if axiom in axioms}
    return {
        (owners[axiom], tidy(text), language_of(tag))
        for axiom, (text, tag) in graph.texts[OWL + "annotatedTarget"]
        if axiom in owners
    }


def _find_property(graph: Graph, name: str) -> list[str]:
    used = {iri for table in (graph.texts, graph.links) for iri, pairs in table.items() if pairs}
    meant = (name, expand(name, graph.prefixes))
    if found := [iri for iri in used if iri in meant or local_name(iri) == name]:
        return found
    with_text = sorted({local_name(iri) for iri, pairs in graph.texts.items() if pairs})
    raise OntosegError(
        f"The ontology never uses the label property {name!r}. "
        f"Those that hold text: {', '.join(with_text) or 'none'}."
    )

"""Triples to elements, whatever syntax the triples came in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from ontoseg.ontology.graph import Graph, is_named
from ontoseg.ontology.labels import LabelChoice, gather_definitions, gather_labels
from ontoseg.ontology.model import Element, Kind
from ontoseg.ontology.selection import without
from ontoseg.ontology.vocabulary import (
    BUILT_IN,
    DCTERMS,
    ISO_THESAURUS,
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOSXL,
    TYPE,
)
from ontoseg.ontology.wording import reword

T = TypeVar("T", str, tuple[str, str])

_CLASSES = (OWL + "Class", RDFS + "Class", SKOS + "Concept")
_PROPERTIES = (
    RDF + "Property",
    *(
        f"{OWL}{sort}Property"
        for sort in ("Object", "Datatype", "Transitive", "Symmetric", "Functional")
    ),
)
_NOT_ELEMENTS = (
    OWL + "Ontology",
    OWL + "AnnotationProperty",
    RDFS + "Datatype",
    SKOS + "ConceptScheme",
    SKOSXL + "Label",
)
_BROADER = (SKOS + "broader", ISO_THESAURUS + "broaderGeneric")
_RELATIONS = (
    SKOS + "related",
    DCTERMS + "isPartOf",
    DCTERMS + "hasPart",
    ISO_THESAURUS + "broaderPartitive",
)
_FILLERS = tuple(OWL + name for name in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass"))


def build_elements(graph: Graph, choice: LabelChoice) -> dict[str, Element]:
    """In the order of their IRIs."""
    instances = defaultdict(list)
    for node, type_ in graph.links[TYPE]:
        instances[type_].append(node)
    stated = gather_labels(graph, choice)
    parents, relations = _superclasses(graph)
    kinds = _kinds(graph, instances, parents, stated)
    for predicate in (TYPE, RDFS + "subPropertyOf"):
        for node, parent in graph.links[predicate]:
            if parent in kinds:
                parents[node].append(parent)
    for predicate, pairs in graph.links.items():
        if predicate in _RELATIONS or kinds.get(predicate) == "property":
            for node, target in pairs:
                if is_named(target):
                    relations[node].append((predicate, target))

    deprecated = _deprecated(graph, instances)
    labels = {iri: stated.get(iri, []) for iri in kinds if iri not in deprecated}
    notations = {iri: text for iri, (text, _) in sorted(graph.texts[SKOS + "notation"])}
    reword(labels, notations, choice.spells_names)
    definitions = gather_definitions(graph)
    domains, ranges = _unions(graph, RDFS + "domain"), _unions(graph, RDFS + "range")
    elements = {
        iri: Element(
            iri,
            kinds[iri],
            tuple(labels.get(iri, ())),
            _sorted([above for above in parents.get(iri, ()) if above in kinds and above != iri]),
            _sorted(relations.get(iri)),
            _sorted(domains.get(iri)),
            _sorted(ranges.get(iri)),
            tuple(definitions.get(iri, ())),
        )
        for iri in sorted(kinds)
    }
    return without(elements, deprecated)


def _sorted(values: list[T] | None) -> tuple[T, ...]:
    if not values:
        return ()
    return tuple(sorted(set(values)) if len(values) > 1 else values)


def _kinds(
    graph: Graph,
    instances: defaultdict[str, list[str]],
    parents: Mapping[str, list[str]],
    labelled: Iterable[str],
) -> dict[str, Kind]:
    """What is declared, and what is used as if it were. A punned name is a class first."""

    def typed(*types: str) -> set[str]:
        return {node for type_ in types for node in instances.get(type_, ())}

    classes = typed(*_CLASSES).union(parents, *parents.values())
    classes.update(node for node, _ in graph.texts[SKOS + "prefLabel"])
    properties = typed(*_PROPERTIES).union(*graph.links[RDFS + "subPropertyOf"])
    individuals = typed(OWL + "NamedIndividual", OWL + "Thing", *classes)
    declared = typed(*_CLASSES)
    classes -= (properties | individuals).difference(declared, parents, *parents.values())
    classes |= set(labelled).difference(typed(*instances), properties, graph.links, graph.texts)
    if not (classes or properties or individuals):
        # Data with no schema: its types are all the classes that there are.
        classes = {type_ for type_ in instances if not type_.startswith(BUILT_IN)}
        individuals = typed(*classes)
    excluded = typed(*_NOT_ELEMENTS) - declared
    excluded.update(node for node, _ in graph.texts[SKOSXL + "literalForm"])
    groups: dict[Kind, set[str]] = {
        "individual": individuals,
        "property": properties,
        "class": classes,
    }
    return {
        node: kind
        for kind, nodes in groups.items()
        for node in nodes - excluded
        if is_named(node) and not node.startswith(BUILT_IN)
    }


def _superclasses(
    graph: Graph,
) -> tuple[defaultdict[str, list[str]], defaultdict[str, list[tuple[str, str]]]]:
    """The named classes above each class, and the restrictions on it."""
    parents = defaultdict(list)
    relations: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    properties = graph.single(OWL + "onProperty")
    fillers = _unions(graph, *_FILLERS)
    for name in ("qualifiedCardinality", "maxQualifiedCardinality"):
        # "exactly 0 X" says that there is no X.
        for restriction, (number, _) in graph.texts[OWL + name]:
            if number.strip() == "0":
                fillers.pop(restriction, None)
    equivalents = graph.links[OWL + "equivalentClass"]
    links = [pair for name in (RDFS + "subClassOf", *_BROADER) for pair in graph.links[name]]
    links += equivalents
    links += [(below, above) for above, below in (*equivalents, *graph.links[SKOS + "narrower"])]
    links += [pair for pair in graph.links[OWL + "intersectionOf"] if is_named(pair[0])]
    for node, expression in links:
        if is_named(expression):
            parents[node].append(expression)
            continue
        is_restriction = expression in properties
        for part in (
            [expression] if is_restriction else _operands(graph, expression, OWL + "intersectionOf")
        ):
            if is_named(part):
                parents[node].append(part)
            elif is_named(relation := properties.get(part, "")):
                relations[node] += [(relation, target) for target in fillers.get(part, ())]
    return parents, relations


def _unions(graph: Graph, *predicates: str) -> dict[str, list[str]]:
    """Each subject's named objects, with "A or B" giving both."""
    found = defaultdict(list)
    for predicate in predicates:
        for node, target in graph.links[predicate]:
            if is_named(target):
                found[node].append(target)
            else:
                found[node] += filter(is_named, _operands(graph, target, OWL + "unionOf"))
    return found


def _operands(graph: Graph, expression: str, operator: str) -> Iterator[str]:
    """The leaves of nested lists under one operator. Anything else is its own leaf."""
    lists, cells = graph.single(operator), graph.single(RDF + "first")
    pending, seen = [expression], set()
    while pending:
        node = pending.pop()
        if is_named(node) or (node not in lists and node not in cells):
            yield node
        elif node not in seen:
            seen.add(node)
            pending.extend(graph.members(lists.get(node, node)))


def _deprecated(graph: Graph, instances: defaultdict[str, list[str]]) -> set[str]:
    flags = graph.texts[OWL + "deprecated"]
    obsolete = OBO_IN_OWL + "ObsoleteClass"
    return {
        *(node for node, (flag, _) in flags if flag.strip().lower() in ("true", "1")),
        *(node for node, above in graph.links[RDFS + "subClassOf"] if above == obsolete),
        *instances[OWL + "DeprecatedClass"],
        *instances[OWL + "DeprecatedProperty"],
    }

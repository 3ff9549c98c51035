"""The user's corrections to an ontology: a text file with one on each line."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ontoseg.errors import OntosegError, blaming
from ontoseg.ontology.labels import language_of, tidy
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.ontology.selection import find_element, without
from ontoseg.ontology.syntaxes.source import Source

_FORMS = {
    "add": "add: LABEL = ELEMENT",
    "block": "block: PHRASE",
    "drop": "drop: ELEMENT",
    "drop branch": "drop branch: ELEMENT",
    "drop label": "drop label: LABEL",
}
_TAGGED = re.compile(r"(.+?)\s*@([A-Za-z]{2,3}(?:[-_]\w+)?)")
_QUOTED = re.compile(r"""["“«'‘]\s*(.*?)\s*["”»'’]""")
_COMMENT = re.compile(r"^\s*#.*|\s#(?:\s.*)?$")


class Correction(NamedTuple):
    #: The file and the line, for messages.
    place: str
    action: str
    label: Label
    element: str


def parse_corrections(source: Source) -> list[Correction]:
    lines = (tidy(_COMMENT.sub("", line)) for line in source.text.split("\n"))
    return [
        _parse(f"{source.name}, line {number}", line)
        for number, line in enumerate(lines, 1)
        if line
    ]


def correct(ontology: Ontology, corrections: Sequence[Correction], warnings: list[str]) -> Ontology:
    """Names mean what they do in the ontology as published, so the order of lines plays no part."""
    dropped: set[str] = set()
    unwanted: defaultdict[str, set[Label]] = defaultdict(set)
    added = defaultdict(list)
    for place, action, label, name in corrections:
        # What is not there needs no dropping: one file may serve several ontologies.
        if name and action != "add" and not ontology.lookup(name):
            warnings.append(f"{place}: the ontology has no element {name!r} to correct.")
            continue
        with blaming(place):
            iris = [find_element(ontology, name)] if name else []
        if action == "add":
            added[iris[0]].append(label)
        elif action == "drop label":
            bearers = _bearers(ontology, label, iris)
            if not bearers:
                warnings.append(f"{place}: there is no label {label.text!r} to drop.")
            for iri, stated in bearers:
                unwanted[iri].add(stated)
        elif action != "block":
            dropped |= ontology.branches(iris) if action == "drop branch" else set(iris)
    elements = dict(ontology.elements)
    for iri in {*unwanted, *added}:
        elements[iri] = _relabelled(elements[iri], unwanted[iri], added[iri])
    blocked = {*ontology.blocked, *(one.label for one in corrections if one.action == "block")}
    return replace(ontology, elements=without(elements, dropped), blocked=tuple(sorted(blocked)))


def _parse(place: str, line: str) -> Correction:
    keyword, _, rest = line.partition(":")
    action = tidy(re.sub("[-_]", " ", keyword.lower()))
    if action not in _FORMS:
        forms = ", ".join(f"'{form}'" for form in _FORMS.values())
        raise OntosegError(f"{place}: this is not a correction. Write one of {forms}.")
    text, name = "", rest
    if action in ("add", "drop label"):
        text, _, name = rest.partition("=")
    elif action == "block":
        text, name = rest, ""
    tagged = _TAGGED.fullmatch(text.strip())
    text, language = tagged.groups() if tagged else (text, "")
    label = Label(_unquoted(text), language_of(language), origin="correction")
    name = _unquoted(name)
    form = _FORMS[action]
    if ("ELEMENT" in form and not name) or (
        action in ("add", "block", "drop label") and not label.text
    ):
        raise OntosegError(f"{place}: this correction is incomplete. Write '{form}'.")
    return Correction(place, action, label, name)


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return quoted[1] if quoted else text.strip()


def _bearers(ontology: Ontology, unwanted: Label, among: list[str]) -> list[tuple[str, Label]]:
    """As typed if possible, so that dropping "BAL" leaves "bal"; failing that, however typed."""
    found = [
        (iri, label)
        for iri, label in ontology.labels_like(unwanted.text)
        if (not among or iri in among)
        and (not unwanted.language or label.language in (unwanted.language, ""))
    ]
    alike = [pair for pair in found if pair[1].text.isupper() == unwanted.text.isupper()]
    return alike or found


def _relabelled(element: Element, unwanted: set[Label], added: list[Label]) -> Element:
    labels = {label[:2]: label for label in element.labels if label not in unwanted}
    for label in sorted(added):
        labels[label[:2]] = labels.get(label[:2], label)._replace(origin="correction")
    return element._replace(labels=tuple(labels.values()))

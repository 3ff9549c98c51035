"""OBO 1.0 to 1.4, mapped to triples as the OBO Foundry's own OWL releases are."""

import re
from collections.abc import Iterator
from functools import cache

from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes.source import Source, blank_nodes
from ontoseg.ontology.vocabulary import (
    ABBREVIATION,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDFS,
    SYNONYMS,
    TYPE,
    expand,
)

SUFFIXES: tuple[str, ...] = (".obo",)
OPENING = re.compile(
    r"(?:\s+|!.*|(?!format-version)[a-z_-]+:.*)*+(?:format-version:|\[(?:Term|Typedef|Instance)\])"
)

_STANZAS = {
    "[Term]": OWL + "Class",
    "[Typedef]": OWL + "ObjectProperty",
    "[Instance]": OWL + "NamedIndividual",
}
_PLAIN = {"name": RDFS + "label", "comment": RDFS + "comment", "is_obsolete": OWL + "deprecated"}
_LINKS = {
    "is_a": RDFS + "subClassOf",
    "instance_of": TYPE,
    "equivalent_to": OWL + "equivalentClass",
    "domain": RDFS + "domain",
    "range": RDFS + "range",
}
_SCOPES = {scope.upper(): predicate for scope, predicate in SYNONYMS.items()}
_SYNONYM_TAGS = {f"{scope}_synonym": predicate for scope, predicate in SYNONYMS.items()}
_SYNONYM_TAGS["synonym"] = SYNONYMS["related"]
_TAGS = {*_PLAIN, *_LINKS, *_SYNONYM_TAGS, "id", "def", "relationship", "intersection_of"}
_TAGS |= {"property_value", "is_metadata_tag", "idspace", "import", "ontology", "synonymtypedef"}

_QUOTED = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"([^\[{!]*)')
_TRAILER = re.compile(r"\s\{[^{}=]+=.*\}\s*(?:!.*)?$|\s!(?:\s.*)?$")
_ESCAPE = re.compile(r"\\(.)")
#: A relation such as `part_of` takes the IRI of the standard one that it refers to.
_SHORTHAND = re.compile(
    r"\[Typedef\]\s+id:\s*([^\s:]+)(?=\s)(?:[ \t]*(?:[^\s\[].*)?\n)*?[ \t]*xref:\s*((?:BFO|RO):\d+)"
)

#: A line's number, tag and value.
_Line = tuple[int, str, str]


def read(source: Source) -> Iterator[Triple]:
    stanzas = _stanzas(source)
    reader = _Reader(source)
    yield from reader.header(next(stanzas)[2])
    for number, title, lines in stanzas:
        if title in _STANZAS:
            yield from reader.stanza(number, title, lines)


def _stanzas(source: Source) -> Iterator[tuple[int, str, list[_Line]]]:
    """The header comes first, with no title."""
    start, title = 1, ""
    lines: list[_Line] = []
    for number, line in enumerate(source.text.split("\n"), 1):
        tag, colon, value = line.partition(":")
        tag = tag.strip()
        if tag in _TAGS and colon:
            lines.append((number, tag, value.strip()))
        elif tag.startswith("[") and "]" in tag:
            yield start, title, lines
            start, title, lines = number, tag[: tag.index("]") + 1].title(), []
        elif tag and not tag.startswith("!") and not colon:
            raise source.error("OBO", number, "expected 'tag: value'")
    yield start, title, lines


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._namespace = OBO + "TEMP#"
        self._shorthands = dict(_SHORTHAND.findall(source.text))
        self._default_scopes: dict[str, str] = {}
        self._blanks = blank_nodes()
        self._iri = cache(self._expand)
        self._abbreviates = cache(ABBREVIATION.search)

    def header(self, lines: list[_Line]) -> Iterator[Triple]:
        for number, tag, value in lines:
            words = self._words(number, value)
            if tag == "idspace" and len(words) > 1:
                self._source.prefixes[words[0]] = words[1]
            elif tag == "ontology":
                name = words[0].removesuffix(".obo")
                self._namespace = f"{name}#" if ":" in name else f"{OBO}{name}#"
                yield self._namespace[:-1] + ".owl", TYPE, OWL + "Ontology"
            elif tag == "import":
                yield self._source.base, OWL + "imports", words[0]
            elif tag == "synonymtypedef" and words[-1] in _SCOPES:
                self._default_scopes[words[0]] = _SCOPES[words[-1]]

    def stanza(self, start: int, title: str, lines: list[_Line]) -> Iterator[Triple]:
        ids = [self._words(number, value)[0] for number, tag, value in lines if tag == "id"]
        if len(ids) != 1:
            raise self._source.error("OBO", start, f"this {title} has {len(ids)} ids, not one")
        iri = self._iri(ids[0])
        yield iri, TYPE, _STANZAS[title]
        for number, tag, value in lines:
            if tag in _SYNONYM_TAGS:
                yield from self._synonym(iri, tag, *self._quoted(number, value))
            elif tag in _PLAIN:
                yield iri, _PLAIN[tag], (_unescape(_without_trailer(value)), "")
            elif tag == "def":
                yield iri, OBO + "IAO_0000115", (self._quoted(number, value)[0], "")
            elif tag in _LINKS:
                is_subproperty = tag == "is_a" and title == "[Typedef]"
                predicate = RDFS + "subPropertyOf" if is_subproperty else _LINKS[tag]
                yield iri, predicate, self._iri(self._words(number, value)[0])
            elif tag in ("relationship", "intersection_of") and title != "[Typedef]":
                yield from self._relationship(iri, self._words(number, value))
            elif tag == "property_value":
                name, _, rest = value.partition(" ")
                if rest.startswith('"') and (quoted := _QUOTED.match(rest)):
                    yield iri, self._iri(name), (_unescape(quoted[1]), "")
                elif rest:
                    yield iri, self._iri(name), self._iri(rest.split()[0])
            elif tag == "is_metadata_tag" and value.startswith("true"):
                yield iri, TYPE, OWL + "AnnotationProperty"

    def _synonym(self, iri: str, tag: str, text: str, words: list[str]) -> Iterator[Triple]:
        predicate = _SYNONYM_TAGS[tag]
        if words:
            scope = _SCOPES.get(words[0].upper())
            predicate = scope or self._default_scopes.get(words[0], predicate)
        if predicate in self._source.unused:
            return
        yield iri, predicate, (text, "")
        if words and self._abbreviates(synonym_type := self._iri(words[-1])):
            axiom = next(self._blanks)
            yield axiom, OWL + "annotatedSource", iri
            yield axiom, OWL + "annotatedTarget", (text, "")
            yield axiom, OBO_IN_OWL + "hasSynonymType", synonym_type

    def _relationship(self, iri: str, words: list[str]) -> Iterator[Triple]:
        if len(words) == 1:
            yield iri, RDFS + "subClassOf", self._iri(words[0])
            return
        restriction = next(self._blanks)
        yield iri, RDFS + "subClassOf", restriction
        yield restriction, OWL + "onProperty", self._iri(words[0])
        yield restriction, OWL + "someValuesFrom", self._iri(words[1])

    def _expand(self, name: str) -> str:
        name = _unescape(self._shorthands.get(name, name))
        return expand(name, self._source.prefixes) if ":" in name else self._namespace + name

    def _words(self, number: int, value: str) -> list[str]:
        if words := value.partition("!")[0].partition("{")[0].split():
            return words
        raise self._source.error("OBO", number, "this tag has no value")

    def _quoted(self, number: int, value: str) -> tuple[str, list[str]]:
        """The text in quotes, and the words between it and the references."""
        if quoted := _QUOTED.match(value):
            return _unescape(quoted[1]), quoted[2].split()
        raise self._source.error("OBO", number, 'expected a text between straight quotes (")')


def _without_trailer(value: str) -> str:
    return _TRAILER.sub("", value) if "!" in value or "{" in value else value


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: " " if escape[1] in "ntW" else escape[1], text)

"""Mentions of ontology elements: the index gives candidates, and the document settles them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints, owners
from ontoseg.documents.document import Document
from ontoseg.language.language import Language
from ontoseg.language.tokens import Tokens
from ontoseg.ontology.model import Element, Ontology
from ontoseg.rules.index import Matches
from ontoseg.rules.labels import LabelRule, compile_labels


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    iri: str
    #: The element's preferred label in the text's language.
    label: str
    kind: str
    #: The rule that fired, and the label of that rule which matched.
    rule: str
    matched: str
    #: The IRIs of other elements that the same words could mean.
    alternatives: tuple[str, ...] = ()
    #: The titles of the headings above it, outermost first.
    section: tuple[str, ...] = ()
    page: int | None = None
    #: Whether it lies inside a longer mention.
    nested: bool = False


@dataclass(frozen=True)
class Lookups:
    """Mentions as columns, in text order: `rules[i]` matched the tokens `first[i]:stop[i]`."""

    first: Ints
    stop: Ints
    rules: Sequence[LabelRule]
    #: The shorter mentions inside these, where they were asked for.
    inner: "Lookups | None" = None

    def __len__(self) -> int:
        return len(self.first)

    @property
    def elements(self) -> list[Element]:
        return [rule.element for rule in self.rules]

    def mentions(
        self, document: Document | str, tokens: Tokens, language: Language
    ) -> list[Mention]:
        text = document if isinstance(document, str) else document.text
        starts, ends = tokens.start[self.first].tolist(), tokens.end[self.stop - 1].tolist()
        named = {
            rule: (element.iri, element.label(language.code), element.kind, element.name)
            for rule in set(self.rules)
            for element in [rule.element]
        }
        return [
            Mention(start, end, text[start:end], *named[rule], rule.label.text)
            for start, end, rule in zip(starts, ends, self.rules, strict=True)
        ]


NO_LOOKUPS = Lookups(np.empty(0, np.int64), np.empty(0, np.int64), ())


class MentionFinder:
    """One ontology, compiled for one language."""

    def __init__(
        self, ontology: Ontology, language: Language, *, strict: bool = False, nested: bool = False
    ) -> None:
        self.strict, self.nested = strict, nested
        self.labels = compile_labels(ontology, language)

    def find(self, text: str, tokens: Tokens, unit_offsets: Ints) -> Lookups:
        """Unit `i` has the tokens `unit_offsets[i] : unit_offsets[i + 1]`."""
        keys = [word.keys for word in tokens.words]
        matches = self.labels.index.search(keys, tokens.word, owners(unit_offsets))
        kept = longest_matches(matches)
        rules = [self.labels.rules[sequence] for sequence in matches.sequence[kept].tolist()]
        return Lookups(matches.first[kept], matches.stop[kept], rules)


def longest_matches(matches: Matches) -> Ints:
    """JAPE's `appelt`: from left to right, the longest match, then the most literal."""
    order = np.lexsort((matches.sequence, matches.detours, -matches.stop, matches.first))
    kept, reach = [], 0
    spans = zip(matches.first[order].tolist(), matches.stop[order].tolist(), strict=True)
    for row, (first, stop) in enumerate(spans):
        if first >= reach:
            kept.append(row)
            reach = stop
    return order[kept]

"""Mentions of ontology elements: the index gives candidates, and the document settles them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import merge
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from ontoseg.annotation.ambiguity import settle
from ontoseg.annotation.blocked import Blocklist
from ontoseg.annotation.flexible import find_flexibly
from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Bools, Ints, owners
from ontoseg.collector import collector_paused
from ontoseg.documents.document import Document
from ontoseg.language.language import Language
from ontoseg.language.tokens import Tokens
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.rules import diagnosis
from ontoseg.rules.index import Matches, leftmost
from ontoseg.rules.labels import LabelIndex, LabelRule, compile_labels
from ontoseg.rules.senses import LabelMatcher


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
    #: Whether it overlaps a longer mention, which alone counts in the vectors.
    nested: bool = False


@dataclass(frozen=True)
class Lookups:
    """Mentions as columns, in text order: `rules[i]` matched the tokens `first[i]:stop[i]`.

    They do not overlap, except in `inner`.
    """

    first: Ints
    stop: Ints
    rules: Sequence[LabelRule]
    alternatives: Sequence[tuple[str, ...]]
    #: The shorter mentions inside these, where they were asked for.
    inner: "Lookups | None" = None

    @classmethod
    def settled(cls, outer: Sequence[Found], inner: Sequence[Found]) -> Self:
        rules, alternatives = settle([*outer, *inner])
        first = np.array([mention.first for mention in (*outer, *inner)], np.int64)
        stop = np.array([mention.stop for mention in (*outer, *inner)], np.int64)
        cut = len(outer)
        within = cls(first[cut:], stop[cut:], rules[cut:], alternatives[cut:]) if inner else None
        return cls(first[:cut], stop[:cut], rules[:cut], alternatives[:cut], within)

    def __len__(self) -> int:
        return len(self.first)

    @property
    def elements(self) -> list[Element]:
        return [rule.element for rule in self.rules]

    def select(self, keep: Bools) -> "Lookups":
        """Only the mentions marked in `keep`, with those nested in them."""
        rows = np.flatnonzero(keep).tolist()
        inner = self.inner
        if inner:
            inner = inner.select(keep[np.searchsorted(self.first, inner.first, "right") - 1])
        rules, alternatives = [self.rules[n] for n in rows], [self.alternatives[n] for n in rows]
        return Lookups(self.first[keep], self.stop[keep], rules, alternatives, inner)

    def mentions(self, document: Document, tokens: Tokens, language: Language) -> list[Mention]:
        """Nested ones included, in text order."""
        outer = self._mentions(document, tokens, language, nested=False)
        if not self.inner:
            return outer
        inner = self.inner._mentions(document, tokens, language, nested=True)
        return list(merge(outer, inner, key=lambda mention: (mention.start, -mention.end)))

    def _mentions(
        self, document: Document, tokens: Tokens, language: Language, *, nested: bool
    ) -> list[Mention]:
        starts, ends = tokens.start[self.first].tolist(), tokens.end[self.stop - 1].tolist()
        # By identity, since a rule's hash would go through all of its element.
        named = {
            key: (element.iri, element.label(language.code), element.kind, element.name, label.text)
            for key, (element, label, _) in dict(
                zip(map(id, self.rules), self.rules, strict=True)
            ).items()
        }
        texts = [document.text[start:end] for start, end in zip(starts, ends, strict=True)]
        columns = (
            starts,
            ends,
            texts,
            *zip(*map(named.__getitem__, map(id, self.rules)), strict=True),
            self.alternatives,
            map(document.section_at, starts),
            map(document.page_at, starts),
            [nested] * len(self),
        )
        return list(map(partial(tuple.__new__, Mention), zip(*columns, strict=True)))


NO_LOOKUPS = Lookups(np.empty(0, np.int64), np.empty(0, np.int64), (), ())


class MentionFinder:
    """One ontology, compiled for one language."""

    def __init__(
        self, ontology: Ontology, language: Language, *, strict: bool = False, nested: bool = False
    ) -> None:
        self.ontology, self.language, self.strict, self.nested = ontology, language, strict, nested
        with collector_paused():
            self._labels = (compile_labels if strict else LabelMatcher)(ontology, language)
        self._blocklist = Blocklist(ontology, language, () if strict else language.variation.idioms)

    def find(self, text: str, tokens: Tokens, unit_offsets: Ints) -> Lookups:
        """Unit `i` has the tokens `unit_offsets[i] : unit_offsets[i + 1]`."""
        passage, unit = Passage(text, tokens), owners(unit_offsets)
        if isinstance(self._labels, LabelIndex):
            return self._find_strictly(passage, unit, self._labels)
        found = find_flexibly(passage, unit, self._labels, self._blocklist, nested=self.nested)
        return Lookups.settled(*found)

    def _find_strictly(self, passage: Passage, unit: Ints, labels: LabelIndex) -> Lookups:
        tokens = passage.tokens
        matches = labels.index.search([word.keys for word in tokens.words], tokens.word, unit)
        if self.ontology.blocked:
            spans = zip(matches.first.tolist(), matches.stop.tolist(), strict=True)
            free = np.array(
                [not self._blocklist.covers(passage, *span) for span in spans], np.bool_
            )
            matches = Matches(*(column[free] for column in matches))
        order = appelt_order(matches)
        first, stop = matches.first[order], matches.stop[order]
        rules = [labels.rules[sequence] for sequence in matches.sequence[order].tolist()]
        # The matches of one span follow each other, and the first of them wins.
        heads = np.flatnonzero(np.diff(first, prepend=-1) | np.diff(stop, prepend=-1))
        others = [
            _other_elements(rules[low:high])
            for low, high in pairwise([*heads.tolist(), len(rules)])
        ]
        every = Lookups(first[heads], stop[heads], [rules[row] for row in heads.tolist()], others)
        is_outer = leftmost(every.first.tolist(), every.stop.tolist())
        return replace(
            every.select(is_outer), inner=every.select(~is_outer) if self.nested else None
        )

    def unmatchable(self) -> list[tuple[Element, Label, str]]:
        """The labels that no text can match, each with the reason."""
        matcher = self._labels if isinstance(self._labels, LabelMatcher) else None
        return diagnosis.unmatchable(self.ontology, self.language, matcher)

    def ambiguous(self) -> list[tuple[str, list[Element]]]:
        """Each label that is on several elements, with them."""
        return diagnosis.ambiguous(self.ontology, self.language)

    def explain(self, phrase: str) -> diagnosis.Explanation:
        return diagnosis.explain(phrase, self.ontology, self.language)


def appelt_order(matches: Matches) -> Ints:
    """JAPE's `appelt`: from left to right, the longest match, then the most literal."""
    return np.lexsort((matches.sequence, matches.detours, -matches.stop, matches.first))


def _other_elements(rules: Sequence[LabelRule]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rule.element.iri for rule in rules))[1:] if len(rules) > 1 else ()

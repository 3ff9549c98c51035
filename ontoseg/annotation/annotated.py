"""A document with all that was found in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ontoseg.annotation.mentions import Lookups, Mention
from ontoseg.annotation.terms import RuleTerms
from ontoseg.annotation.vectors import ontology_vectors, sentence_vectors
from ontoseg.arrays import Bools, Ints, ranges
from ontoseg.documents.document import Document
from ontoseg.evidence import Evidence
from ontoseg.language.language import Language
from ontoseg.language.tokens import Tokens
from ontoseg.ontology.model import Ontology
from ontoseg.rules.jape.sheet import Annotation


class Sentence(NamedTuple):
    """One unit. Its vector counts ontology elements by IRI and significant terms by lemma."""

    start: int
    end: int
    text: str
    vector: dict[str, int]


@dataclass(frozen=True, eq=False, repr=False)
class AnnotatedText:
    document: Document
    language: Language
    ontology: Ontology | None
    #: A row `(start, end)` of offsets in the text for each unit.
    units: Ints
    tokens: Tokens
    #: Unit `i` has the tokens `unit_offsets[i] : unit_offsets[i + 1]`.
    unit_offsets: Ints
    lookups: Lookups
    find_significant: Callable[[], Bools]
    #: What the user's grammars made, and those of them that count as terms.
    annotations: Sequence[Annotation]
    rule_terms: RuleTerms
    #: Whether the words inside a mention count too, rather than being replaced by its element.
    count_inside: bool = False

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.lookups.mentions(self.document, self.tokens, self.language)

    @cached_property
    def significant(self) -> Bools:
        """Which tokens count as terms beside the mentions."""
        return self.find_significant()

    @cached_property
    def vectors(self) -> Evidence:
        """The semantic vectors, which the sentences, the titles and the outline all read."""
        return ontology_vectors(self)

    @cached_property
    def sentences(self) -> list[Sentence]:
        text, spans = self.document.text, self.units.tolist()
        return [
            Sentence(start, end, text[start:end], vector)
            for (start, end), vector in zip(spans, sentence_vectors(self.vectors), strict=True)
        ]

    def unit_texts(self) -> list[str]:
        return [self.document.text[start:end] for start, end in self.units.tolist()]

    def with_units(self, units: Ints) -> Self:
        return replace(self, units=units, unit_offsets=self.tokens.unit_offsets(units))

    @cached_property
    def asides(self) -> Bools:
        """Which units start in a table, a contents page or the like."""
        spans = np.array(self.document.asides, np.int64).reshape(-1, 2)
        inside = np.zeros(len(self.units), np.bool_)
        inside[ranges(*np.searchsorted(self.units[:, 0], spans.T))] = True
        return inside

    @cached_property
    def sizes(self) -> Ints:
        """The number of words and numbers in each unit."""
        is_word = np.array([form[0].isalnum() for form in self.tokens.forms], np.bool_)
        return np.diff(is_word[self.tokens.word].nonzero()[0].searchsorted(self.unit_offsets))

    @property
    def units_with_mention(self) -> int:
        return int(
            np.count_nonzero(np.diff(np.searchsorted(self.lookups.first, self.unit_offsets)))
        )

    def _repr_html_(self) -> str:
        # Notebooks ask the result itself, so this one import goes against the layers.
        from ontoseg.reports.html import framed, page

        return framed(page(self))

    def __repr__(self) -> str:
        counts = f"{len(self.units)} units, {len(self.lookups)} mentions"
        return f"<AnnotatedText {self.document.source}: {counts}>"

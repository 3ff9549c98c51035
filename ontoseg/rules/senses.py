"""What a phrase may mean, before its context is known. Remembered from one text to the next."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from ontoseg.language.language import Language
from ontoseg.language.memo import remembered
from ontoseg.language.tokens import split_words
from ontoseg.language.variants import has_fixed_case, variants_of
from ontoseg.ontology.model import Label, Ontology
from ontoseg.rules.bags import ABSENT, LINK, LONGEST_LABEL, BagIndex, number_of, word_number
from ontoseg.rules.compiling import compile_bags
from ontoseg.rules.labels import LabelRule, is_distinctive, label_keys
from ontoseg.rules.phrases import (
    REORDERED,
    Comparer,
    Links,
    Phrase,
    is_broken,
    read_label,
    read_phrase,
)

PHRASE_CACHE_SIZE = 1 << 16
#: Where a word was cut at the end of a line: a hyphen, and what follows it.
HYPHENS, LINE_CUT = "-\xad‐", r"[^\S\n]*+\n[^\S\n]*+(?=[^\W\d_])"
_CUT_WORD = re.compile(f"[{HYPHENS}]{LINE_CUT}")
#: An acronym with full stops: "S.N.C.F."
DOTTED = re.compile(r"[A-Z](?<![\w.].)\.(?:[A-Z]\.){1,9}(?:[A-Z]\b)?")
_SCOPES = ("exact", "narrow", "broad", "related")


class Sense(NamedTuple):
    #: Lower is better. Senses of equal rank are left to the document to settle.
    rank: tuple[int, ...]
    rule: LabelRule
    #: Whether the label is an acronym, which matched by its case.
    is_acronym: bool

    @property
    def is_reworded(self) -> bool:
        return self.rank[0] >= REORDERED


class Reading(NamedTuple):
    """The senses of a phrase, best first and one for each element, given the links around it."""

    phrase: Phrase
    senses: tuple[Sense, ...]
    before: Links
    after: Links
    #: Whether its first word may also be a verb, or an adjective.
    may_be_verb: bool
    may_be_adjective: bool


class LabelMatcher:
    def __init__(self, ontology: Ontology, language: Language, index: BagIndex | None = None):
        self.ontology, self.language, self.variants = ontology, language, variants_of(language)
        self.index = index or compile_bags(ontology, language)
        self._iris = list(ontology.elements)
        self._families = frozenset(self.index.families.tolist())
        self._swaps = frozenset(self.index.swaps)
        self.number = remembered(self._number)
        self.readings = lru_cache(PHRASE_CACHE_SIZE)(self._readings)
        self._comparer = lru_cache(PHRASE_CACHE_SIZE)(self._make_comparer)
        self._rule = lru_cache(PHRASE_CACHE_SIZE)(self._make_rule)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.ontology, self.language, self.index)

    def obstacle(self, element_number: int, label: Phrase) -> str:
        """Why a label is left out, if it is."""
        if not label.words:
            return "it has only function words"
        if len(label.words) > LONGEST_LABEL:
            return f"it has over {LONGEST_LABEL} words and signs"
        if len(label.words) > 1 or label.before or label.after:
            return ""
        if len(label.words[0]) == 1:
            return "it is a single letter"
        is_catch_all = element_number in self.index.catch_alls
        return "it is a word for a great part of the ontology" if is_catch_all else ""

    def _number(self, text: str) -> int:
        number = word_number(text, self.variants)
        return number if number == LINK or number in self._families else ABSENT

    def _readings(self, text: str) -> tuple[Reading, ...]:
        """Those that take in most links come first."""
        phrase = read_phrase(text, self.variants)
        if not phrase.words or not any(map(str.isalpha, text)) or is_broken(text):
            return ()
        bag = sum(map(self.number, phrase.words))
        # A link has no number, but one that stands alone may be an acronym: "DU".
        bag = bag or number_of(self.variants.family(phrase.words[0]))
        groups: defaultdict[tuple[Links, Links], list[Sense]] = defaultdict(list)
        for place in self.index.labels_with(bag):
            comparer = self._comparer(*place)
            cost = comparer.cost(phrase) if comparer else None
            if comparer and cost is not None and (rule := self._rule(*place)):
                label = comparer.label
                sense = Sense((cost, *_standing(rule.label)), rule, _is_acronym(label))
                groups[label.before, label.after].append(sense)
        if not groups:
            return self._readings_if_joined(text)
        edges = sorted(groups, key=lambda links: -len(links[0]) - len(links[1]))
        doubts = self.variants.other_classes(phrase.words[0])
        return tuple(Reading(phrase, _best_of_each(groups[ends]), *ends, *doubts) for ends in edges)

    def _readings_if_joined(self, text: str) -> tuple[Reading, ...]:
        if "\n" in text and _CUT_WORD.search(text):
            return self.readings(_CUT_WORD.sub("", text))
        return self.readings(text.replace(".", "")) if DOTTED.fullmatch(text) else ()

    def _make_comparer(self, element_number: int, number: int) -> Comparer | None:
        element = self.ontology.elements[self._iris[element_number]]
        label = element.labels[number]
        phrase = read_label(label.text, self.variants)
        if self.obstacle(element_number, phrase):
            return None
        verbal, from_name = element.kind == "property", label.origin == "name"
        return Comparer(phrase, self.variants, self._swaps, verbal=verbal, from_name=from_name)

    def _make_rule(self, element_number: int, number: int) -> LabelRule | None:
        element = self.ontology.elements[self._iris[element_number]]
        label = element.labels[number]
        keys = keys_of(label.text, self.language)
        return LabelRule(element, label, keys) if is_distinctive(keys, self.language) else None


def keys_of(label: str, language: Language) -> tuple[str, ...]:
    analyse = variants_of(language).morphology.analyse
    return label_keys(label, [analyse(token[0]) for token in split_words(label, language)])


def _standing(label: Label) -> tuple[int, ...]:
    is_derived = label.origin in ("name", "trimmed")
    return label.origin != "correction", _SCOPES.index(label.scope), not label.preferred, is_derived


def _is_acronym(label: Phrase) -> bool:
    return all(
        has_fixed_case(word) or not word.isalpha() or (len(word) <= 2 and word[0].isupper())
        for word in label.words
    )


def _best_of_each(senses: list[Sense]) -> tuple[Sense, ...]:
    if len(senses) == 1:
        return (senses[0],)
    best: dict[str, Sense] = {}
    for sense in sorted(senses, key=lambda sense: sense.rank):
        best.setdefault(sense.rule.element.iri, sense)
    return tuple(best.values())

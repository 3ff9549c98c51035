"""Why labels fail to match, or match too much."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from ontoseg.language.language import Language
from ontoseg.language.tokens import split_words
from ontoseg.language.variants import variants_of
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.rules.labels import LabelRule, build_rules, is_distinctive
from ontoseg.rules.phrases import read_label
from ontoseg.rules.senses import LabelMatcher, keys_of

_NEAREST = 8


class Explanation(NamedTuple):
    #: Each word of the phrase, with the keys that it answers to.
    words: list[tuple[str, tuple[str, ...]]]
    #: The labels that share most words with it, nearest first.
    near: list[LabelRule]


def unmatchable(
    ontology: Ontology, language: Language, matcher: LabelMatcher | None
) -> list[tuple[Element, Label, str]]:
    """Without a matcher, for strict matching."""
    return [
        (element, label, reason)
        for number, element in enumerate(ontology.elements.values())
        for label in element.labels_in(language.code)
        if (reason := _obstacle(number, label.text, language, matcher))
    ]


def _obstacle(element: int, label: str, language: Language, matcher: LabelMatcher | None) -> str:
    keys = keys_of(label, language)
    if not any(key[0].isalpha() for key in keys):
        return "it has no letters"
    if not is_distinctive(keys, language):
        return "it has only function words"
    return matcher.obstacle(element, read_label(label, matcher.variants)) if matcher else ""


def ambiguous(ontology: Ontology, language: Language) -> list[tuple[str, list[Element]]]:
    sharing: defaultdict[tuple[str, ...], dict[str, LabelRule]] = defaultdict(dict)
    for rule in build_rules(ontology, language):
        sharing[rule.keys].setdefault(rule.element.iri, rule)
    return [
        (rules[0].label.text, [rule.element for rule in rules])
        for rules in (list(by_iri.values()) for by_iri in sharing.values())
        if len(rules) > 1
    ]


def explain(phrase: str, ontology: Ontology, language: Language) -> Explanation:
    variants = variants_of(language)
    forms = [token[0] for token in split_words(phrase, language)]

    def families(words: Iterable[str]) -> set[str]:
        return {
            variants.family(word)
            for word in words
            if is_distinctive([word.lower()], language) or word.isupper() or word.isdigit()
        }

    wanted = families(forms)
    shares = [
        (len(shared) / len(own | wanted), rule)
        for rule in build_rules(ontology, language)
        if (shared := (own := families(rule.keys)) & wanted)
    ]
    near = [rule for _, rule in nlargest(_NEAREST, shares, key=lambda share: share[0])]
    return Explanation([(form, variants.morphology.analyse(form).keys) for form in forms], near)

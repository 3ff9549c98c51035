"""The paper's Algorithm 1: each element's labels become alternatives of lemma sequences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints, offsets_of, owners
from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.morphology import LONGEST_ACRONYM, Analysis, is_acronym, morphology_of
from ontoseg.language.tokens import Forms, tokenize
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.rules.index import SequenceIndex


class LabelRule(NamedTuple):
    """One alternative of an element's rule."""

    element: Element
    label: Label
    keys: tuple[str, ...]


@dataclass(frozen=True)
class LabelIndex:
    """Sequence `i` of the index is `rules[i]`."""

    rules: Sequence[LabelRule]
    index: SequenceIndex


class LabelTokens(NamedTuple):
    """Label `i` is the `label[i]`th of the `element[i]`th element, in the ontology's order."""

    element: Ints
    label: Ints
    #: It has the tokens `offsets[i] : offsets[i + 1]`.
    offsets: Ints
    tokens: Forms


def tokenize_labels(ontology: Ontology, language: Language) -> LabelTokens:
    """One pass over all the labels is far quicker than a pass over each."""
    groups = [element.labels for element in ontology.elements.values()]
    labels = list(chain.from_iterable(groups))
    usable = np.array([label.serves(language.code) for label in labels], np.bool_)
    kept = list(compress(labels, usable.tolist()))
    # A few names do not make an ontology that is labelled in another language usable.
    if all(label.origin == "name" for label in kept) and 2 * len(kept) <= len(labels):
        raise _no_labels(ontology, language)
    group_offsets = offsets_of(list(map(len, groups)))
    element = owners(group_offsets)[usable]
    tokens = tokenize("\n".join([label.text for label in kept]), language)
    starts = offsets_of([len(label.text) + 1 for label in kept])
    number = np.flatnonzero(usable) - group_offsets[element]
    return LabelTokens(element, number, np.searchsorted(tokens.start, starts), tokens)


def label_keys(text: str, words: Iterable[Analysis]) -> tuple[str, ...]:
    # A long label all in capitals is a matter of style, and holds ordinary words.
    if len(text) > LONGEST_ACRONYM and text.isupper():
        return tuple(
            word.keys[1 if is_acronym(word.keys[0]) and word.lemma.islower() else 0]
            for word in words
        )
    return tuple([word.keys[0] for word in words])


def is_distinctive(keys: Iterable[str], language: Language) -> bool:
    """False for nothing but function words, numbers and signs, which any text is full of."""
    return any(key[0].isalpha() and key not in language.function_words for key in keys)


def build_rules(ontology: Ontology, language: Language) -> list[LabelRule]:
    owner, number, offsets, tokens = tokenize_labels(ontology, language)
    analyses = list(map(morphology_of(language).analyse, tokens.forms))
    words = list(map(analyses.__getitem__, tokens.form.tolist()))
    elements, rules = list(ontology.elements.values()), []
    spans = pairwise(offsets.tolist())
    for at, nth, (first, stop) in zip(owner.tolist(), number.tolist(), spans, strict=True):
        label = elements[at].labels[nth]
        keys = label_keys(label.text, words[first:stop])
        if is_distinctive(keys, language):
            rules.append(LabelRule(elements[at], label, keys))
    return rules


def compile_labels(ontology: Ontology, language: Language) -> LabelIndex:
    rules = build_rules(ontology, language)
    return LabelIndex(rules, SequenceIndex.build([rule.keys for rule in rules]))


def _no_labels(ontology: Ontology, language: Language) -> OntosegError:
    present = {label.language for element in ontology.elements.values() for label in element.labels}
    present -= {""}
    has = f"only in {', '.join(sorted(present))}" if present else "nor in any other"
    return OntosegError(
        f"{ontology.source} has no label in the text's language, {language.code} ({has}). "
        f"Add labels tagged @{language.code}, take them from the IRIs with --label-property iri, "
        "or pass --lang if the text is in another language."
    )

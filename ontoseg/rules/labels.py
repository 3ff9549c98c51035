"""The paper's Algorithm 1: each element's labels become alternatives of lemma sequences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import offsets_of
from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.morphology import is_acronym, morphology_of
from ontoseg.language.tokens import tokenize
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.rules.index import SequenceIndex

_LONGEST_ACRONYM = 5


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


def build_rules(ontology: Ontology, language: Language) -> list[LabelRule]:
    labelled = [
        (element, label)
        for element in ontology.elements.values()
        for label in element.labels_in(language.code)
    ]
    if not labelled:
        raise _no_labels(ontology, language)
    # One pass over all the labels is far quicker than a pass over each.
    tokens = tokenize("\n".join(label.text for _, label in labelled), language)
    analyses = list(map(morphology_of(language).analyse, tokens.forms))
    label_starts = offsets_of([len(label.text) + 1 for _, label in labelled])
    spans = pairwise(np.searchsorted(tokens.start, label_starts).tolist())
    forms = tokens.form.tolist()
    rules = []
    for (element, label), (first, stop) in zip(labelled, spans, strict=True):
        words = [analyses[form] for form in forms[first:stop]]
        # A long label all in capitals is a matter of style, and holds ordinary words.
        shouts = label.text.isupper() and len(label.text) > _LONGEST_ACRONYM
        keys = tuple(
            word.keys[1 if shouts and is_acronym(word.keys[0]) and word.lemma.islower() else 0]
            for word in words
        )
        if any(key[0].isalpha() and key not in language.function_words for key in keys):
            rules.append(LabelRule(element, label, keys))
    return rules


def compile_labels(ontology: Ontology, language: Language) -> LabelIndex:
    rules = build_rules(ontology, language)
    return LabelIndex(rules, SequenceIndex.build([rule.keys for rule in rules]))


def _no_labels(ontology: Ontology, language: Language) -> OntosegError:
    present = {label.language for element in ontology.elements.values() for label in element.labels}
    has = f"only in {', '.join(sorted(present))}" if present else "nor in any other"
    return OntosegError(
        f"{ontology.source} has no label in the text's language, {language.code} ({has}). "
        f"Add labels tagged @{language.code}, or pass --lang if the text is in another language."
    )

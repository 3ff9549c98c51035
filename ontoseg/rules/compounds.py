"""Compounds that a text may write open or closed, whichever way the label has them."""

import numpy as np

from ontoseg.arrays import Bools, Ints, owners
from ontoseg.language.tokens import fold
from ontoseg.language.variants import Variants
from ontoseg.rules.labels import LabelTokens

_LENGTHS = range(6, 17)


def halves(text: str, variants: Variants) -> tuple[str, ...]:
    """The families of "wheel" and "set" for "wheelset"; none for a word that is no compound."""
    if len(text) not in _LENGTHS or not text.isalpha():
        return ()
    word, entry = fold(text).lower(), variants.morphology.lexicon.entry
    prefixes = variants.language.variation.prefixes
    for cut in range(len(word) - 3, 1, -1):
        head, tail = word[:cut], word[cut:]
        if head in prefixes or (
            cut > 2 and entry(head).classes and entry(entry(tail).lemma or tail).classes
        ):
            return variants.family(head), variants.family(tail)
    return ()


def closable_pairs(labels: LabelTokens, is_content: Bools) -> tuple[Ints, Ints]:
    """The positions of words with a hyphen between them, or that are all of their label."""
    forms, form, offsets = labels.tokens.forms, labels.tokens.form, labels.offsets
    is_word = (np.array([len(one) > 1 and one.isalpha() for one in forms], np.bool_) & is_content)[
        form
    ]
    is_hyphen = np.array([one == "-" for one in forms], np.bool_)[form]
    hyphen = np.flatnonzero(is_word[:-2] & is_hyphen[1:-1] & is_word[2:]) + 1
    label_of = owners(offsets)
    hyphen = hyphen[label_of[hyphen - 1] == label_of[hyphen + 1]]
    pair = offsets[:-1][np.diff(offsets) == 2]
    pair = pair[is_word[pair] & is_word[pair + 1]]
    return np.append(hyphen - 1, pair), np.append(hyphen + 1, pair + 1)

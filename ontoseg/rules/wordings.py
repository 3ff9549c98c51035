"""What an ontology's own labels teach about its words.

Where many elements have two labels that differ in one word, as "renal cyst" and "kidney cyst" do,
either word may stand for the other in the rest of its labels too. Where the two words tell
elements apart, as "left" and "right" do, they may not.
"""

from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Bools, Ints, ranges

#: How many elements must swap two words, and what share of those that have the rarer one.
FEWEST_ELEMENTS, SMALLEST_SHARE = 3, 0.1
#: How many labels must agree with a swap for each that contradicts it.
AGREEMENT = 4
#: A word is a catch-all when so many elements have it, and such a share of them.
CATCH_ALL_ELEMENTS, CATCH_ALL_SHARE = 500, 0.05
#: Bounds the pairs drawn from an element with very many synonyms.
_RIVALS = 6


class Slots(NamedTuple):
    """One row for each word of a label that another word might replace."""

    label: Ints
    element: Ints
    #: Its place in a table of lemmas.
    word: Ints
    #: The bag of the label's other words.
    rest: Ints


def learn_swaps(slots: Slots, size: int) -> Ints:
    """Sorted rows `(a label's word, a word that a text may have in its place)`."""
    frames, frame = np.unique(_within(slots.element, slots.rest), return_inverse=True)
    element_of = np.zeros(len(frames), np.int64)
    element_of[frame] = slots.element
    frame, filler = np.divmod(distinct(frame * size + slots.word), size)
    elements = int(element_of.max(initial=0)) + 1
    seen = []
    for step in range(1, _RIVALS):
        low = np.flatnonzero(frame[:-step] == frame[step:])
        seen.append((filler[low] * size + filler[low + step]) * elements + element_of[frame[low]])
    pairs, counts = np.unique(distinct(np.concatenate(seen)) // elements, return_counts=True)
    one, other = np.divmod(pairs, size)
    rarer = np.minimum(*spread(slots, size)[np.array([one, other])])
    kept = (counts >= FEWEST_ELEMENTS) & (counts >= SMALLEST_SHARE * rarer)
    pairs = np.column_stack([one[kept], other[kept]])
    pairs = pairs[_is_borne_out(slots, pairs)]
    swaps = np.concatenate([pairs, pairs[:, ::-1]])
    return swaps[np.argsort(swaps[:, 0], kind="stable")]


def swapped(slots: Slots, swaps: Ints) -> tuple[Ints, Ints]:
    """Each slot with each row of `swaps` that applies to it."""
    low, high = (swaps[:, 0].searchsorted(slots.word, side) for side in ("left", "right"))
    return np.repeat(np.arange(len(low)), high - low), ranges(low, high)


def spread(slots: Slots, size: int) -> Ints:
    """How many elements have each word."""
    return np.bincount(
        distinct(slots.element.astype(np.int64) * size + slots.word) % size, minlength=size
    )


def distinct(values: Ints) -> Ints:
    """Sorted, and several times quicker than `np.unique`, which hashes."""
    values = np.sort(values)
    is_new: Bools = np.append([True], values[1:] != values[:-1])
    return values[is_new[: len(values)]]


def _is_borne_out(slots: Slots, pairs: Ints) -> Bools:
    slot, pair = swapped(slots, pairs)
    label = _within(pairs[pair, 1], slots.rest[slot])
    relevant = np.isin(slots.word, pairs[:, 1])
    labels = _within(slots.word[relevant], slots.rest[relevant])
    exists = np.isin(label, labels)
    agrees = np.isin(
        _within(slots.element[slot], 0x9E3779B1 * label),
        _within(slots.element[relevant], 0x9E3779B1 * labels),
    )
    for_it, against = (
        np.bincount(pair[one], minlength=len(pairs)) for one in (agrees, exists & ~agrees)
    )
    return for_it >= AGREEMENT * against


def _within(owner: Ints, bag: Ints) -> Ints:
    """One number for a bag and its owner. It may wrap round."""
    return bag + owner.astype(np.int64) * 0x2545F4914F6CDD1D

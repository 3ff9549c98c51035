"""Labels as bags of word families, which a text matches whatever its order and links.

Each family has a number, and a bag is the sum of its words' numbers. Equal sums only make a
candidate, which `phrases` then checks, so a collision costs time and nothing else.
"""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from ontoseg.arrays import Bools, Ints, offsets_of, ranges
from ontoseg.language.variants import Variants

#: In content words and signs. It bounds the work on a table of numbers.
LONGEST_LABEL = 64
#: The numbers of a word that only joins others, and of one that no label has.
LINK, ABSENT = 0, -1
_SIEVE = (1 << 22) - 1
#: Bounds the stretches that are held at one time.
_BATCH = 1 << 13


def number_of(family: str) -> int:
    code = crc32(family.encode("utf-8", "surrogatepass"))
    # Checksums of similar words are related, and so would their sums be without the square.
    return ((code + 1) * (code + 0x9E3779B9) >> 8) % (1 << 48) + 1


def word_number(text: str, variants: Variants) -> int:
    return LINK if variants.link(text) is not None else number_of(variants.family(text))


@dataclass(frozen=True)
class BagIndex:
    #: Sorted. `sums[i]` is a bag of the `label[i]`th label of the `element[i]`th element.
    sums: Ints
    element: Ints
    label: Ints
    #: The numbers of the families that occur in labels.
    families: Ints
    #: Pairs of lemmas that the labels use for each other, each as "one other".
    swaps: list[str]
    #: Elements whose label of one word says no more than "one of the ontology's things".
    catch_alls: list[int]
    #: Whether it has so many two-letter acronyms that any text holds some by chance.
    is_crowded: bool

    def labels_with(self, bag: int) -> list[tuple[int, int]]:
        if not self._sieve[bag & _SIEVE]:
            return []
        places, row = set(), int(self.sums.searchsorted(bag))
        while row < len(self.sums) and self.sums.item(row) == bag:
            places.add((self.element.item(row), self.label.item(row)))
            row += 1
        return sorted(places)

    def holds(self, bags: Ints) -> Bools:
        """Which of them are the bags of labels."""
        held: Bools = self._sieve.take(bags & _SIEVE)
        rows = held.nonzero()[0]
        # In order, each search goes much the same way as the last, and finds it in the cache.
        likely = bags[rows := rows[bags[rows].argsort()]]
        held[rows] = self.sums.take(self.sums.searchsorted(likely), mode="clip") == likely
        return held

    def search(self, numbers: Ints, unit: Ints) -> tuple[Ints, Ints]:
        """The first and last token of each stretch of several words that has a label's bag."""
        is_known = numbers > LINK
        # Each known word's place among the tokens, and among those that are not links.
        token, known = is_known.nonzero()[0], is_known[numbers != LINK].nonzero()[0]
        # The running total may wrap round, and its differences are right even so.
        totals = offsets_of(numbers[token])
        # A run of known words ends at an unknown one, or with its unit.
        goes_on = np.zeros(len(token), np.bool_)
        goes_on[:-1] = (known[1:] - known[:-1] == 1) & (unit[token[1:]] == unit[token[:-1]])
        firsts, run_ends = goes_on.nonzero()[0], (~goes_on).nonzero()[0]
        runs_before = firsts - np.arange(len(firsts))
        stops = np.minimum(run_ends[runs_before] + 1, firsts + LONGEST_LABEL)
        found = [(token[:0], token[:0])]
        for low in range(0, len(firsts), _BATCH):
            first, stop = firsts[low : low + _BATCH], stops[low : low + _BATCH]
            first, last = first.repeat(stop - first - 1), ranges(first + 1, stop)
            held = self.holds(totals[last + 1] - totals[first])
            found.append((token[first[held]], token[last[held]]))
        first, last = map(np.concatenate, zip(*found, strict=True))
        return first, last

    @cached_property
    def _sieve(self) -> Bools:
        """Rules out nearly every bag at one look, where a binary search would take twenty."""
        sieve = np.zeros(_SIEVE + 1, np.bool_)
        sieve[self.sums & _SIEVE] = True
        return sieve

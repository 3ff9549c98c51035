"""Labels as bags of word families, which a text matches whatever its order and links.

Each family has a number, and a bag is the sum of its words' numbers. Equal sums only make a
candidate, which `phrases` then checks, so a collision costs time and nothing else.
"""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from ontoseg.arrays import Bools, Ints
from ontoseg.language.variants import Variants

#: In content words and signs. It bounds the work on a table of numbers.
LONGEST_LABEL = 64
#: The numbers of a word that only joins others, and of one that no label has.
LINK, ABSENT = 0, -1
_SIEVE = (1 << 22) - 1


def number_of(family: str) -> int:
    code = crc32(family.encode(errors="surrogatepass"))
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
        low, high = self.sums.searchsorted((bag, bag + 1)).tolist()
        places = zip(self.element[low:high].tolist(), self.label[low:high].tolist(), strict=True)
        return sorted(set(places))

    def search(self, numbers: Ints, unit: Ints) -> tuple[Ints, Ints]:
        """The first and last token of each stretch whose bag is a label's, within one unit."""
        content = np.flatnonzero(numbers != LINK)
        numbers = numbers[content]
        unit = unit[content]
        goes_on = np.append((numbers[1:] != ABSENT) & (unit[1:] == unit[:-1]), False)
        first = last = np.flatnonzero(numbers != ABSENT)
        bags = numbers[first]
        found = [(first[:0], first[:0], bags[:0])]
        for _ in range(LONGEST_LABEL):
            likely = np.flatnonzero(self._sieve[bags & _SIEVE])
            found.append((first[likely], last[likely], bags[likely]))
            alive = np.flatnonzero(goes_on[last])
            if not len(alive):
                break
            first, last = first[alive], last[alive] + 1
            bags = bags[alive] + numbers[last]
        first, last, bags = map(np.concatenate, zip(*found, strict=True))
        if len(bags):
            real = self.sums.take(self.sums.searchsorted(bags), mode="clip") == bags
            first, last = first[real], last[real]
        return content[first], content[last]

    @cached_property
    def _sieve(self) -> Bools:
        """Rules out nearly every bag at one look, where a binary search would take twenty."""
        sieve = np.zeros(_SIEVE + 1, np.bool_)
        sieve[self.sums & _SIEVE] = True
        return sieve

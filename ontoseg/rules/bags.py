"""Labels as bags of word families, which a text matches whatever its order and links.

Each family has a number, and a bag is the sum of its words' numbers. Equal sums only make a
candidate, which `phrases` then checks, so a collision costs time and nothing else.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self
from zlib import crc32

import numpy as np

from ontoseg import cache
from ontoseg.arrays import Bools, Ints, owners
from ontoseg.language.language import Language
from ontoseg.language.tokens import fold
from ontoseg.language.variants import Variants, variants_of
from ontoseg.ontology.model import Ontology
from ontoseg.rules.labels import LabelTokens, tokenize_labels

#: In content words and signs. It bounds the work on a table of numbers.
LONGEST_LABEL = 64
#: The numbers of a word that only joins others, and of one that no label has.
LINK, ABSENT = 0, -1
_SIEVE = (1 << 22) - 1
_COMPOUND_LENGTHS = range(6, 17)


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

    @classmethod
    def of(cls, ontology: Ontology, language: Language) -> Self:
        key = cache.digest("bags", ontology.fingerprint, language.code)
        if (stored := cache.load(key)) is not None:
            return cls(**stored)
        index = cls.build(tokenize_labels(ontology, language), variants_of(language))
        cache.store(key, asdict(index))
        return index

    @classmethod
    def build(cls, labels: LabelTokens, variants: Variants) -> Self:
        forms, form, offsets = labels.tokens.forms, labels.tokens.form, labels.offsets
        numbers = np.array([word_number(text, variants) for text in forms], np.int64)
        sums = _sums(numbers[form], offsets)
        # The acronym "DU" is no link.
        bare = np.flatnonzero((sums == 0) & (np.diff(offsets) == 1))
        sums[bare] = [number_of(variants.family(forms[one])) for one in form[offsets[bare]]]
        halves = np.array([_halves(text, variants) for text in forms], np.int64).reshape(-1, 2)
        opened = np.where(halves[:, 0] > 0, halves.sum(axis=1), numbers)
        pair_label, joined, change = _closed_pairs(labels, numbers, variants)
        every = np.arange(len(sums))
        rows = np.concatenate([every, every, pair_label])
        bags = np.concatenate([sums, _sums(opened[form], offsets), sums[pair_label] + change])
        is_new = bags != sums[rows]
        is_new[: len(sums)] = True
        is_short = _sums(numbers[form] > 0, offsets) <= LONGEST_LABEL
        kept = np.flatnonzero(is_new & (bags > 0) & is_short[rows])
        kept = kept[np.argsort(bags[kept], kind="stable")]
        families = np.unique(np.concatenate([numbers, halves.ravel(), joined, sums[bare]]))
        return cls(bags[kept], labels.element[rows[kept]], labels.label[rows[kept]], families)

    def labels_with(self, bag: int) -> list[tuple[int, int]]:
        if not self._sieve[bag & _SIEVE]:
            return []
        low, high = self.sums.searchsorted((bag, bag + 1)).tolist()
        return sorted(
            zip(self.element[low:high].tolist(), self.label[low:high].tolist(), strict=True)
        )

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


def _sums(values: Ints | Bools, offsets: Ints) -> Ints:
    # The running total may wrap round, and its differences are right all the same.
    totals: Ints = np.concatenate([[0], np.cumsum(values, dtype=np.int64)])
    return np.diff(totals[offsets])


def _halves(text: str, variants: Variants) -> tuple[int, int]:
    """The numbers of "wheel" and "set" for "wheelset"; zeros for a word that is no compound."""
    if len(text) not in _COMPOUND_LENGTHS or not text.isalpha():
        return 0, 0
    word, is_known = fold(text).lower(), variants.morphology.is_known
    prefixes = variants.language.variation.prefixes
    for cut in range(len(word) - 3, 1, -1):
        head = word[:cut]
        if head in prefixes or (cut > 2 and is_known(head) and _is_word(word[cut:], variants)):
            return number_of(variants.family(head)), number_of(variants.family(word[cut:]))
    return 0, 0


def _is_word(form: str, variants: Variants) -> bool:
    entry = variants.morphology.lexicon.entry
    return bool(entry(entry(form).lemma or form).classes)


def _closed_pairs(
    labels: LabelTokens, numbers: Ints, variants: Variants
) -> tuple[Ints, Ints, Ints]:
    """For two words that a text may close up: their label, their number as one, and the change.

    They are words with a hyphen between them, or the only two of their label.
    """
    tokens, offsets = labels.tokens, labels.offsets
    forms, form, label_of = tokens.forms, tokens.form, owners(labels.offsets)
    is_word = (np.array([len(one) > 1 and one.isalpha() for one in forms]) & (numbers > 0))[form]
    is_hyphen = np.array([one == "-" for one in forms], np.bool_)[form]
    hyphen = np.flatnonzero(is_word[:-2] & is_hyphen[1:-1] & is_word[2:]) + 1
    hyphen = hyphen[label_of[hyphen - 1] == label_of[hyphen + 1]]
    pair = offsets[:-1][np.diff(offsets) == 2]
    pair = pair[is_word[pair] & is_word[pair + 1]]
    left, right = np.append(hyphen - 1, pair), np.append(hyphen + 1, pair + 1)
    codes = form[left].astype(np.int64) * len(forms) + form[right]
    distinct, which = np.unique(codes, return_inverse=True)
    joined = _joined_numbers(
        [divmod(code, len(forms)) for code in distinct.tolist()], forms, variants
    )
    return label_of[left], joined, joined[which] - numbers[form[left]] - numbers[form[right]]


def _joined_numbers(
    pairs: Sequence[tuple[int, int]], forms: Sequence[str], variants: Variants
) -> Ints:
    families = [variants.compound_family(forms[left], forms[right]) for left, right in pairs]
    return np.array(list(map(number_of, families)), np.int64)

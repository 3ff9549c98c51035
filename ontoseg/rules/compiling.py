"""From an ontology's labels to their index of bags."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ontoseg import cache
from ontoseg.arrays import Bools, Ints, owners
from ontoseg.language.language import Language
from ontoseg.language.variants import variants_of
from ontoseg.ontology.model import Ontology
from ontoseg.rules import wordings
from ontoseg.rules.accents import is_listed, respellings
from ontoseg.rules.bags import LONGEST_LABEL, BagIndex, number_of, word_number
from ontoseg.rules.compounds import closable_pairs, halves
from ontoseg.rules.labels import tokenize_labels

_LONGEST_REWORDED = 6
#: Labels of two characters, capitals or digits.
_CROWD = 50


def compile_bags(ontology: Ontology, language: Language) -> BagIndex:
    key = cache.digest("bags", ontology.fingerprint, language.code)
    if (stored := cache.load(key)) is not None:
        return BagIndex(**stored)
    index = _Compiler(ontology, language).index()
    cache.store(key, vars(index))
    return index


class _Compiler:
    """Gives each label its own bag, and those of its other spellings and wordings."""

    def __init__(self, ontology: Ontology, language: Language) -> None:
        self.ontology, self.variants = ontology, variants_of(language)
        self.labels = tokenize_labels(ontology, language)
        self.forms, self.form = self.labels.tokens.forms, self.labels.tokens.form
        self.label_of = owners(self.labels.offsets)
        self.numbers = np.array([word_number(text, self.variants) for text in self.forms], np.int64)
        self.families = [self.numbers]
        self.sums = self._sums(self.numbers)
        self.lengths = self._sums(self.numbers > 0)

    def index(self) -> BagIndex:
        lemmas, number, slots = self._slots()
        swaps = wordings.learn_swaps(slots, len(lemmas))
        slot, swap = wordings.swapped(slots, swaps)
        entries = [
            *self._with_prepositions([(np.arange(len(self.sums)), self.sums), *self._respelt()]),
            (slots.label[slot], slots.rest[slot] + number[swaps[swap, 1]]),
            self._acronyms_like_links(),
            self._opened(),
            self._closed(),
        ]
        rows, bags = map(np.concatenate, zip(*entries, strict=True))
        kept = np.flatnonzero((bags > 0) & (self.lengths[rows] <= LONGEST_LABEL))
        kept = kept[np.argsort(bags[kept])]
        return BagIndex(
            bags[kept],
            self.labels.element[rows[kept]],
            self.labels.label[rows[kept]].astype(np.int32),
            wordings.distinct(np.concatenate(self.families)),
            swaps=[f"{lemmas[one]} {lemmas[other]}" for one, other in swaps.tolist()],
            catch_alls=self._catch_alls(lemmas, wordings.spread(slots, len(lemmas))),
            is_crowded=self._short_acronyms() > _CROWD,
        )

    def _sums(self, values: Ints | Bools) -> Ints:
        """Of a value for each form. The running total may wrap round, and is right even so."""
        totals: Ints = np.concatenate([[0], np.cumsum(values[self.form], dtype=np.int64)])
        return np.diff(totals[self.labels.offsets])

    def _acronyms_like_links(self) -> tuple[Ints, Ints]:
        rows = np.flatnonzero((self.lengths == 0) & (np.diff(self.labels.offsets) == 1))
        forms = self.form[self.labels.offsets[rows]].tolist()
        return rows, self._numbered(self.variants.family(self.forms[form]) for form in forms)

    def _respelt(self) -> Iterator[tuple[Ints, Ints]]:
        """With other accents: on the words that are none without them, then on all."""
        variants = self.variants
        if not variants.language.variation.accents:
            return
        families = {
            at: others[0]
            for at, text in enumerate(self.forms)
            if self.numbers[at] > 0
            and (others := [variants.family(one) for one in respellings(text, variants)])
        }
        unlisted = {
            at: one for at, one in families.items() if not is_listed(self.forms[at], variants)
        }
        for chosen in (unlisted, families):
            numbers = self.numbers.copy()
            numbers[list(chosen)] = self._numbered(chosen.values())
            yield self._changed(numbers)

    def _with_prepositions(self, entries: list[tuple[Ints, Ints]]) -> Iterator[tuple[Ints, Ints]]:
        """The entries, and those of names with each preposition that they may have dropped."""
        yield from entries
        if not (dropped := self.variants.language.variation.dropped):
            return
        elements = list(self.ontology.elements.values())
        places = zip(self.labels.element.tolist(), self.labels.label.tolist(), strict=True)
        is_name = np.array([elements[at].labels[nth].origin == "name" for at, nth in places])
        for rows, bags in entries:
            if (kept := is_name[rows] & (self.lengths[rows] > 1)).any():
                for number in self._numbered(map(self.variants.family, dropped)):
                    yield rows[kept], bags[kept] + number

    def _changed(self, numbers: Ints) -> tuple[Ints, Ints]:
        """The labels that get another bag when the forms have these numbers, with that bag."""
        bags = self._sums(numbers)
        rows = np.flatnonzero(bags != self.sums)
        return rows, bags[rows]

    def _opened(self) -> tuple[Ints, Ints]:
        parts = {
            at: two for at, text in enumerate(self.forms) if (two := halves(text, self.variants))
        }
        opened = self.numbers.copy()
        opened[list(parts)] = (
            self._numbered(chain.from_iterable(parts.values())).reshape(-1, 2).sum(axis=1)
        )
        return self._changed(opened)

    def _closed(self) -> tuple[Ints, Ints]:
        at, then = closable_pairs(self.labels, self.numbers > 0)
        left, right, size = self.form[at], self.form[then], len(self.forms)
        pairs, which = np.unique(left.astype(np.int64) * size + right, return_inverse=True)
        joined = self._numbered(
            self.variants.compound_family(self.forms[pair // size], self.forms[pair % size])
            for pair in pairs.tolist()
        )
        rows = self.label_of[at]
        return rows, self.sums[rows] + joined[which] - self.numbers[left] - self.numbers[right]

    def _numbered(self, families: Iterable[str]) -> Ints:
        self.families.append(np.fromiter(map(number_of, families), np.int64))
        return self.families[-1]

    def _slots(self) -> tuple[list[str], Ints, wordings.Slots]:
        """The lemmas, the number of each one's family, and the places where they stand."""
        places = {"": 0}
        lemmas = map(self.variants.swappable, self.forms)
        word = np.array([places.setdefault(lemma, len(places)) for lemma in lemmas], np.int64)
        number = np.zeros(len(places), np.int64)
        number[word] = self.numbers
        is_fit = (self.lengths > 1) & (self.lengths <= _LONGEST_REWORDED)
        rows = np.flatnonzero((word > 0)[self.form] & is_fit[self.label_of])
        label, form = self.label_of[rows], self.form[rows]
        rest = self.sums[label] - self.numbers[form]
        return (
            list(places),
            number,
            wordings.Slots(label, self.labels.element[label], word[form], rest),
        )

    def _catch_alls(self, lemmas: list[str], spread: Ints) -> list[int]:
        """Elements such as "Disease" in a flat list of diseases: a word for all, above none."""
        elements = self.ontology.elements
        floor = max(wordings.CATCH_ALL_ELEMENTS, wordings.CATCH_ALL_SHARE * len(elements))
        common = [
            number_of(self.variants.family(lemmas[one])) for one in np.flatnonzero(spread >= floor)
        ]
        if not common:
            return []
        iris, above = list(elements), {iri for one in elements.values() for iri in one.parents}
        rows = np.flatnonzero(np.isin(self.sums, common))
        return [row for row in self.labels.element[rows].tolist() if iris[row] not in above]

    def _short_acronyms(self) -> int:
        tokens, offsets = self.labels.tokens, self.labels.offsets
        short = np.flatnonzero(self._sums(np.array(list(map(len, self.forms)), np.int64)) == 2)
        return sum(self.forms[form].isupper() for form in tokens.form[offsets[short]].tolist())

"""Words that differ in spelling or form and still name one thing.

A word's family is coarse, and serves to find labels quickly. `likeness` has the last word.
"""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any

from ontoseg.language.language import Language
from ontoseg.language.morphology import Rewriter, is_acronym, morphology_of
from ontoseg.language.tokens import WORD_CACHE_SIZE, fold

_ACCENTS = re.compile("[\u0300-\u036f]")
#: Patterns are searched much faster without what they ask of the letters before them.
_LEFT_CONTEXT = re.compile(r"^(?:\^|\(\?<=[^()]*\))")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8"}
_SHORTEST_STEM = 4
_LONGEST_MIXED_ACRONYM = 5


class Likeness(IntEnum):
    """How a text's word relates to a label's. The values add up to a match's cost."""

    SAME = 0
    INFLECTED = 1
    RESPELT = 2
    #: Differs in nothing but accents, yet both are words: "marche" and "marché".
    HOMOGRAPH = 3
    #: The text's adjective, for the label's noun: "embryonic" for "embryo".
    ADJECTIVE = 4
    #: Any other pair of related words.
    DERIVED = 5
    #: Unrelated words that the ontology's labels use for each other.
    SYNONYM = 9


def unaccented(form: str) -> str:
    return form if form.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", form))


def has_fixed_case(form: str) -> bool:
    """True for "ETCS" and "mRNA", but not for "Paris" or "McKusick"."""
    if form[1:] == form[1:].lower():
        return False
    return len(form) <= _LONGEST_MIXED_ACRONYM or is_acronym(form)


class Variants:
    def __init__(self, language: Language) -> None:
        self.language, self.morphology = language, morphology_of(language)
        variation = self._variation = language.variation
        self._entry = self.morphology.lexicon.entry
        self._spellings = [(re.compile(old), new) for old, new in variation.spellings]
        hints = (_LEFT_CONTEXT.sub("", old) for old, _ in variation.spellings)
        self._may_have_spelling = re.compile("|".join(hints) or "(?!)").search
        self._learned = Rewriter(variation.learned_plurals)
        self._relational = Rewriter(variation.relational)
        self._qualifying = Rewriter(variation.qualifying)
        # Matched on the word written backwards, so that the search starts from its end.
        pieces = sorted((piece[::-1] for piece in variation.suffixes), key=len, reverse=True)
        self._ending = re.compile(f"(?:{'|'.join(pieces)})*(?=.{{{_SHORTEST_STEM}}})")
        self.family = lru_cache(WORD_CACHE_SIZE)(self._family)
        self.plain = lru_cache(WORD_CACHE_SIZE)(self._plain)
        self.swappable = lru_cache(WORD_CACHE_SIZE)(self._swappable)
        self.other_classes = lru_cache(WORD_CACHE_SIZE)(self._other_classes)
        self.likeness = lru_cache(WORD_CACHE_SIZE)(self._likeness)

    def __reduce__(self) -> tuple[Any, ...]:
        return variants_of, (self.language,)

    def link(self, text: str) -> str | None:
        """The usual form of a word or sign that only joins other words, else None."""
        form = fold(text)
        if form in ("-", ","):
            return form
        if self._variation.head_last and form == "A":  # "vitamin A"
            return None
        return self._variation.links.get(form.lower())

    def _plain(self, form: str) -> str:
        """A lower-case form without accents, in one of the standard spellings."""
        form = unaccented(form)
        if self._may_have_spelling(form):
            for pattern, other in self._spellings:
                if pattern.search(form):
                    form = pattern.sub(other, form)
        return _ROMAN.get(form, form)

    def _family(self, text: str) -> str:
        form = fold(text) or text
        if not form[:1].isalpha():
            return form
        if (lower := form.lower()) != form and is_acronym(form):
            lower = form.removesuffix("s").lower()
        if lower != text and lower.isascii():
            return self.family(lower)
        key = self.morphology.first_key(lower)
        lemma = self._entry(key).lemma
        # The dictionary has a few lemmas that are no words, such as "signall".
        is_better = (
            lemma and lemma != key and (self._entry(lemma).classes or not self._variation.suffixes)
        )
        return self._stem(self._plain(lemma if is_better else key)) or lower

    def compound_family(self, first: str, second: str) -> str:
        """The family that two words would have if they were written as one."""
        return self._stem(self._plain_singular(first) + self._plain_singular(second))

    def _other_classes(self, text: str) -> tuple[bool, bool]:
        """Whether a word may be a verb, and whether it may be an adjective."""
        form, entry = text.lower(), self._entry
        verbs = [entry(form).lemma, form, *self.morphology.conjugations(form)]
        return (
            bool(entry(form).verbs) or any("v" in entry(verb).classes for verb in verbs),
            any("a" in entry(key).classes for key in self.morphology.analyse(form).keys),
        )

    def _swappable(self, text: str) -> str:
        """The lemma under which a word may have synonyms; empty if it is no ordinary word."""
        lower = fold(text).lower()
        if len(lower) < 3 or not lower.isalpha() or lower in self.language.function_words:
            return ""
        return self._plain_singular(lower)

    def _plain_singular(self, text: str) -> str:
        return self.plain(self.morphology.analyse(text).singular)

    def _stem(self, stem: str) -> str:
        if not stem.isalpha():
            return stem
        if ending := self._ending.match(stem[::-1]):
            stem = stem[: len(stem) - ending.end()]
        # Short stems keep a vowel that longer words lose: "face" and "facial".
        return stem[:3] if len(stem) == _SHORTEST_STEM and stem[3] in "aeiouys" else stem

    def _likeness(self, text: str, label: str, verbal: bool) -> Likeness | None:
        """Both words are folded. Only a `verbal` label may find a noun's namesake as a verb."""
        if text == label:
            return Likeness.SAME
        if has_fixed_case(label):
            same = unaccented(text.removesuffix("s")) == unaccented(label.removesuffix("s"))
            return Likeness.SAME if same else None
        if self.family(text) != self.family(label):
            return None
        ours, theirs = self.morphology.analyse(text), self.morphology.analyse(label)
        if ours.singular == theirs.singular or text.lower() == label.lower():
            return Likeness.SAME
        key = theirs.keys[0]
        if key in ours.keys:
            is_noun = theirs.singular == key and self._entry(key).classes in ("n", "nv")
            is_namesake = is_noun and ours.singular.endswith(self._variation.actions)
            return Likeness.INFLECTED if verbal or not is_namesake else None
        if is_acronym(text) and ours.lemma.isupper() and len(text) <= _LONGEST_MIXED_ACRONYM:
            return Likeness.RESPELT if self.plain(text.lower()) == self.plain(key) else None
        text, label = text.lower(), label.lower()
        spelt = {self.plain(one) for one in (text, *ours.keys, *self._learned_singulars(text))}
        wanted = (key, theirs.singular, *self._learned_singulars(label))
        if not spelt.isdisjoint(map(self.plain, wanted)):
            return self._respelling(text, label)
        return self._derivation(ours.singular, theirs.singular)

    def _respelling(self, text: str, label: str) -> Likeness | None:
        if text.isascii() and label.isascii():
            return Likeness.RESPELT
        if not all(self._entry(word).lemma or self._entry(word).classes for word in (text, label)):
            return Likeness.RESPELT
        if text.isascii() or label.isascii():
            return Likeness.HOMOGRAPH
        # Two accents on the same letters make another word, but reforms change their shapes.
        same_places = all(a.isascii() == b.isascii() for a, b in zip(text, label, strict=False))
        return Likeness.RESPELT if same_places else None

    def _learned_singulars(self, form: str) -> list[str]:
        entry = self._entry(form)
        is_singular = "n" in entry.classes and entry.lemma == form and not entry.nouns
        return [] if is_singular or len(form) < _SHORTEST_STEM else self._learned(form)

    def _derivation(self, text: str, label: str) -> Likeness | None:
        if min(len(text), len(label)) < _SHORTEST_STEM:
            return None
        classes = self._entry(text).classes
        if self._derives(text, label, self._relational):
            # "signal" has left "sign" behind, as "retinal" has not "retina".
            is_apart = "n" in classes and text.startswith(label) and label[-1] not in "aeo"
            return Likeness.DERIVED if is_apart else Likeness.ADJECTIVE
        actions = self._variation.actions
        is_related = (
            self._derives(label, text, self._relational)
            or self._derives(text, label, self._qualifying)
            or self._derives(label, text, self._qualifying)
            or (text.endswith(actions) and label.endswith(actions))
        )
        return Likeness.DERIVED if is_related else None

    def _derives(self, adjective: str, noun: str, nouns_of: Rewriter) -> bool:
        nouns = nouns_of(self.plain(adjective))
        if not nouns or self._entry(adjective).classes in ("n", "nv"):
            return False
        return any(self.plain(one) in nouns for one in (noun, *self._learned_singulars(noun)))


@cache
def variants_of(language: Language) -> Variants:
    return Variants(language)

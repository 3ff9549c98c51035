"""Words typed without their accents, as in the name `LigneAerienne`.

The word lists know "aérienne" and not "aerienne", so the two may get unrelated lemmas.
"""

import re
from functools import lru_cache
from itertools import product

from ontoseg.language.morphology import LONGEST_ACRONYM
from ontoseg.language.tokens import WORD_CACHE_SIZE
from ontoseg.language.variants import Likeness, Variants, unaccented

#: Where an "e" may have an accent: at the end of its syllable.
_OPEN_E = re.compile(r"(e(?=[^aeiouyx]?[aeiouy]|[bcdfgptv][hlr]|gn|[st]?$))")
#: Bounds the spellings that are tried for one word.
_MOST_ACUTES, _LENGTHS = 5, range(3, 25)


@lru_cache(WORD_CACHE_SIZE)
def respellings(word: str, variants: Variants) -> tuple[str, ...]:
    """The word without its accents; or if it has none, the listed words that it is with some."""
    marks, word = variants.language.variation.accents, word.lower()
    if not marks or not word.isalpha() or len(word) not in _LENGTHS:
        return ()
    if not word.isascii():
        return (unaccented(word),)
    pieces = _OPEN_E.split(word, _MOST_ACUTES)
    choices = ("eé" if at % 2 else (piece,) for at, piece in enumerate(pieces))
    acutes = list(map("".join, product(*choices)))
    # A word may have many acute accents, but hardly ever two others.
    others = [
        one[: place.start()] + mark + one[place.end() :]
        for one in acutes
        for pattern, mark in marks
        for place in re.finditer(pattern, one)
    ]
    return tuple(one for one in acutes[1:] + others if is_listed(one, variants))


def is_listed(word: str, variants: Variants) -> bool:
    return any(variants.morphology.lexicon.entry(word.lower()))


def likeness_but_for_accents(word: str, label: str, variants: Variants) -> Likeness | None:
    if not label[1:].islower():
        return None
    if word.isupper() and len(word) > LONGEST_ACRONYM:
        # The lists give "AERIENNES" no class, so it was taken for an acronym, and so for no plural.
        likeness = variants.likeness(word.lower(), unaccented(label), False)
        if likeness is not None and likeness <= Likeness.INFLECTED:
            return Likeness.RESPELT
    if word.isascii() == label.isascii():
        return None
    # "soude" may be "soudés", but it is a word too, and so stands for no other form of "souder".
    is_word = is_listed(word if word.isascii() else label, variants)
    for spelling in respellings(label, variants):
        likeness = variants.likeness(word, spelling, False)
        if likeness == Likeness.SAME or (likeness == Likeness.INFLECTED and not is_word):
            return Likeness.HOMOGRAPH if is_word else Likeness.RESPELT
    return None

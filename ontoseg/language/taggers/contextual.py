"""What the taggers that read words in context have in common.

They are given our own tokens, and every word keeps the keys of its form. So offsets are exact,
and a label matches the same words under any tagger.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.language.language import Language
from ontoseg.language.taggers.lexicon import LexiconTagger
from ontoseg.language.tokens import WORD_CACHE_SIZE, Forms, Tokens, Word, fold

# Bounds a model's memory on a text with no sentence ends.
_LONGEST_RUN = 1000


class Reading(NamedTuple):
    """A tagger's word on one token. What it leaves empty, the word lists supply."""

    lemma: str = ""
    pos: str = ""
    category: str = ""


def runs(forms: Forms, units: Ints) -> Iterator[list[str]]:
    """All the tokens, a unit at a time, in the plain typography that models are trained on."""
    plain = ["".join(fold(form).split()) or "-" for form in forms.forms]
    plain = [form.encode(errors="replace").decode() for form in plain]
    edges = np.union1d(np.searchsorted(forms.start, units[:, 0]), [0, len(forms.form)])
    for low, high in pairwise(edges.tolist()):
        for first in range(low, high, _LONGEST_RUN):
            run = forms.form[first : min(first + _LONGEST_RUN, high)]
            yield [plain[form] for form in run.tolist()]


def tokens_as_read(forms: Forms, readings: Iterable[Reading], language: Language) -> Tokens:
    """There is one reading for each token."""
    ids: defaultdict[tuple[int, Reading], int] = defaultdict(count().__next__)
    pairs = zip(forms.form.tolist(), readings, strict=True)
    word = np.array([ids[pair] for pair in pairs], np.int32)
    words = [_word(language, forms.forms[form], reading) for form, reading in ids]
    return Tokens(forms.start, forms.end, word, words, [one.text for one in words])


@lru_cache(WORD_CACHE_SIZE)
def _word(language: Language, text: str, reading: Reading) -> Word:
    listed = _lexicon_tagger(language).word(text)
    # Models take stray signs, numbers and letters for nouns.
    is_bare = listed.pos in ("PUNCT", "X") or text[0].isdigit()
    if is_bare or not any(reading):
        return listed
    pos = reading.pos or listed.pos
    # Acronyms keep their capitals, and function words the one lemma that labels fold them to.
    keeps_lemma = listed.lemma.isupper() or (
        fold(text).lower() in language.function_words and pos not in ("NOUN", "PROPN")
    )
    lemma = listed.lemma if keeps_lemma else fold(reading.lemma).lower() or listed.lemma
    return replace(listed, lemma=lemma, pos=pos, category=reading.category or listed.category)


_lexicon_tagger = cache(LexiconTagger)

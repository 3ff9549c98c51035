"""Tokens as columns of integers, so that work on a word is done once per distinct word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Bools, Ints
from ontoseg.language.language import Language

WORD_CACHE_SIZE = 1 << 17


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """One distinct word as a tagger read it. Compared by identity, which is quick."""

    text: str
    lemma: str
    #: The folded forms that labels match on. As part of a label, the word stands for the first.
    keys: tuple[str, ...]
    #: The universal part of speech.
    pos: str
    #: The tag in TreeTagger's French set or in Penn's.
    category: str


@dataclass(frozen=True)
class Tokens:
    """Token `i` is `words[word[i]]`, and stands at `start[i]:end[i]` in the text."""

    start: Ints
    end: Ints
    word: Ints
    words: Sequence[Word]

    def __len__(self) -> int:
        return len(self.word)

    def where(self, test: Callable[[Word], bool]) -> Bools:
        return np.fromiter(map(test, self.words), np.bool_, len(self.words))[self.word]


class Forms(NamedTuple):
    """Tokens before tagging: token `i` is the string `forms[form[i]]`."""

    start: Ints
    end: Ints
    form: Ints
    forms: list[str]


SPACES = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u200b\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
)
_IS_SPACE = np.zeros(0x110000, np.bool_)
_IS_SPACE[[ord(space) for space in SPACES]] = True
_SPACE = re.compile(f"[{SPACES}]")

_APOSTROPHES = "'’‘ʼ´′"
_LETTER = r"[^\W\d_ʼ]"
# Combining accents and soft hyphens sit inside a word without being letters.
_LETTERS = rf"{_LETTER}++(?:[\u0300-\u036f\xad]++{_LETTER}*+)*+"
_FOLDS = str.maketrans(
    {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "\xad": None}
    | dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("‐‑‒–−", "-")
)
# Bounds the temporary strings that a very long text makes.
_BLOCK = 1 << 20


def fold(form: str) -> str:
    """One spelling for what differs only in typography. Case and accents stay."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFKC", form.translate(_FOLDS))


def tokenize(text: str, language: Language) -> Forms:
    """Split into words, numbers and single signs: "TVM-430" and "TVM430" both hold "TVM"."""
    pattern = _token_pattern(language.elides)
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    blocks = []
    for begin, block in _blocks(text):
        found = pattern.findall(block)
        form = np.fromiter(map(ids.__getitem__, found), np.int32, len(found))
        lengths = np.fromiter(map(len, found), np.int32, len(found))
        # Tokens cover all but the spaces, so their lengths give their places.
        points = np.frombuffer(block.encode("utf-32-le", "surrogatepass"), np.uint32)
        visible = np.flatnonzero(~_IS_SPACE.take(points))
        start = (visible[np.cumsum(lengths) - lengths] + begin).astype(np.int32)
        blocks.append((start, start + lengths, form))
    start, end, form = map(np.concatenate, zip(*blocks, strict=True))
    return Forms(start, end, form, list(ids))


def split_words(text: str, language: Language) -> list[re.Match[str]]:
    """The same tokens as `tokenize` gives, for a text as short as a label."""
    return list(_token_pattern(language.elides).finditer(text))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    begin = 0
    while space := _SPACE.search(text, begin + _BLOCK):
        yield begin, text[begin : space.start()]
        begin = space.start()
    yield begin, text[begin:]


@cache
def _token_pattern(elides: bool) -> re.Pattern[str]:
    apostrophe = f"[{_APOSTROPHES}]"
    if elides:
        word = f"{_LETTERS}(?:{apostrophe}(?![{SPACES}.,;:)]|$))?"
    else:
        word = rf"{_LETTERS}|{apostrophe}(?i:s|t|re|ve|ll|d|m)\b"
    return re.compile(rf"{word}|\d++(?:[.,]\d++)*+|[^{SPACES}]")

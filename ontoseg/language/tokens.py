"""Tokens as columns of integers, so that work on a word is done once per distinct word."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ontoseg.arrays import Bools, Ints, offsets_of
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


class LazyWords(Sequence[Word]):
    """Reads a form only when its word is asked for. Mentions need few of them."""

    def __init__(self, forms: list[str], read: Callable[[str], Word]) -> None:
        self._forms, self._read = forms, read

    def __len__(self) -> int:
        return len(self._forms)

    def __getitem__(self, at: Any) -> Any:
        return self._all[at] if isinstance(at, slice) else self._read(self._forms[at])

    def __iter__(self) -> Iterator[Word]:
        return iter(self._all)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._all,)

    @cached_property
    def _all(self) -> list[Word]:
        return list(map(self._read, self._forms))


@dataclass(frozen=True)
class Tokens:
    """Token `i` is `words[word[i]]`, and stands at `start[i]:end[i]` in the text."""

    start: Ints
    end: Ints
    word: Ints
    words: Sequence[Word]
    #: The text of each of `words`.
    forms: Sequence[str]

    def __len__(self) -> int:
        return len(self.word)

    def at(self, offsets: Ints) -> Ints:
        """For each offset in the text, the first token that starts there or later."""
        # Given a wider type, NumPy would convert the whole column.
        return self.start.searchsorted(offsets.astype(self.start.dtype, copy=False))

    def unit_offsets(self, units: Ints) -> Ints:
        """Unit `i` has the tokens `offsets[i] : offsets[i + 1]`."""
        return np.concatenate([self.at(units[:, 0]), [len(self)]])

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
_SPACE = re.compile(f"[{SPACES}]")

_APOSTROPHES = "'’‘ʼ´′"
_LETTER = r"[^\W\d_ʼ]"
# Combining accents and soft hyphens sit inside a word without being letters.
_MARK = r"[\u0300-\u036f\xad]"
_LETTERS = rf"{_LETTER}++(?:{_MARK}++{_LETTER}*+)*+"
_CLITIC = re.compile(rf"[{_APOSTROPHES}](?i:s|t|re|ve|ll|d|m)(?!\w|{_MARK})")
_KINDS = re.compile(
    rf"({_LETTER})|(\d)|([{SPACES}])|({_MARK})|([{_APOSTROPHES}])|([.,])|([;:)])|(.)"
)
_WORDLIKE, _DIGIT, _BLANK, _ACCENT, _APOSTROPHE, _POINT, _CLOSER = range(1, 8)
#: Each character's group in `_KINDS`, filled in as characters are met.
_KIND = np.zeros(0x110000, np.uint8)
_EDGE = np.array([_BLANK], np.uint8)
_BASE = 0x9E3779B97F4A7C15
_FOLDS = (
    {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "\xad": ""}
    | dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("‐‑‒–−", "-")
)
_FOLDABLE = re.compile(f"[{''.join(_FOLDS)}]")
# Keeps the temporary arrays of a long text within the processor's cache.
_BLOCK = 60_000


def fold(form: str) -> str:
    """One spelling for what differs only in typography. Case and accents stay."""
    if form.isascii():
        return form
    if _FOLDABLE.search(form):
        form = _FOLDABLE.sub(lambda one: _FOLDS[one[0]], form)
    return unicodedata.normalize("NFKC", form)


def tokenize(text: str, language: Language) -> Forms:
    """Split into words, numbers and single signs: "TVM-430" and "TVM430" both hold "TVM"."""
    blocks = [_scan(block, begin, language) for begin, block in _blocks(text)]
    start, end, form, samples, _ = blocks[0] if len(blocks) == 1 else _joined(blocks)
    # Only a form's first occurrence becomes a string.
    spans = zip(start[samples].tolist(), end[samples].tolist(), strict=True)
    return Forms(start, end, form, [text[low:high] for low, high in spans])


def split_words(text: str, language: Language) -> list[re.Match[str]]:
    """The same tokens as `tokenize` gives, for a text as short as a label."""
    return list(_token_pattern(language.elides).finditer(text))


class _Scan(NamedTuple):
    start: Ints
    end: Ints
    form: Ints
    #: Each form's first token, and its hash.
    samples: Ints
    hashes: Ints


def _scan(block: str, begin: int, language: Language) -> _Scan:
    points = np.frombuffer(block.encode("utf-32-le", "surrogatepass"), np.uint32)
    start, end = _bounds(block, points, elides=language.elides)
    hashes = _hashes(points, start, end)
    samples, form = _first_occurrences(hashes)
    start, end = start.astype(np.int32) + begin, end.astype(np.int32) + begin
    return _Scan(start, end, form, samples, hashes[samples])


def _joined(blocks: Sequence[_Scan]) -> _Scan:
    starts, ends, forms, samples, hashes = zip(*blocks, strict=True)
    every_hash = np.concatenate(hashes)
    firsts, numbers = _first_occurrences(every_hash)
    renumberings = np.split(numbers, offsets_of(list(map(len, samples)))[1:-1])
    tokens_before = offsets_of(list(map(len, forms)))
    return _Scan(
        np.concatenate(starts),
        np.concatenate(ends),
        np.concatenate(list(map(np.take, renumberings, forms))),
        np.concatenate(list(map(np.add, samples, tokens_before)))[firsts],
        every_hash[firsts],
    )


def _bounds(text: str, points: Ints, *, elides: bool) -> tuple[Ints, Ints]:
    """`_token_pattern`, worked out for all the characters at once."""
    kind = np.concatenate([_EDGE, _kinds(points), _EDGE])
    before, here, after = kind[:-2], kind[1:-1], kind[2:]
    if len(marks := (here == _ACCENT).nonzero()[0]):
        bearers = np.maximum.accumulate(np.where(before[marks] == _ACCENT, 0, marks))
        here[marks[before[bearers] == _WORDLIKE]] = _WORDLIKE
    here[(here == _POINT) & (before == _DIGIT) & (after == _DIGIT)] = _DIGIT
    # Whether each character, and then the text's end, belongs with the character before.
    joins = (kind[1:] == kind[:-1]) & (kind[1:] <= _DIGIT)
    if elides:
        is_open = (after != _BLANK) & (after != _POINT) & (after != _CLOSER)
        joins[:-1] |= (here == _APOSTROPHE) & (before == _WORDLIKE) & is_open
    else:
        apostrophes = (here == _APOSTROPHE).nonzero()[0].tolist()
        joins[[at + 1 for at in apostrophes if _CLITIC.match(text, at)]] = True
    visible = here != _BLANK
    return (visible & ~joins[:-1]).nonzero()[0], (visible & ~joins[1:]).nonzero()[0] + 1


def _kinds(points: Ints) -> Ints:
    kinds = _KIND.take(points)
    if kinds.all():
        return kinds
    for point in set(points[kinds == 0].tolist()):
        match = _KINDS.match(chr(point))
        _KIND[point] = (match and match.lastindex) or _BLANK
    return _KIND.take(points)


def _hashes(points: Ints, start: Ints, end: Ints) -> Ints:
    """A 64-bit polynomial hash of each token, from one running sum."""
    powers, inverses = _powers(len(points).bit_length())
    totals = np.zeros(len(points) + 1, np.uint64)
    (points * powers[: len(points)]).cumsum(out=totals[1:])
    hashes: Ints = (totals.take(end) - totals.take(start)) * inverses.take(start)
    return hashes


@lru_cache(8)
def _powers(bits: int) -> tuple[Ints, Ints]:
    powers, inverses = (
        np.full(1 << bits, base, np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64))
    )
    return powers.cumprod(), inverses.cumprod()


def _first_occurrences(hashes: Ints) -> tuple[Ints, Ints]:
    """Where each distinct hash first occurs, in order, and which of those each hash is."""
    places, bits = np.arange(len(hashes), dtype=np.int32), len(hashes).bit_length() + 2
    # A hash table settles nearly all, and leaves little to sort.
    slot = (hashes * _BASE >> (64 - bits)).astype(np.int64)
    table = np.full(1 << bits, len(hashes), np.int32)
    np.minimum.at(table, slot, places)
    first = table.take(slot)
    if len(ousted := (hashes.take(first) != hashes).nonzero()[0]):
        _, earliest, which = np.unique(hashes[ousted], return_index=True, return_inverse=True)
        first[ousted] = ousted[earliest[which]]
    samples = (first == places).nonzero()[0]
    rank = np.empty_like(places)
    rank[samples] = places[: len(samples)]
    return samples, rank.take(first)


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
        word = f"{_LETTERS}|{_CLITIC.pattern}"
    return re.compile(rf"{word}|\d++(?:[.,]\d++)*+|[^{SPACES}]")

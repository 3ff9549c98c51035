"""A text and its tokens, in the form that work on one candidate at a time needs."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.language.tokens import Tokens, Word, fold
from ontoseg.rules.senses import DOTTED, Sense

# A pattern that opens with a fixed character is found many times faster.
_DOTS = re.compile(r"\.[A-Z]\.")
_NO_WORD = Word("", "", ("",), "PUNCT", "")


class Found(NamedTuple):
    """The tokens `first:stop`, with what they may mean, best first."""

    first: int
    stop: int
    senses: tuple[Sense, ...]


class Passage:
    def __init__(self, text: str, tokens: Tokens) -> None:
        self.text, self.tokens, self.size = text, tokens, len(tokens)
        # Views give Python's own integers, without a list's cost in time and memory.
        self.start, self.end = tokens.start.data, tokens.end.data
        self._word, self._words, self.forms = tokens.word.data, tokens.words, tokens.forms

    def form(self, at: int) -> str:
        """The token's text, which takes no tagging. Empty beyond either end."""
        return self.forms[self._word[at]] if 0 <= at < self.size else ""

    def word(self, at: int) -> Word:
        """An empty word beyond either end."""
        return self._words[self._word[at]] if 0 <= at < self.size else _NO_WORD

    def lower(self, at: int) -> str:
        return fold(self.form(at)).lower()

    def slice(self, first: int, stop: int) -> str:
        return self.text[self.start[first] : self.end[stop - 1]]

    def space_before(self, at: int) -> str:
        """The text's own ends count as line ends."""
        return self.text[self.end[at - 1] : self.start[at]] if 0 < at < self.size else "\n"

    def is_glued(self, at: int) -> bool:
        """Whether token `at` and the one before it are parts of one code, such as "G6PD"."""
        if not 0 < at < self.size or self.end[at - 1] != (start := self.start[at]):
            return False
        return self.text[start - 1 : start + 1].isalnum()

    def token_at(self, offset: int) -> int:
        """The first token that starts at `offset` or later."""
        return bisect_left(self.start, offset)

    @cached_property
    def dotted(self) -> list[tuple[int, int]]:
        """The tokens `first:stop` of each acronym with full stops."""
        found = []
        for hint in _DOTS.finditer(self.text):
            if acronym := DOTTED.match(self.text, max(hint.start() - 1, 0)):
                found.append((self.token_at(acronym.start()), self.token_at(acronym.end())))
        return found

    def positions(self, test: Callable[[str], bool]) -> Ints:
        """The tokens whose text passes."""
        passes = np.fromiter(map(test, self.forms), np.bool_, len(self.forms))
        return passes.take(self.tokens.word).nonzero()[0]

"""Taggers: one file each."""

from collections.abc import Callable
from typing import Protocol

from ontoseg.arrays import Ints
from ontoseg.errors import choose
from ontoseg.language.language import Language
from ontoseg.language.taggers.lexicon import LexiconTagger
from ontoseg.language.tokens import Tokens


class Tagger(Protocol):
    def tag(self, text: str, units: Ints) -> Tokens:
        """`units` has a row `(start, end)` for each stretch that may be read on its own."""


TAGGERS: dict[str, Callable[[Language], Tagger]] = {
    "lexicon": LexiconTagger,
}


def load_tagger(name: str, language: Language) -> Tagger:
    return choose("tagger", name, TAGGERS)(language)

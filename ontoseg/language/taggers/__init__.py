"""Taggers: one file each."""

from collections.abc import Callable
from typing import Protocol

from ontoseg.arrays import Ints
from ontoseg.errors import OntosegError, choose
from ontoseg.language.language import Language
from ontoseg.language.taggers.lexicon import LexiconTagger
from ontoseg.language.taggers.spacy import SpacyTagger
from ontoseg.language.taggers.treetagger import TreeTagger
from ontoseg.language.tokens import Tokens


class Tagger(Protocol):
    def tag(self, text: str, units: Ints) -> Tokens:
        """`units` has a row `(start, end)` for each stretch that may be read on its own."""


#: Each is given the language, and what follows a colon in its name: `spacy:fr_core_news_sm`.
TAGGERS: dict[str, Callable[[Language, str], Tagger]] = {
    "lexicon": lambda language, _: LexiconTagger(language),
    "spacy": SpacyTagger,
    "treetagger": TreeTagger,
}


def check_tagger(name: str) -> None:
    choose("tagger", name.partition(":")[0], TAGGERS)
    if name.startswith("lexicon:"):
        raise OntosegError("The lexicon tagger takes no model. Write --tagger lexicon.")


def load_tagger(name: str, language: Language) -> Tagger:
    check_tagger(name)
    kind, _, detail = name.partition(":")
    return TAGGERS[kind](language, detail)

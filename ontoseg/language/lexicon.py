"""The word lists: simplemma's lemmas, and the word classes of spacy-lookups-data."""

import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

from simplemma.strategies import DictionaryLookupStrategy

from ontoseg.language.tokens import fold

_DICTIONARY = DictionaryLookupStrategy()


@dataclass(frozen=True)
class Lexicon:
    """All its words are folded and in lower case."""

    code: str
    nouns: frozenset[str]
    verbs: frozenset[str]
    adjectives: frozenset[str]
    adverbs: frozenset[str]
    noun_forms: Mapping[str, Sequence[str]]
    verb_forms: Mapping[str, Sequence[str]]

    def lemma(self, form: str) -> str | None:
        lemma = _DICTIONARY.get_lemma(form, self.code)
        return fold(lemma).lower() if lemma else None


@cache
def load_lexicon(code: str) -> Lexicon:
    headwords, irregular = _table(f"{code}_lemma_index"), _table(f"{code}_lemma_exc")

    def word_class(name: str) -> frozenset[str]:
        # A word with an irregular form is often listed under that form alone.
        lemmas = chain.from_iterable(irregular.get(name, {}).values()) if name != "verb" else ()
        listed = "\n".join(chain(headwords.get(name, ()), lemmas))
        return frozenset(listed.replace("œ", "oe").replace("æ", "ae").split("\n"))

    return Lexicon(
        code,
        nouns=word_class("noun"),
        verbs=word_class("verb"),
        adjectives=word_class("adj"),
        adverbs=word_class("adv"),
        noun_forms=irregular.get("noun", {}),
        verb_forms=irregular.get("verb", {}),
    )


def _table(name: str) -> dict[str, Any]:
    # Read directly, since spaCy's own loader would cost a second of imports.
    path = files("spacy_lookups_data") / "data" / f"{name}.json.gz"
    return dict(json.loads(gzip.decompress(path.read_bytes()))) if path.is_file() else {}

"""Phrases inside which a label does not count, such as "par voie de" for "voie"."""

from collections import defaultdict
from collections.abc import Iterable

from ontoseg.annotation.passage import Passage
from ontoseg.language.language import Language
from ontoseg.language.tokens import fold, split_words
from ontoseg.language.variants import Likeness, variants_of
from ontoseg.ontology.model import Ontology


class Blocklist:
    """The user's phrases, and a language's idioms. An idiom that is a label still matches."""

    def __init__(self, ontology: Ontology, language: Language, idioms: Iterable[str]) -> None:
        self._variants = variants_of(language)
        own = [label.text for label in ontology.blocked if label.serves(language.code)]
        family = self._variants.family
        #: For a word's family: each phrase that holds it, where, and whether it is an idiom.
        self._places: defaultdict[str, list[tuple[list[str], int, bool]]] = defaultdict(list)
        for phrase in {*own, *idioms}:
            words = [fold(token[0]) for token in split_words(phrase, language)]
            for at, word in enumerate(words):
                self._places[family(word)].append((words, at, phrase not in own))

    def covers(self, passage: Passage, first: int, stop: int) -> bool:
        family = self._variants.family(passage.form(first))
        return family in self._places and any(
            stop - first <= len(words) - at
            and not (is_idiom and stop - first == len(words))
            and self._stands_at(passage, first - at, words)
            for words, at, is_idiom in self._places[family]
        )

    def _stands_at(self, passage: Passage, first: int, words: list[str]) -> bool:
        likeness = self._variants.likeness
        for at, word in enumerate(words, first):
            alike = likeness(fold(passage.form(at)), word, True)
            if alike is None or alike > Likeness.HOMOGRAPH:
                return False
        return True

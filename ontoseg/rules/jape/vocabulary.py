"""What `==` means for each feature: a rule's value gives a key, and a record answers to keys."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from ontoseg.language.language import Language
from ontoseg.language.memo import remembered
from ontoseg.language.morphology import morphology_of
from ontoseg.language.tokens import Word, fold
from ontoseg.ontology.model import Ontology
from ontoseg.ontology.vocabulary import local_name
from ontoseg.rules.jape.sheet import TOKEN_FEATURES, Record, feature_of
from ontoseg.rules.jape.syntax import Comparison


def as_text(value: Any) -> str:
    """A missing feature counts as an empty string."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def spelling(text: str) -> str:
    """Words are compared whatever their typography, but one sign is not another."""
    return fold(text) if len(text) > 1 else text


class Classes:
    """An ontology's hierarchy, under the names that rules call its elements by."""

    def __init__(self, ontology: Ontology | None) -> None:
        self._ontology = ontology
        self.names = cache(self._names)

    def iris(self, name: str) -> list[str]:
        if self._ontology and name in self._ontology.elements:
            return [name]
        return self._iris.get(self.key(name), [])

    def lacks(self, comparison: Comparison) -> bool:
        """Whether it tests `class` against a name that the ontology does not have."""
        feature, operator, value = comparison
        names_class = feature == "class" and operator in ("==", "!=")
        return names_class and self._ontology is not None and not self.iris(str(value))

    @staticmethod
    def key(name: str) -> str:
        """An OBO identifier, `HP:0002671`, ends its IRI as `HP_0002671`."""
        return fold(name.replace(":", "_"))

    def _names(self, name: str) -> tuple[str, ...]:
        """The keys of an element, given by IRI or by name, and those of all its ancestors."""
        if self._ontology is None:
            return (self.key(name),)
        iris = [above for iri in self.iris(name) for above in (iri, *self._ontology.ancestors(iri))]
        return tuple(map(self.key, {name, *iris, *map(local_name, iris)}))

    @cached_property
    def _iris(self) -> dict[str, list[str]]:
        iris = defaultdict(list)
        for iri in self._ontology.elements if self._ontology else ():
            iris[self.key(local_name(iri))].append(iri)
        return dict(iris)


class Vocabulary:
    """For one phase in one language."""

    def __init__(self, language: Language, classes: Classes, *, strict: bool = False) -> None:
        self._analyse, self._classes = morphology_of(language).analyse, classes
        self._strict = strict
        self._keys_of_lemmas: dict[str, tuple[str]] = {}

    def key(self, type_: str, feature: str, value: str) -> str:
        if feature == "class":
            return self._classes.key(value)
        if (type_, feature) != ("Token", "lemma") or not value:
            return spelling(value)
        key = self._analyse(value).keys[0]
        if not self._strict:
            self._keys_of_lemmas[fold(value)] = (key,)
        return key

    def answers(self, type_: str, feature: str) -> Callable[[Any], Iterable[str]]:
        if feature == "class":
            return self._class_answers
        if (type_, feature) == ("Token", "lemma"):
            return self.lemma_answers
        if type_ == "Token" and feature in TOKEN_FEATURES:
            read = TOKEN_FEATURES[feature]
            return lambda word: _token_answers(read(word))
        return lambda record: _plain_answers(feature_of(record, feature))

    def lemma_answers(self, word: Word) -> tuple[str, ...]:
        """The keys of its form, as for a label, and the lemma that the tagger gave it here."""
        tagged = self._keys_of_lemmas.get(word.lemma)
        return word.keys if tagged is None or tagged[0] in word.keys else word.keys + tagged

    def _class_answers(self, record: Record) -> tuple[str, ...]:
        name = as_text(feature_of(record, "class"))
        # Two elements may share a name, and then only the IRI tells which this is.
        iri = as_text(feature_of(record, "iri"))
        return self._classes.names(iri if iri and local_name(iri) == name else name)


def _plain_answers(value: Any) -> tuple[str]:
    return (spelling(as_text(value)),)


#: Tokens share a few tags, and every phase asks about the same strings.
_token_answers = remembered(_plain_answers)

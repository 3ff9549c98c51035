"""A document's annotations, as columns for each type."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.language.tokens import Word

GIVEN_TYPES = ("Token", "SpaceToken", "Sentence", "Split", "Lookup")
SIGNIFICANT = "SignifTerm"


class Annotation(NamedTuple):
    """What a written rule made, or matched."""

    type: str
    start: int
    end: int
    features: Mapping[str, Any]


class Features(dict[str, Any]):
    """Hashed by identity, so that annotations which share their features are judged once."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


Record = Word | Features


def _kind(word: Word) -> str:
    if word.text[0].isdigit():
        return "number"
    if word.text[0].isalpha() or word.text[-1].isalpha():
        return "word"
    return "punctuation" if unicodedata.category(word.text[0]).startswith("P") else "symbol"


def _orth(word: Word) -> str | None:
    text = word.text
    if text.islower():
        return "lowercase"
    if text.istitle():
        return "upperInitial"
    if text.isupper():
        return "allCaps"
    return None if text.lower() == text else "mixedCaps"


TOKEN_FEATURES: dict[str, Callable[[Word], Any]] = {
    "string": attrgetter("text"),
    "lemma": attrgetter("lemma"),
    "pos": attrgetter("pos"),
    "category": attrgetter("category"),
    "kind": _kind,
    "orth": _orth,
    "length": lambda word: len(word.text),
}


def feature_of(record: Record, name: str) -> Any:
    if isinstance(record, Word):
        return TOKEN_FEATURES[name](record) if name in TOKEN_FEATURES else None
    return record.get(name)


def features_of(record: Record) -> dict[str, Any]:
    if isinstance(record, Word):
        values = ((name, read(record)) for name, read in TOKEN_FEATURES.items())
        return {name: value for name, value in values if value is not None}
    return dict(record)


def meta_property(covered: str, name: str) -> str | int:
    if name == "@length":
        return len(covered)
    return " ".join(covered.split()) if name == "@cleanString" else covered


@dataclass(slots=True)
class Layer:
    """Annotations of one type, by start. Number `i` has the features `records[record[i]]`."""

    start: Ints
    end: Ints
    record: Ints
    records: Sequence[Record]
    #: Its row when the layer was given, or from `MADE` up, the order in which rules made it.
    serial: Ints

    @classmethod
    def of(cls, start: Ints, end: Ints, record: Ints, records: Sequence[Record]) -> "Layer":
        return cls(start, end, record, records, np.arange(len(start)))

    def __len__(self) -> int:
        return len(self.start)

    def take(self, rows: Ints) -> "Layer":
        start, end, record = self.start[rows], self.end[rows], self.record[rows]
        return Layer(start, end, record, self.records, self.serial[rows])


MADE = 1 << 40
_NONE = np.empty(0, np.int64)
EMPTY = Layer(_NONE, _NONE, _NONE, (), _NONE)


class Sheet:
    """The given layers are built only when a phase asks for them."""

    def __init__(self, text: str, units: Ints, given: Mapping[str, Callable[[], Layer]]) -> None:
        self.text, self.units, self._given = text, units, given
        self._layers: dict[str, Layer] = {}
        self.next_serial = MADE
        #: The types that rules have changed, each with `next_serial` as it stood afterwards.
        self.changed: dict[str, int] = {}

    @property
    def types(self) -> list[str]:
        return [*dict.fromkeys([*self._given, *self.changed])]

    def __getitem__(self, type_: str) -> Layer:
        if type_ not in self._layers:
            self._layers[type_] = self._given[type_]() if type_ in self._given else EMPTY
        return self._layers[type_]

    def add(
        self, type_: str, start: Ints, end: Ints, record: Ints, records: Sequence[Record]
    ) -> None:
        old, serial = self[type_], np.arange(self.next_serial, self.next_serial + len(start))
        self.next_serial += len(start)
        new = Layer(start, end, record, records, serial)
        if len(old):
            new = Layer(
                np.concatenate([old.start, start]),
                np.concatenate([old.end, end]),
                np.concatenate([old.record, record + len(old.records)]),
                [*old.records, *records],
                np.concatenate([old.serial, serial]),
            )
        in_order = len(new) < 2 or not np.count_nonzero(new.start[:-1] > new.start[1:])
        self._layers[type_] = new if in_order else new.take(new.start.argsort(kind="stable"))
        self.changed[type_] = self.next_serial

    def remove(self, type_: str, serials: Collection[int]) -> None:
        layer = self[type_]
        self._layers[type_] = layer.take(np.flatnonzero(~np.isin(layer.serial, list(serials))))
        self.changed[type_] = self.next_serial

    def made_since(self, serial: int) -> list[Annotation]:
        """In the order of the text, with a longer annotation before those that it holds."""
        rows: list[tuple[int, int, int, int, str]] = []
        for type_, layer in self._layers.items():
            if self.changed.get(type_, 0) > serial:
                columns = (layer.start, -layer.end, layer.serial, layer.record)
                rows += zip(*(each.tolist() for each in columns), repeat(type_), strict=False)
        return [
            Annotation(type_, start, -minus_end, features_of(self._layers[type_].records[record]))
            for start, minus_end, number, record, type_ in sorted(rows)
            if number >= serial
        ]

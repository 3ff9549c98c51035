"""Steps that one annotation's features cannot decide: negation, context, several types at once."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from ontoseg.arrays import Bools
from ontoseg.rules.jape.judging import Judge, predicate
from ontoseg.rules.jape.sheet import Layer, Sheet, meta_property
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Constraint, Step
from ontoseg.rules.jape.vocabulary import Vocabulary, as_text

#: One way to satisfy a step: the annotation that ends last, and all those that are bound.
Move = tuple[int, tuple[int, ...]]


class Selector:
    """Finds the annotations of a whole layer that meet a constraint."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._judge = cache(lambda type_, features: Judge(type_, {features: 1}, vocabulary))
        self._predicate = cache(predicate)

    def select(self, sheet: Sheet, constraint: Constraint) -> Bools:
        layer, passed = sheet[constraint.type], self._judge(*constraint[:2]).passed
        kept = np.fromiter(map(passed, layer.records), np.bool_, len(layer.records))[layer.record]
        for operator, other in constraint.contexts:
            others = sheet[other.type].take(np.flatnonzero(self.select(sheet, other)))
            relation = _within if operator.lower().endswith("within") else _contains
            kept &= relation(layer, others) != operator.startswith("not")
        for comparison in constraint.meta:
            holds, rows = self._predicate(comparison), np.flatnonzero(kept)
            spans = zip(layer.start[rows].tolist(), layer.end[rows].tolist(), strict=True)
            kept[rows] = [
                holds(as_text(meta_property(sheet.text[start:end], comparison.feature)))
                for start, end in spans
            ]
        return kept


def _within(layer: Layer, others: Layer) -> Bools:
    reach = np.maximum.accumulate(np.append(-1, others.end))
    return reach[np.searchsorted(others.start, layer.start, "right")] >= layer.end


def _contains(layer: Layer, others: Layer) -> Bools:
    soonest = np.minimum.accumulate(np.append(others.end, np.iinfo(np.int64).max)[::-1])[::-1]
    return soonest[np.searchsorted(others.start, layer.start)] <= layer.end


class Conditions:
    """A selector's answers for one stream, worked out when a match first needs them."""

    def __init__(self, selector: Selector, stream: Stream) -> None:
        self._selector, self._stream = selector, stream
        self._meeting: dict[Constraint, Callable[[int], list[int]]] = {}

    def moves(self, step: Step, node: int) -> list[Move]:
        """The longest first."""
        stream = self._stream
        for constraint in step.unwanted:
            if self._annotations(constraint, node):
                return []
        found = [self._annotations(constraint, node) for constraint in step.wanted]
        if len(found) > 1:
            moves = [(max(bound, key=stream.ends.__getitem__), bound) for bound in product(*found)]
        else:
            present = found[0] if found else range(stream.offsets[node], stream.offsets[node + 1])
            moves = [(annotation, (annotation,)) for annotation in present]
        if len(moves) > 1:
            moves.sort(key=lambda move: -stream.ends[move[0]])
        return moves

    def _annotations(self, constraint: Constraint, node: int) -> list[int]:
        meeting = self._meeting.get(constraint)
        if meeting is None:
            meeting = self._meeting[constraint] = self._prepare(constraint)
        return meeting(node)

    def _prepare(self, constraint: Constraint) -> Callable[[int], list[int]]:
        stream, offsets = self._stream, self._stream.offsets
        meets = np.zeros(len(stream.start), np.bool_)
        if constraint.type in stream.types:
            of_type = stream.kind == stream.types.index(constraint.type)
            meets[of_type] = self._selector.select(stream.sheet, constraint)
        view = meets.data
        return lambda node: [each for each in range(offsets[node], offsets[node + 1]) if view[each]]
